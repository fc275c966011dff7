/* Passes over the forks of a radix tree, a level at a time, so that no spread of keys can leave the
 * work to a few work-items. */
#include "structures/common/bulk_levels.cl"

/* The container that includes this defines these: where its root has a tree, and of what. */
__global cairn__tree *tree_of(__global void *root);
cairn__entry_type tree_type(void);

/* The links that one work-item handles: those of a fork, or the root alone. */
typedef struct {
    __global cairn__tree_node *fork;
    __global cairn_ref *links;
    uint count;
} family;

family family_at(cairn_heap heap, __global void *root, __global const cairn_ref *forks,
                 uint count) {
    family own = {0, &tree_of(root)->root, get_global_id(0) < count};
    if (forks && own.count) {
        own.fork = cairn__tree_node_at(heap, forks[get_global_id(0)]);
        own.links = own.fork->links;
        own.count = CAIRN__TREE_FANOUT;
    }
    return own;
}

__global cairn__tree_node *child_of(cairn_heap heap, family parent, uint digit) {
    return cairn__tree_node_at(heap, cairn__tree_child(parent.links[digit]));
}

uint fault_of_node(cairn_heap heap, family parent, uint digit) {
    __global const cairn__tree_node *node = child_of(heap, parent, digit);
    const size_t bytes = cairn_usable_size(heap, node);
    if (bytes == 0 || bytes < (node->height ? sizeof *node : cairn__tree_leaf_bytes(tree_type()))) {
        return CAIRN__LEVEL_BAD_LINK;
    }
    if (node->height > 8 * tree_type().key_bytes || node->height % CAIRN__TREE_DIGIT_BITS ||
        (node->prefix & cairn__tree_open_bits(node->height))) {
        return CAIRN__LEVEL_BAD_NODE;
    }
    const bool placed =
        !parent.fork ||
        (node->height < parent.fork->height && cairn__tree_covers(parent.fork, node->prefix) &&
         cairn__tree_digit(parent.fork->height, node->prefix) == digit);
    return placed ? CAIRN__LEVEL_SOUND : CAIRN__LEVEL_MISPLACED_NODE;
}

/* Checks a whole tree on one work-item. */
__constant char *fault_of_tree(cairn_heap heap, __global void *root) {
    family path[CAIRN__TREE_MAX_FORK_DEPTH + 1] = {{0, &tree_of(root)->root, 1}};
    /* Each turn passes a link, from the last, or leaves a fork. Heights fall along the path. */
    for (uint depth = 1; depth != 0;) {
        if (path[depth - 1].count == 0) {
            --depth;
            continue;
        }
        const uint digit = --path[depth - 1].count;
        __global cairn__tree_node *node = child_of(heap, path[depth - 1], digit);
        if (node && fault_of_node(heap, path[depth - 1], digit) != CAIRN__LEVEL_SOUND) {
            return "a link leads to no node that belongs there";
        }
        if (node && node->height) {
            const family below = {node, node->links, CAIRN__TREE_FANOUT};
            path[depth++] = below;
        }
    }
    return 0;
}

/* The leaves that a tree would have if all its paths were like one that keeps to forks. */
float guess_leaves(cairn_heap heap, __global const cairn__tree *tree) {
    float leaves = 1;
    /* Each turn reaches a lower node (T2). */
    for (__global const cairn__tree_node *fork = cairn__tree_node_at(heap, tree->root);
         fork && fork->height;) {
        __global const cairn__tree_node *highest = 0;
        uint children = 0;
        for (uint digit = 0; digit < CAIRN__TREE_FANOUT; ++digit) {
            __global const cairn__tree_node *node =
                cairn__tree_node_at(heap, cairn__tree_child(fork->links[digit]));
            children += node != 0;
            highest = node && (!highest || node->height > highest->height) ? node : highest;
        }
        leaves *= (float)max(children, 1U);
        fork = highest;
    }
    return leaves;
}

__kernel void list_forks(cairn_heap heap, __global void *root, __global const cairn_ref *forks,
                         uint count, __global cairn_ref *list, uint checks,
                         __global cairn__level_report *report) {
    const family own = family_at(heap, root, forks, count);
    uint fork_digits = 0;
    uint leaves = 0;
    for (uint digit = 0; digit < own.count; ++digit) {
        if (!child_of(heap, own, digit)) {
            continue;
        }
        const uint fault = checks ? fault_of_node(heap, own, digit) : CAIRN__LEVEL_SOUND;
        if (fault) {
            cairn__fetch_max(&report->fault, fault);
        } else if (child_of(heap, own, digit)->height) {
            fork_digits |= 1U << digit;
        } else {
            ++leaves;
        }
    }
    add_together(&report->leaves, leaves);
    uint place = add_together(&report->listed, popcount(fork_digits));
    for (; list && fork_digits; fork_digits &= fork_digits - 1) {
        list[place++] = own.links[cairn__first_bit(fork_digits)];
    }
}

/* Runs on the lowest level first. */
__kernel void prune_forks(cairn_heap heap, __global void *root, __global const cairn_ref *forks,
                          uint count, uint keep_leaves) {
    const family own = family_at(heap, root, forks, count);
    for (uint digit = 0; digit < own.count; ++digit) {
        cairn__tree_prune_link(heap, own.links + digit, keep_leaves);
    }
}
