/* Find, insert and erase in the radix tree. */
#ifndef CAIRN__TREE_UPDATE_CL
#define CAIRN__TREE_UPDATE_CL

#include "structures/common/peers.cl"
#include "structures/tree/order.cl"
#include "structures/tree/shed.cl"

/* Where the search for an ordinal ends: a link that holds null, a seal, a leaf, or a fork with
 * another prefix. */
typedef struct {
    __global cairn_ref *link;
    cairn_ref seen;                   /* what the link held */
    __global cairn__tree_node *match; /* the ordinal's leaf, or null */
} cairn__tree_spot;

CAIRN__INLINE cairn__tree_spot cairn__tree_descend(cairn_heap heap, __global cairn_ref *link,
                                                   ulong ordinal) {
    cairn__tree_spot spot = {link, 0, 0};
    /* Each turn reaches a lower node (T2). Acquire: the partner of the release in
     * cairn__tree_swing. */
    while (cairn__tree_child(spot.seen = cairn_load_acquire(spot.link)) != 0) {
        __global cairn__tree_node *node = cairn__tree_node_at(heap, spot.seen);
        const uint height = cairn__tree_height_over(node, ordinal);
        if (height == 0 || height == CAIRN__TREE_ELSEWHERE) {
            spot.match = height == 0 ? node : 0;
            break;
        }
        spot.link = &node->links[cairn__tree_digit(height, ordinal)];
    }
    return spot;
}

/* The same for an insert, which cannot end at a seal. */
CAIRN__INLINE cairn__tree_spot cairn__tree_approach(cairn_heap heap, __global cairn__tree *tree,
                                                    __global cairn_ref *link, ulong ordinal) {
    /* Retries only when another work-item has sealed a link on the way, or is rescuing its fork. */
    for (;; link = &tree->root) {
        const cairn__tree_spot spot = cairn__tree_descend(heap, link, ordinal);
        if (spot.seen != CAIRN__TREE_SEALED) {
            return spot;
        }
        cairn__tree_unseal(heap, tree, ordinal);
    }
}

CAIRN__INLINE __global void *cairn__tree_find(cairn_heap heap, __global cairn__tree *tree,
                                              cairn__entry_type type, ulong key) {
    return cairn__tree_value(
        type, cairn__tree_descend(heap, &tree->root, cairn__tree_ordinal(type, key)).match);
}

/* A leaf that is in no tree yet; null if the heap is full. An insert holds its nodes by their refs,
 * which take half the registers of pointers while it is in the allocator. */
CAIRN__INLINE cairn_ref cairn__tree_new_leaf(cairn_heap heap, cairn__entry_type type, ulong ordinal,
                                             const void *value) {
    __global cairn__tree_node *leaf = (__global cairn__tree_node *)cairn__try_alloc(
        heap, cairn__value_alignment(type), cairn__tree_leaf_bytes(type));
    if (leaf) {
        leaf->prefix = ordinal;
        leaf->height = 0;
        cairn__put_element(cairn__tree_value(type, leaf), value, type.value_bytes);
    }
    return cairn_ref_of(heap, leaf);
}

/* Makes `fork` the parent of two nodes, at the highest digit in which their prefixes differ. */
CAIRN__INLINE void cairn__tree_join(cairn_heap heap, __global cairn__tree_node *fork, cairn_ref one,
                                    cairn_ref other) {
    const ulong one_prefix = cairn__tree_node_at(heap, one)->prefix;
    const ulong other_prefix = cairn__tree_node_at(heap, other)->prefix;
    const uint height =
        cairn__align_up(64 - (uint)clz(one_prefix ^ other_prefix), CAIRN__TREE_DIGIT_BITS);
    for (uint row = 0; row < CAIRN__TREE_FANOUT / 4; ++row) {
        ((__global uint4 *)fork->links)[row] = (uint4)0;
    }
    fork->prefix = one_prefix & ~cairn__tree_open_bits(height);
    fork->height = height;
    fork->scratch = 0;
    fork->links[cairn__tree_digit(height, one_prefix)] = one;
    fork->links[cairn__tree_digit(height, other_prefix)] = other;
}

