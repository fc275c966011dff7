/* A singly linked list, after Harris. Eight zero bytes are an empty one. A node is named by its
 * ref.
 *
 * Removal has three steps. One caller wins the node's `after` word, which removes the element. It
 * then freezes the node, so that nothing more is linked behind it. Any traversal that passes frozen
 * nodes unlinks them and hands them to cairn_free_later, so no node is reused within a launch.
 *
 * Callers:  any work-item, divergent or not.
 * Progress: lock-free.
 * Overlaps: everything but destroy. Inserts, pop_front and remove are linearizable, except that a
 *           pop_front which overlaps an insert_after may act as if that came later. */
#ifndef CAIRN__LIST_CL
#define CAIRN__LIST_CL

#include "structures/common/element.cl"
#include "structures/common/peers.cl"
#include "structures/list/layout.h"

CAIRN__INLINE __global cairn__list_node *cairn__node(cairn_heap heap, cairn_ref node) {
    return (__global cairn__list_node *)cairn_ptr(heap, node);
}

CAIRN__INLINE uint cairn__list_value_offset(uint element_bytes) {
    return max(cairn__alignment_of(element_bytes), (uint)sizeof(cairn__list_node));
}

CAIRN__INLINE size_t cairn__list_node_bytes(uint element_bytes) {
    return (size_t)cairn__list_value_offset(element_bytes) + element_bytes;
}

CAIRN__INLINE __global void *cairn__list_value(cairn_heap heap, cairn_ref node,
                                               uint element_bytes) {
    return (__global char *)cairn_ptr(heap, node) + cairn__list_value_offset(element_bytes);
}

CAIRN__INLINE bool cairn__list_removed(cairn_heap heap, cairn_ref node) {
    return cairn__load(&cairn__node(heap, node)->after) != 0;
}

/* The link behind a node, or at the front for null. */
CAIRN__INLINE cairn__word cairn__list_link(cairn_heap heap, __global cairn__list *list,
                                           cairn_ref node) {
    return node != 0 ? &cairn__node(heap, node)->next : &list->first;
}

/* What follows a node that the caller has seen, and acquired, frozen. */
CAIRN__INLINE cairn_ref cairn__after_frozen(cairn_heap heap, cairn_ref node) {
    const cairn_ref after = cairn__load(&cairn__node(heap, node)->after);
    return after != node ? after : 0;
}

/* A cleared node in no list; null if the heap is full. */
CAIRN__INLINE cairn_ref cairn__list_new_node(cairn_heap heap, uint element_bytes) {
    __global cairn__list_node *node = (__global cairn__list_node *)cairn__try_alloc(
        heap, cairn__alignment_of(element_bytes), cairn__list_node_bytes(element_bytes));
    if (node) {
        node->next = 0;
        node->after = 0;
    }
    return cairn_ref_of(heap, node);
}

/* Links a chain of new nodes behind a node; false if that has been removed. With `anywhere`, half
 * of the callers that lose a race go behind the winner, so a crowd spreads in log(n) turns. */
CAIRN__INLINE bool cairn__list_splice(cairn_heap heap, __global cairn__list *list, cairn_ref behind,
                                      bool anywhere, cairn_ref first, cairn_ref last) {
    /* Retries only when another caller has changed the link or removed its node. */
    for (uint coin = first;;) {
        const cairn__word link = cairn__list_link(heap, list, behind);
        const cairn_ref next = cairn_load_acquire(link);
        if (behind != 0 && cairn__list_removed(heap, behind)) {
            if (!anywhere) {
                return false;
            }
            behind = 0;
            continue;
        }
        cairn__node(heap, last)->next = next;
        /* Release the nodes to cairn__list_next. */
        const cairn_ref seen = cairn_compare_exchange(link, next, first);
        if (seen == next) {
            return true;
        }
        coin = cairn__scatter(coin + 1);
        behind = anywhere && coin >> 31 != 0 ? seen : behind;
    }
}

