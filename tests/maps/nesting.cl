/* Values that are updated in place, and containers that live in values and in plain buffers. */
#include "cairn.cl"

CAIRN_MAP(word_counts, uint, uint)
CAIRN_TREE(tallies, int, uint)
CAIRN_MAP(tallies_by_group, ulong, tallies)
CAIRN_SET(residues, uint)

__kernel void count_words(cairn_heap heap, __global word_counts *counts,
                          __global const uint *words) {
    __global uint *count = word_counts_insert_or_get(heap, counts, words[get_global_id(0)], 1000);
    if (count) {
        atomic_inc(count);
    }
}

/* Counts each word in the tree of its group, which the first to come makes. */
__kernel void count_in_groups(cairn_heap heap, __global tallies_by_group *groups,
                              __global const uint *words) {
    const uint word = words[get_global_id(0)];
    const tallies empty = {0};
    __global tallies *group = tallies_by_group_insert_or_get(heap, groups, word % 97, empty);
    __global uint *count = group ? tallies_insert_or_get(heap, group, (int)word, 0) : 0;
    if (count) {
        atomic_inc(count);
    }
}

/* Writes the counts out by word, and destroys the trees. */
__kernel void drain_groups(cairn_heap heap, __global tallies_by_group *groups,
                           __global uint *counts) {
    cairn_map_cursor cursor = cairn_map_part(get_global_id(0), get_global_size(0));
    ulong key;
    for (__global tallies *group; (group = tallies_by_group_next(heap, groups, &cursor, &key));) {
        int word;
        for (__global uint *count = tallies_max(heap, group, &word); count;
             count = tallies_previous(heap, group, &word)) {
            atomic_add(counts + word, word % 97 == key ? *count : 0);
        }
        tallies_destroy(heap, group);
    }
}

/* Each work-item has a set of its own, for the squares modulo its number. */
__kernel void count_squares(cairn_heap heap, __global residues *sets, __global uint *sizes) {
    const uint modulus = get_global_id(0) + 1;
    __global residues *own = sets + get_global_id(0);
    for (uint root = 0; root < modulus; ++root) {
        residues_insert(heap, own, root * root % modulus);
    }
    sizes[get_global_id(0)] = residues_size(heap, own);
    residues_destroy(heap, own);
}

/* Every kind holds another, or is held, in one of two nests. */
CAIRN_VECTOR(digits, uint)
CAIRN_LIST(numerals, digits)
CAIRN_TREE(numerals_by_base, int, numerals)
CAIRN_MAP(first_nest, uint, numerals_by_base)

CAIRN_ARRAY(residue_sets, residues)
CAIRN_MULTIMAP(powers, uint, residue_sets)
CAIRN_QUEUE(queued_powers, powers)
CAIRN_ARRAY(second_nest, queued_powers)

/* Files the digits of each work-item's number under its last three decimal digits and their base.
 */
__kernel void file_digits(cairn_heap heap, __global first_nest *nest) {
    const uint number = (uint)get_global_id(0);
    const int base = 2 + (int)(number % 3);
    digits own = digits_new();
    for (uint rest = number; rest != 0; rest /= base) {
        digits_push(heap, &own, rest % base);
    }
    const numerals_by_base no_tree = {0};
    const numerals no_list = {0};
    __global numerals_by_base *tree = first_nest_insert_or_get(heap, nest, number % 1000, no_tree);
    __global numerals *list = tree ? numerals_by_base_insert_or_get(heap, tree, base, no_list) : 0;
    if (list) {
        numerals_insert(heap, list, own);
    }
}

typedef struct {
    residues set;
    residue_sets array;
    powers multimap;
    queued_powers queue;
} workbench;

/* Wraps each work-item's number in one container after another. The benches start as zeros. */
__kernel void wrap_numbers(cairn_heap heap, __global second_nest *nests,
                           __global workbench *benches) {
    const uint number = (uint)get_global_id(0);
    __global workbench *own = benches + number;
    residues_insert(heap, &own->set, number);
    residue_sets_push(heap, &own->array, own->set);
    powers_insert(heap, &own->multimap, number * number, own->array);
    queued_powers_push(heap, &own->queue, own->multimap);
    second_nest_push(heap, nests + number / 16, own->queue);
}
