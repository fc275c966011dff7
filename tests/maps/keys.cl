/* Maps and trees with keys that are not plain integers. */
#include "tests/maps/word.cl"

#if defined(cl_khr_fp16)
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

#ifndef KEY
#define KEY float3
#endif

CAIRN_MAP(counts, KEY, uint)
CAIRN_TREE(levels, float, uint)
CAIRN_CUSTOM_MAP(word_counts, cairn_ref, uint, hash_word, same_word)
CAIRN_CUSTOM_MULTIMAP(word_places, cairn_ref, uint, hash_word, same_word)

/* A program's types may have the names that a declaration's own variables might. */
typedef uint node;
typedef float amount;
CAIRN_MAP(weights, node, amount)

__kernel void count(cairn_heap heap, __global counts *map, const __global KEY *keys) {
    counts_add(heap, map, keys[get_global_id(0)], 1);
}

/* Erases the keys that were counted an odd number of times. */
__kernel void thin(cairn_heap heap, __global counts *map) {
    cairn_map_cursor cursor = cairn_map_part(get_global_id(0), get_global_size(0));
    KEY key;
    for (const __global uint *found; (found = counts_next(heap, map, &cursor, &key));) {
        if (*found % 2) {
            counts_erase(heap, map, key);
        }
    }
}

__kernel void count_words(cairn_heap heap, __global word_counts *map,
                          const __global cairn_ref *words) {
    word_counts_add(heap, map, words[get_global_id(0)], 1);
}

__kernel void index_words(cairn_heap heap, __global word_places *map,
                          const __global cairn_ref *words) {
    word_places_insert(heap, map, words[get_global_id(0)], get_global_id(0));
}

__kernel void list_from(cairn_heap heap, __global levels *tree, float level, __global float *keys) {
    for (bool more = levels_lower_bound(heap, tree, level, &level); more;
         more = levels_next(heap, tree, &level)) {
        *keys++ = level;
    }
}