/* Links the caller's new node. Peers chain theirs, and splice once. */
CAIRN__INLINE bool cairn__list_attach(cairn_heap heap, __global cairn__list *list, cairn_ref behind,
                                      bool anywhere, cairn_ref node) {
    const cairn__peers peers =
        cairn__find_peers((size_t)cairn__list_link(heap, list, behind) + anywhere);
    const cairn__lanes later = peers.lanes & ~cairn__lanes_through();
    cairn__node(heap, node)->next =
        cairn__shuffle(peers.active, node, cairn__first_lane(later != 0 ? later : peers.lanes));
    const cairn_ref last = cairn__shuffle(peers.active, node, cairn__last_lane(peers.lanes));
    /* Each lane releases its node, for the leader to publish. */
    cairn__fence();
    cairn__sync_lanes(peers.active);
    return cairn__from_leader(peers, peers.rank == 0 && cairn__list_splice(heap, list, behind,
                                                                           anywhere, node, last)) !=
           0;
}

/* Inserts an element behind a node, at the front for null, or `anywhere`. Returns its node; null
 * if the heap is full or `behind` has been removed. */
CAIRN__INLINE cairn_ref cairn__list_insert(cairn_heap heap, __global cairn__list *list,
                                           uint element_bytes, cairn_ref behind, bool anywhere,
                                           const void *value) {
    const cairn_ref node = cairn__list_new_node(heap, element_bytes);
    if (!cairn__stored(heap, node != 0, cairn__list_node_bytes(element_bytes))) {
        return 0;
    }
    cairn__put_element(cairn__list_value(heap, node, element_bytes), value, element_bytes);
    /* Counted first, so that a removal cannot take the size below zero. */
    cairn__tally(&list->size, true);
    if (cairn__list_attach(heap, list, behind, anywhere, node)) {
        return node;
    }
    cairn__tally(&list->size, false);
    cairn_free(heap, cairn_ptr(heap, node));
    return 0;
}

/* The second step of a removal, by the caller that has won the node. */
CAIRN__INLINE void cairn__list_freeze(cairn_heap heap, __global cairn__list *list, cairn_ref node) {
    __global cairn__list_node *words = cairn__node(heap, node);
    /* Retries only when another caller has linked or unlinked the successor. */
    for (cairn_ref next = cairn_load_acquire(&words->next);;) {
        cairn__store(&words->after, next != 0 ? next : node);
        /* Release `after` to cairn__after_frozen. */
        const cairn_ref seen = cairn_compare_exchange(&words->next, next, node);
        if (seen == next) {
            break;
        }
        next = seen;
    }
    cairn__tally(&list->size, false);
}

/* Removes a node's element. Of all the callers that try, exactly one gets true. */
CAIRN__INLINE bool cairn__list_remove(cairn_heap heap, __global cairn__list *list, cairn_ref node) {
    /* Release the caller's earlier pushes to cairn__list_try_pop. */
    const bool won = cairn_compare_exchange(&cairn__node(heap, node)->after, 0, node) == 0;
    if (won) {
        cairn__list_freeze(heap, list, node);
    }
    return won;
}

/* Unlinks all the frozen nodes that follow one another from `first`, unless the link has changed.
 * Their successors are fixed, so no other caller can unlink one of them meanwhile. */
CAIRN__INLINE void cairn__list_unlink(cairn_heap heap, cairn__word link, cairn_ref first) {
    cairn_ref end = cairn__after_frozen(heap, first);
    /* Each turn of either loop passes a frozen node. */
    while (end != 0 && cairn_load_acquire(&cairn__node(heap, end)->next) == end) {
        end = cairn__after_frozen(heap, end);
    }
    if (cairn__load(link) == first && cairn_compare_exchange(link, first, end) == first) {
        for (cairn_ref node = first; node != end; node = cairn__after_frozen(heap, node)) {
            cairn_free_later(heap, cairn_ptr(heap, node));
        }
    }
}