/* Hangs `leaf` at `spot`, under `fork` if the link is taken; false if the link has changed. */
CAIRN__INLINE bool cairn__tree_swing(cairn_heap heap, cairn__tree_spot spot, cairn_ref leaf,
                                     cairn_ref fork) {
    if (spot.seen) {
        cairn__tree_join(heap, cairn__tree_node_at(heap, fork), spot.seen, leaf);
    }
    /* Release before linking, or cairn__tree_descend (acquire) could read a stale node. */
    cairn__fence();
    return cairn__cas(spot.link, spot.seen, spot.seen ? fork : leaf) == spot.seen;
}

/* Whether the slot of a fork could hold a leaf. */
CAIRN__INLINE bool cairn__tree_has_small_leaves(cairn__entry_type type) {
    return cairn__tree_leaf_bytes(type) <= sizeof(cairn__tree_node);
}

/* The nodes that an insert holds. It keeps them from one attempt to the next. */
typedef struct {
    cairn_ref leaf;
    cairn_ref fork;
} cairn__tree_nodes;

/* Takes the nodes that an attempt still lacks; false if the heap is full.
 *
 * A crowd can give every superblock of a small heap to the kind that it asks for first. So that is
 * the larger kind, whose slots can serve the other too. */
CAIRN__INLINE bool cairn__tree_take_nodes(cairn_heap heap, cairn__entry_type type, ulong ordinal,
                                          const void *value, bool makes_leaf, bool needs_fork,
                                          cairn__tree_nodes *nodes) {
    const bool fork_first = makes_leaf && cairn__tree_has_small_leaves(type);
    if (makes_leaf && !fork_first && !nodes->leaf) {
        nodes->leaf = cairn__tree_new_leaf(heap, type, ordinal, value);
    }
    if (needs_fork && !nodes->fork && (fork_first || nodes->leaf)) {
        const uint alignment = fork_first ? cairn__value_alignment(type) : 1;
        nodes->fork =
            cairn_ref_of(heap, cairn__try_alloc(heap, alignment, sizeof(cairn__tree_node)));
    }
    const bool lacks_fork = needs_fork && !nodes->fork;
    if (fork_first && !lacks_fork && !nodes->leaf) {
        nodes->leaf = cairn__tree_new_leaf(heap, type, ordinal, value);
        if (!nodes->leaf) {
            /* The next attempt may need no fork, and its slot would then hold the leaf. */
            cairn_free(heap, cairn_ptr(heap, nodes->fork));
            nodes->fork = 0;
        }
    }
    return nodes->leaf && !lacks_fork;
}

/* One attempt to link a leaf. Sorted keys send whole lane groups to one link, where only one can
 * win: so of the peers that are `ready`, with the nodes that they need, only one tries. */
CAIRN__INLINE bool cairn__tree_try_link(cairn_heap heap, cairn__tree_spot spot, cairn__peers peers,
                                        bool ready, cairn__tree_nodes nodes) {
    const cairn__lanes rivals = cairn__ballot(peers.active, ready) & peers.lanes;
    const bool linked = ready && cairn__lane_rank(rivals) == 0 &&
                        cairn__tree_swing(heap, spot, nodes.leaf, nodes.fork);
    /* The vote keeps the others here, and together, until there is something new to see. */
    return (cairn__ballot(peers.active, linked) >> cairn__lane_id() & 1) != 0;
}

/* Puts an entry in the tree, unless its key is there or the heap is full. `spot` is where a search
 * for it ended. `*leaf` is the entry's leaf, or null to have it made. With `expects_rivals`, the
 * first attempt takes a fork even at an empty link. Returns the leaf that the key then has, or
 * null. */
