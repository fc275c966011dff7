/* Trees side by side. */
#include "structures/tree/bulk_forks.cl"

#define ROOT cairn__tree
#include "structures/common/bulk_many.cl"

__global cairn__tree *tree_of(__global void *one) { return one; }
cairn__entry_type tree_type(void) { return entry_type(); }

/* A part's number, in base 16, is the way down to it. A leaf on the way is in its first part. */
void visit(cairn_heap heap, __global root *one, uint part, uint parts, sink *out) {
    uint below = 1U << (31 - clz(parts)) / CAIRN__TREE_DIGIT_BITS * CAIRN__TREE_DIGIT_BITS;
    __global cairn_ref *link = &one->root;
    __global cairn__tree_node *node = part < below ? cairn__tree_node_at(heap, *link) : 0;
    while (below > 1 && node && node->height) {
        below /= CAIRN__TREE_FANOUT;
        link = node->links + part / below % CAIRN__TREE_FANOUT;
        node = cairn__tree_node_at(heap, cairn__tree_child(*link));
    }
    /* Each turn reaches a greater ordinal. */
    for (ulong next = 0;
         node && part % below == 0 &&
         (node = cairn__tree_seek(heap, (__global root *)link, next, CAIRN__TREE_UP));) {
        cairn__key key;
        emit(out, &key, cairn__tree_entry(entry_type(), node, &key));
        next = node->prefix + 1;
        node = next != 0 ? node : 0;
    }
}

__constant char *fault_of(cairn_heap heap, __global root *one) { return fault_of_tree(heap, one); }

bool tend(cairn_heap heap, __global root *one, uint chore, float most_steps) {
    if (guess_leaves(heap, one) > most_steps) {
        return false;
    }
    cairn__tree_prune(heap, one, chore != CAIRN__DESTROY);
    return true;
}