/* The first element behind a node, which may have been removed, or the list's first for null.
 * Null at the end. A traversal meets, once each and in order, the elements that stay throughout. */
CAIRN__INLINE cairn_ref cairn__list_next(cairn_heap heap, __global cairn__list *list,
                                         cairn_ref from, bool unlinks) {
    /* Each turn passes or unlinks a removed node, or has lost to another caller's change. */
    for (;;) {
        const cairn__word link = cairn__list_link(heap, list, from);
        const cairn_ref linked = cairn_load_acquire(link);
        const bool frozen = from != 0 && linked == from;
        const cairn_ref node = frozen ? cairn__after_frozen(heap, from) : linked;
        if (node == 0 || !cairn__list_removed(heap, node)) {
            return node;
        }
        if (!unlinks || frozen || cairn_load_acquire(&cairn__node(heap, node)->next) != node) {
            from = node;
        } else {
            cairn__list_unlink(heap, link, node);
        }
    }
}

/* The leader walks over the first elements, and gives each peer the node of its rank, or null. */
CAIRN__INLINE cairn_ref cairn__list_deal(cairn_heap heap, __global cairn__list *list,
                                         cairn__peers peers) {
    cairn_ref own = 0;
    cairn_ref node = 0;
    bool goes_on = true;
    for (uint rank = 0; cairn__ballot(peers.active, goes_on) != 0; ++rank) {
        const bool walks = goes_on && peers.rank == 0;
        node = cairn__from_leader(peers, walks ? cairn__list_next(heap, list, node, false) : 0);
        own = rank == peers.rank ? node : own;
        goes_on = node != 0 && rank + 1 < peers.count;
    }
    return own;
}

/* The peers take their nodes in turn, and stop at the first that is lost: its element may have
 * been removed after a push, which the next pop would then have to see. */
CAIRN__INLINE bool cairn__list_take_in_turn(cairn_heap heap, cairn__peers peers, cairn_ref own) {
    bool won = false;
    bool goes_on = true;
    for (uint rank = 0; cairn__ballot(peers.active, goes_on) != 0; ++rank) {
        const bool tries = goes_on && rank == peers.rank && own != 0;
        won |= tries && cairn__cas(&cairn__node(heap, own)->after, 0, own) == 0;
        goes_on = (cairn__ballot(peers.active, tries && won) & peers.lanes) != 0;
    }
    return won;
}

/* One attempt at a pop. Sets the node that the caller has removed, or null for an empty list. False
 * only if the front has changed, or another caller has removed an element. */
CAIRN__INLINE bool cairn__list_try_pop(cairn_heap heap, __global cairn__list *list,
                                       cairn_ref *node) {
    const cairn__peers peers = cairn__find_peers((size_t)list);
    const cairn_ref front = cairn__load(&list->first);
    const cairn_ref own = cairn__list_deal(heap, list, peers);
    /* An element may have been put before the removed nodes that were passed. Acquire from those
     * who removed them, so that one put there before a removal is seen; and release likewise. */
    cairn__fence();
    cairn__sync_lanes(peers.active);
    const cairn_ref now = cairn__load(&list->first);
    const bool holds = now == front || now == own;
    const bool is_empty = cairn__from_leader(peers, holds && own == 0) != 0;
    const bool is_late =
        peers.rank == 0 && (!holds || (own != 0 && cairn__list_removed(heap, own)));
    const bool won = cairn__list_take_in_turn(heap, peers, is_late ? 0 : own);
    if (won) {
        cairn__list_freeze(heap, list, own);
    }
    cairn__sync_lanes(peers.active);
    if (peers.rank == 0 && (won || is_empty)) {
        cairn__list_next(heap, list, 0, true); /* unlinks them */
    }
    *node = own;
    return won || is_empty;
}

