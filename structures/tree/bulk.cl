/* The kernels behind cairn::tree. None overlaps a user's kernel. */
#include "structures/common/bulk_keys.cl"
#include "structures/tree/bulk_forks.cl"

__global cairn__tree *tree_of(__global void *root) { return root; }
cairn__entry_type tree_type(void) { return entry_type(); }
ulong bits_of(cairn__key key) { return cairn__key_word(entry_type(), &key, 0); }

cairn_insert_result insert_key(cairn_heap heap, __global void *root, cairn__key key,
                               const value *own) {
    return cairn__tree_insert(heap, root, entry_type(), bits_of(key), own).result;
}

__global const value *find_key(cairn_heap heap, __global void *root, cairn__key key) {
    return cairn__tree_find(heap, root, entry_type(), bits_of(key));
}

bool erase_key(cairn_heap heap, __global void *root, cairn__key key) {
    return cairn__tree_erase(heap, root, entry_type(), bits_of(key));
}

/* Leaves in each fork's scratch word the number of leaves below it. Runs on the lowest level first.
 */
__kernel void count_leaves(cairn_heap heap, __global cairn__tree *root,
                           __global const cairn_ref *forks, uint count) {
    const family own = family_at(heap, root, forks, count);
    uint leaves = 0;
    for (uint digit = 0; digit < own.count; ++digit) {
        __global const cairn__tree_node *node = child_of(heap, own, digit);
        leaves += !node ? 0 : node->height ? node->scratch : 1;
    }
    if (own.fork) {
        own.fork->scratch = leaves;
    }
}

/* Copies leaves out in order, and turns the counts of the forks below into their first leaves'
 * places. Runs after count_leaves, on the highest level first. */
__kernel void copy_leaves(cairn_heap heap, __global cairn__tree *root,
                          __global const cairn_ref *forks, uint count, __global cairn__key *keys,
                          __global value *values) {
    const family own = family_at(heap, root, forks, count);
    uint place = own.fork ? cairn__exchange(&own.fork->scratch, 0) : 0;
    for (uint digit = 0; digit < own.count; ++digit) {
        __global cairn__tree_node *node = child_of(heap, own, digit);
        if (node && node->height) {
            const uint leaves = node->scratch;
            node->scratch = place;
            place += leaves;
        } else if (node) {
            keys[place] = (cairn__key)cairn__tree_key(entry_type(), node->prefix);
            values[place++] = *(__global const value *)cairn__tree_value(entry_type(), node);
        }
    }
}
