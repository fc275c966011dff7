/* Maps and sets side by side. Multimaps have this too, for their keys. */
#include "structures/tree/bulk_forks.cl"

#define ROOT cairn__map
#include "structures/common/bulk_many.cl"

/* A map is judged by this many paths through it. */
#define PATHS 8U

cairn__entry_type slots(void) { return cairn__map_slot_type(entry_type()); }

__global cairn__tree *tree_of(__global void *one) { return &((__global root *)one)->spill; }
cairn__entry_type tree_type(void) { return cairn__map_spill_type(slots()); }

/* These emit what a key has, and check and free what hangs from the values. */
void emit_key(cairn_heap heap, sink *out, const cairn__key *key, __global value *own);
bool has_sound_values(cairn_heap heap, __global root *one);
void free_values(cairn_heap heap, __global root *one);

#ifndef CAIRN__VALUES_IN_CHAINS
void emit_key(cairn_heap heap, sink *out, const cairn__key *key, __global value *own) {
    (void)heap;
    emit(out, key, own);
}

bool has_sound_values(cairn_heap heap, __global root *one) {
    (void)heap;
    (void)one;
    return true;
}

void free_values(cairn_heap heap, __global root *one) {
    (void)heap;
    (void)one;
}
#endif

void visit(cairn_heap heap, __global root *one, uint part, uint parts, sink *out) {
    cairn_map_cursor cursor = cairn_map_part(part, parts);
    cairn__key key;
    for (__global value *own; (own = cairn__map_next(heap, one, entry_type(), &cursor, &key));) {
        emit_key(heap, out, &key, own);
    }
}

/* Whether all below a bucket is live blocks, on no more levels than a map has. */
bool has_sound_quads(cairn_heap heap, __global const uint *top) {
    cairn_ref quads[CAIRN__MAP_LEVELS] = {top[CAIRN__MAP_LINK_WORD]};
    uint passed[CAIRN__MAP_LEVELS] = {0};
    /* Each turn passes a bucket, or leaves a quad. */
    for (uint depth = quads[0] != 0; depth != 0;) {
        const uint index = passed[depth - 1]++;
        if (depth == CAIRN__MAP_LEVELS ||
            !holds(heap, quads[depth - 1], cairn__map_quad_bytes(slots()))) {
            return false;
        }
        if (index == CAIRN__MAP_QUAD_BUCKETS) {
            --depth;
        } else {
            quads[depth] =
                cairn__map_bucket(heap, slots(), quads[depth - 1], index)[CAIRN__MAP_LINK_WORD];
            passed[depth] = 0;
            depth += quads[depth] != 0;
        }
    }
    return true;
}

__constant char *fault_of(cairn_heap heap, __global root *one) {
    const uint quads = max(one->reserved_quads, (uint)(one->table != 0));
    bool is_sound = holds(heap, one->table, (ulong)quads * cairn__map_quad_bytes(slots()));
    for (uint index = 0; is_sound && index / CAIRN__MAP_QUAD_BUCKETS < quads; ++index) {
        is_sound = has_sound_quads(heap, cairn__map_bucket(heap, slots(), one->table, index));
    }
    if (!is_sound) {
        return CAIRN__NO_BLOCK_TEXT;
    }
    __constant char *fault = fault_of_tree(heap, one);
    const uint node_bytes = cairn__map_node_bytes(entry_type());
    cairn_map_cursor cursor = cairn_map_part(0, 1);
    ulong code = 0;
    for (__global cairn_ref *slot;
         !fault && (slot = cairn__map_next_code(heap, one, slots(), &cursor, &code));) {
        if (cairn__map_find(heap, one, slots(), cairn__map_key(code), CAIRN__MAP_READ) != slot) {
            fault = "a search for an entry's key does not lead to that entry";
        } else if (cairn__map_is_chained(entry_type()) &&
                   !is_sound_chain(heap, *slot, node_bytes,
                                   node_bytes - (uint)sizeof(cairn__map_tail))) {
            fault = CAIRN__NO_BLOCK_TEXT;
        }
    }
    if (!fault && !has_sound_values(heap, one)) {
        fault = CAIRN__NO_BLOCK_TEXT;
    }
    return fault;
}

/* About how many slots are taken (x), and how many of them by a key that was erased (y). On a path,
 * a bucket stands for all that its level could have. */
float2 guess_slots(cairn_heap heap, __global root *one) {
    float2 sum = 0.0F;
    for (uint path = 0; path < PATHS; ++path) {
        const ulong position = cairn__map_position(one, (path + 1) * 0x9e3779b9U);
        float weight = (float)cairn__map_table_buckets(one) / PATHS;
        for (uint buckets = one->table, level = 0; buckets; ++level) {
            __global const uint *bucket =
                cairn__map_bucket(heap, slots(), buckets, cairn__map_index(position, level));
            const uint state = bucket[CAIRN__MAP_STATE_WORD];
            sum.x += weight * (float)popcount((state | state >> 1) & 0x555);
            sum.y += weight * (float)popcount(state & 0xAAA);
            buckets = bucket[CAIRN__MAP_LINK_WORD];
            weight *= CAIRN__MAP_QUAD_BUCKETS;
        }
    }
    return sum;
}

/* A rebuild takes time in proportion to a map's size, so it waits until the table is crowded and a
 * third of the taken slots are of erased keys. It never makes a table smaller: a kernel may have
 * reserved it. Where the heap has no room, or a ref could name a value, the map stays as it is. */
bool tend(cairn_heap heap, __global root *one, uint chore, float most_steps) {
    const float2 taken = guess_slots(heap, one);
    const uint in_table = cairn__map_table_buckets(one) * cairn__map_slots(slots());
    const bool is_clogged = taken.x > 0.75F * (float)in_table && taken.y > taken.x / 3;
    if (chore == CAIRN__RENEW && (CAIRN__MAP_IS_PINNED(slots().value_bytes) || !is_clogged)) {
        return true;
    }
    if (max(taken.x, (float)in_table) + guess_leaves(heap, &one->spill) > most_steps) {
        return false;
    }
    if (chore == CAIRN__DESTROY) {
        free_values(heap, one);
    }
    if (cairn__map_is_chained(entry_type())) {
        cairn__map_sweep(heap, one, entry_type(), chore != CAIRN__DESTROY);
    }
    if (chore == CAIRN__DESTROY) {
        cairn__map_destroy(heap, one, slots());
    } else if (chore == CAIRN__TIDY) {
        cairn__tree_prune(heap, &one->spill, true);
    } else {
#ifdef CAIRN__REBUILDS
        union {
            value held;
            cairn_ref chain;
        } scratch;
        cairn__map_rebuild(heap, one, slots(), in_table / 2, &scratch);
#else
        return false;
#endif
    }
    return true;
}