/* Removes the first element and copies it out; false if there is none. */
CAIRN__INLINE bool cairn__list_pop_front(cairn_heap heap, __global cairn__list *list,
                                         uint element_bytes, void *value) {
    cairn_ref node = 0;
    while (!cairn__opaque(cairn__list_try_pop(heap, list, &node))) {
    }
    if (node != 0) {
        cairn__get_element(value, cairn__list_value(heap, node, element_bytes), element_bytes);
    }
    return node != 0;
}

/* The next linked node, removed or not, of a list that nobody is changing. */
CAIRN__INLINE cairn_ref cairn__list_successor(cairn_heap heap, cairn_ref node) {
    const cairn_ref next = cairn__node(heap, node)->next;
    return next != node ? next : cairn__after_frozen(heap, node);
}

/* Frees every linked node, and leaves the list empty. Overlaps nothing on this list. */
CAIRN__INLINE void cairn__list_destroy(cairn_heap heap, __global cairn__list *list) {
    for (cairn_ref node = list->first; node != 0;) {
        const cairn_ref next = cairn__list_successor(heap, node);
        cairn_free(heap, cairn_ptr(heap, node));
        node = next;
    }
    list->first = 0;
    list->size = 0;
}

/* Declares `name`, a list of T, and its functions. See docs/containers.md. */
#define CAIRN_LIST(name, T)                                                                        \
    typedef T name##_element;                                                                      \
    typedef struct {                                                                               \
        cairn__list root;                                                                          \
    } name;                                                                                        \
    CAIRN__TYPED uint name##_size(const __global name *list) {                                     \
        return cairn__load((cairn__word)&list->root.size);                                         \
    }                                                                                              \
    CAIRN__TYPED cairn_ref name##_insert(cairn_heap heap, __global name *list,                     \
                                         name##_element value) {                                   \
        return cairn__list_insert(heap, &list->root, sizeof(T), 0, true, &value);                  \
    }                                                                                              \
    CAIRN__TYPED cairn_ref name##_push_front(cairn_heap heap, __global name *list,                 \
                                             name##_element value) {                               \
        return cairn__list_insert(heap, &list->root, sizeof(T), 0, false, &value);                 \
    }                                                                                              \
    CAIRN__TYPED cairn_ref name##_insert_after(cairn_heap heap, __global name *list,               \
                                               cairn_ref node, name##_element value) {             \
        return cairn__list_insert(heap, &list->root, sizeof(T), node, false, &value);              \
    }                                                                                              \
    CAIRN__TYPED bool name##_remove(cairn_heap heap, __global name *list, cairn_ref node) {        \
        cairn__ask_for_tidying(heap); /* in case no traversal passes the node */                   \
        return cairn__list_remove(heap, &list->root, node);                                        \
    }                                                                                              \
    CAIRN__TYPED bool name##_removed(cairn_heap heap, cairn_ref node) {                            \
        return cairn__list_removed(heap, node);                                                    \
    }                                                                                              \
    CAIRN__TYPED bool name##_pop_front(cairn_heap heap, __global name *list,                       \
                                       name##_element *value) {                                    \
        return cairn__list_pop_front(heap, &list->root, sizeof(T), value);                         \
    }                                                                                              \
    CAIRN__TYPED cairn_ref name##_first(cairn_heap heap, __global name *list) {                    \
        return cairn__list_next(heap, &list->root, 0, true);                                       \
    }                                                                                              \
    CAIRN__TYPED cairn_ref name##_next(cairn_heap heap, __global name *list, cairn_ref node) {     \
        return cairn__list_next(heap, &list->root, node, true);                                    \
    }                                                                                              \
    CAIRN__TYPED __global name##_element *name##_value(cairn_heap heap, cairn_ref node) {          \
        return (__global name##_element *)cairn__list_value(heap, node, sizeof(T));                \
    }                                                                                              \
    CAIRN__TYPED void name##_destroy(cairn_heap heap, __global name *list) {                       \
        cairn__list_destroy(heap, &list->root);                                                    \
    }                                                                                              \
    CAIRN__DESCRIBE(name, list, 0, false, sizeof(T), T)

#endif