CAIRN__INLINE cairn_ref cairn__tree_link(cairn_heap heap, __global cairn__tree *tree,
                                         cairn__entry_type type, cairn__tree_spot spot,
                                         ulong ordinal, const void *value, cairn_ref *leaf,
                                         bool expects_rivals) {
    const bool makes_leaf = *leaf == 0; /* Known when compiled, which can save a copy of malloc. */
    cairn__tree_nodes nodes = {*leaf, 0};
    cairn_ref stored = spot.match ? spot.seen : 0;
    /* Retries once without a spare fork, and else only when another work-item has changed the
     * link, or has been refused and left. */
    for (bool refused = false; !stored && !refused; expects_rivals = false) {
        const cairn__peers peers = cairn__find_peers((size_t)spot.link);
        /* An empty link has only its first lane take a leaf, or a crowd at an empty tree would fill
         * the heap with them. At a taken link every lane takes nodes, though few may use them: one
         * call to the allocator then serves all the attempts of a lane group. */
        const bool takes_nodes = spot.seen || peers.rank == 0;
        const bool ready =
            takes_nodes && cairn__tree_take_nodes(heap, type, ordinal, value, makes_leaf,
                                                  spot.seen || expects_rivals, &nodes);
        if (cairn__tree_try_link(heap, spot, peers, ready, nodes)) {
            stored = nodes.leaf;
            nodes.fork = spot.seen ? 0 : nodes.fork;
        } else {
            /* Also with no nodes: the last of the memory may have gone to the same key. */
            const cairn__tree_spot before = spot;
            spot = cairn__tree_approach(heap, tree, spot.link, ordinal);
            stored = spot.match ? spot.seen : 0;
            refused = takes_nodes && !ready && !expects_rivals && spot.link == before.link &&
                      spot.seen == before.seen;
        }
    }
    cairn_free(heap, cairn_ptr(heap, nodes.fork));
    *leaf = nodes.leaf;
    return stored;
}

/* Ends an insert that made `leaf`, given the value that the key now has: frees the leaf unless that
 * is its own. */
CAIRN__INLINE cairn__insertion cairn__tree_conclude(cairn_heap heap, cairn__entry_type type,
                                                    cairn_ref leaf, __global void *stored) {
    if (stored && stored == cairn__tree_value(type, cairn__tree_node_at(heap, leaf))) {
        return cairn__insertion_of(CAIRN_INSERTED, stored);
    }
    cairn_free(heap, cairn_ptr(heap, leaf));
    return cairn__not_inserted(stored);
}

CAIRN__INLINE cairn__insertion cairn__tree_insert(cairn_heap heap, __global cairn__tree *tree,
                                                  cairn__entry_type type, ulong key,
                                                  const void *value) {
    const ulong ordinal = cairn__tree_ordinal(type, key);
    const cairn__tree_spot spot = cairn__tree_approach(heap, tree, &tree->root, ordinal);
    if (spot.match) {
        return cairn__not_inserted(cairn__tree_value(type, spot.match));
    }
    /* A whole launch can find the root empty, and all but one of it then need a fork. */
    const bool expects_rivals =
        !spot.seen && spot.link == &tree->root && cairn__tree_has_small_leaves(type);
    cairn_ref leaf = 0;
    const cairn_ref stored =
        cairn__tree_link(heap, tree, type, spot, ordinal, value, &leaf, expects_rivals);
    return cairn__tree_conclude(heap, type, leaf,
                                cairn__tree_value(type, cairn__tree_node_at(heap, stored)));
}

/* Takes an ordinal's leaf out of the tree, and returns it; null if there is none. */
CAIRN__INLINE __global cairn__tree_node *
cairn__tree_take(cairn_heap heap, __global cairn__tree *tree, ulong ordinal) {
    cairn__tree_spot spot = cairn__tree_descend(heap, &tree->root, ordinal);
    /* Retries only when another work-item's CAS won. */
    while (spot.match && cairn__cas(spot.link, spot.seen, 0) != spot.seen) {
        spot = cairn__tree_descend(heap, spot.link, ordinal);
    }
    if (spot.match) {
        /* Others may be reading the leaf, and a CAS that expects its ref must go on failing. */
        cairn_free_later(heap, spot.match);
        cairn__tree_shed(heap, tree, ordinal);
    }
    return spot.match;
}

CAIRN__INLINE bool cairn__tree_erase(cairn_heap heap, __global cairn__tree *tree,
                                     cairn__entry_type type, ulong key) {
    return cairn__tree_take(heap, tree, cairn__tree_ordinal(type, key)) != 0;
}

/* Erases the entry with the least key, writes that key, and returns the value; null if none. */
CAIRN__INLINE __global void *cairn__tree_pop_min(cairn_heap heap, __global cairn__tree *tree,
                                                 cairn__entry_type type, void *key) {
    /* Retries only when another work-item has erased the leaf that was found. */
    for (;;) {
        __global cairn__tree_node *least = cairn__tree_seek(heap, tree, 0, CAIRN__TREE_UP);
        __global cairn__tree_node *taken = least ? cairn__tree_take(heap, tree, least->prefix) : 0;
        if (taken || !least) {
            return cairn__tree_entry(type, taken, key);
        }
    }
}

#endif
