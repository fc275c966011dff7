/* Takes the forks that erases have emptied out of the radix tree, while other calls go on. Searches
 * by order would otherwise step through them again and again.
 *
 * An erase that leaves a fork empty seals its links, and then finds it dead. An insert that meets a
 * seal rescues the fork instead, or else unlinks the dead fork itself, so neither waits (T4). A
 * rescued fork can be shed later. A stored fork may have any bits for a status, which is why a
 * status counts only beside a seal. */
#ifndef CAIRN__TREE_SHED_CL
#define CAIRN__TREE_SHED_CL

#include "structures/tree/node.cl"

typedef struct {
    __global cairn_ref *link;        /* what it hangs from */
    __global cairn__tree_node *fork; /* null if there is none */
} cairn__tree_branch;

/* The lowest fork that covers an ordinal. */
CAIRN__INLINE cairn__tree_branch cairn__tree_last_fork(cairn_heap heap, __global cairn__tree *tree,
                                                       ulong ordinal) {
    cairn__tree_branch branch = {0, 0};
    /* Each turn reaches a lower node (T2). Acquire: the partner of the release in
     * cairn__tree_swing. */
    for (__global cairn_ref *link = &tree->root;;) {
        __global cairn__tree_node *node =
            cairn__tree_node_at(heap, cairn__tree_child(cairn_load_acquire(link)));
        if (!node || node->height == 0 || !cairn__tree_covers(node, ordinal)) {
            return branch;
        }
        branch.link = link;
        branch.fork = node;
        link = &node->links[cairn__tree_digit(node->height, ordinal)];
    }
}

/* Whether a fork is dead, after making it so if it is empty and nobody objects. */
CAIRN__INLINE bool cairn__tree_close(cairn_heap heap, __global cairn__tree_node *fork) {
    /* From the top, as keys are most often erased in ascending order. */
    CAIRN__ROLLED
    for (uint digit = CAIRN__TREE_FANOUT; digit-- > 0;) {
        if (cairn__tree_child(cairn__load(&fork->links[digit]))) {
            return false;
        }
    }
    /* Acquire from cairn__tree_unseal, so that the seals it lifted are put back here. */
    const uint status = cairn_load_acquire(&fork->scratch);
    if (status == CAIRN__TREE_DEAD && cairn__load(fork->links) == CAIRN__TREE_SEALED) {
        return true;
    }
    if (status % CAIRN__TREE_RESCUE != 0 ||
        status / CAIRN__TREE_RESCUE >= CAIRN__TREE_MOST_RESCUES) {
        cairn__ask_for_tidying(heap);
        return false;
    }
    CAIRN__ROLLED
    for (uint digit = 0; digit < CAIRN__TREE_FANOUT; ++digit) {
        if (cairn__tree_child(cairn__cas(&fork->links[digit], 0, CAIRN__TREE_SEALED))) {
            return false;
        }
    }
    /* Release the seals to the test above. */
    const uint found = cairn_compare_exchange(&fork->scratch, status, CAIRN__TREE_DEAD);
    return found == status || found == CAIRN__TREE_DEAD;
}

/* Unlinks a dead fork, unless its link has changed. */
CAIRN__INLINE void cairn__tree_unlink(cairn_heap heap, cairn__tree_branch branch) {
    const cairn_ref dead = cairn_ref_of(heap, branch.fork);
    if (cairn__cas(branch.link, dead, 0) == dead) {
        /* Others may be reading it, and a CAS that expects its ref must go on failing. */
        cairn_free_later(heap, branch.fork);
    }
}

/* Takes out the empty forks above an ordinal that was erased. */
CAIRN__RARE void cairn__tree_shed(cairn_heap heap, __global cairn__tree *tree, ulong ordinal) {
    /* Each turn unlinks a fork, or fails to because another work-item's CAS won. */
    for (;;) {
        const cairn__tree_branch branch = cairn__tree_last_fork(heap, tree, ordinal);
        if (!branch.fork || !cairn__tree_close(heap, branch.fork)) {
            return;
        }
        cairn__tree_unlink(heap, branch);
    }
}

/* Removes the seal that stands in the way of an ordinal, or the dead fork that has it, unless
 * another caller has changed that fork's status meanwhile. */
CAIRN__RARE void cairn__tree_unseal(cairn_heap heap, __global cairn__tree *tree, ulong ordinal) {
    const cairn__tree_branch branch = cairn__tree_last_fork(heap, tree, ordinal);
    if (!branch.fork) {
        return;
    }
    __global cairn_ref *link = &branch.fork->links[cairn__tree_digit(branch.fork->height, ordinal)];
    if (cairn__load(link) != CAIRN__TREE_SEALED) {
        return;
    }
    const uint status = cairn__load(&branch.fork->scratch);
    const bool begins =
        status % CAIRN__TREE_RESCUE == 0 && status / CAIRN__TREE_RESCUE < CAIRN__TREE_MOST_RESCUES;
    if (status == CAIRN__TREE_DEAD) {
        cairn__tree_unlink(heap, branch);
    } else if (cairn__cas(&branch.fork->scratch, status,
                          status + 1 + (begins ? CAIRN__TREE_RESCUE : 0)) == status) {
        cairn__cas(link, CAIRN__TREE_SEALED, 0);
        /* Release the link to cairn__tree_close. */
        cairn__fence();
        cairn__fetch_sub(&branch.fork->scratch, 1);
    }
}

#endif
