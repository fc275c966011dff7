/* The kernels behind cairn::list and cairn::lists. None overlaps a user's kernel. */
#include "structures/common/bulk_elements.cl"

#define ROOT cairn__list
#include "structures/common/bulk_many.cl"

static __global cairn__element *value_of(cairn_heap heap, cairn_ref node) {
    return (__global cairn__element *)cairn__list_value(heap, node, ELEMENT_BYTES);
}

static bool could_be_node(cairn_heap heap, cairn_ref block) {
    return holds(heap, block, cairn__list_node_bytes(ELEMENT_BYTES));
}

static cairn_ref landmark_in(uint window) {
    return window * CAIRN__LIST_WINDOW + mul_hi(cairn__scatter(window), CAIRN__LIST_WINDOW);
}

/* Walks from what may be any block. */
static cairn__list_stretch stretch_from(cairn_heap heap, cairn_ref first, uint most_nodes,
                                        bool ends_at_landmark) {
    cairn__list_stretch found = {first, first, 0, 0, 0, CAIRN__LIST_SOUND};
    trail walked = {0, 0};
    for (cairn_ref node; (node = found.next) != 0 && found.nodes < most_nodes;) {
        __global const cairn__list_node *words = cairn__node(heap, node);
        found.fault = comes_round(&walked, node)                     ? CAIRN__LIST_CYCLE
                      : !could_be_node(heap, node)                   ? CAIRN__LIST_NO_BLOCK
                      : (words->after != 0) != (words->next == node) ? CAIRN__LIST_HALF_REMOVED
                                                                     : CAIRN__LIST_SOUND;
        if (found.fault != CAIRN__LIST_SOUND ||
            (ends_at_landmark && node != first && node == landmark_in(node / CAIRN__LIST_WINDOW))) {
            break;
        }
        if (words->after == 0 && found.elements++ == 0) {
            found.first_kept = node;
        }
        ++found.nodes;
        found.next = cairn__list_successor(heap, node);
    }
    return found;
}

/* One stretch, from the front for null. */
__kernel void walk(cairn_heap heap, __global const cairn__list *list, cairn_ref first,
                   uint ends_at_landmark, __global cairn__list_stretch *found) {
    *found = stretch_from(heap, first != 0 ? first : list->first, CAIRN__LIST_STRETCH_NODES,
                          ends_at_landmark);
}

/* A stretch from each landmark at which a block begins. Those that are no part of the list lead
 * nowhere, or are never reached. */
__kernel void walk_from_landmarks(cairn_heap heap, __global const cairn__list *list, uint windows,
                                  __global cairn__list_stretch *found, __global uint *count) {
    (void)list;
    const cairn_ref first = landmark_in((uint)get_global_id(0));
    if (get_global_id(0) < windows && could_be_node(heap, first)) {
        const cairn__list_stretch own = stretch_from(heap, first, CAIRN__LIST_STRETCH_NODES, true);
        if (own.fault == CAIRN__LIST_SOUND) {
            found[cairn__fetch_add(count, 1)] = own;
        }
    }
}

/* In these two, a work-item has a stretch, of which the host has made `elements` the number before
 * it, and `next` the first element after it. */
__kernel void copy_stretches(cairn_heap heap, __global const cairn__list *list,
                             __global const cairn__list_stretch *stretches, uint count,
                             __global cairn__element *out) {
    (void)list;
    if (get_global_id(0) < count) {
        cairn__list_stretch own = stretches[get_global_id(0)];
        for (cairn_ref node = own.first; own.nodes-- > 0;
             node = cairn__list_successor(heap, node)) {
            if (cairn__node(heap, node)->after == 0) {
                out[own.elements++] = *value_of(heap, node);
            }
        }
    }
}

/* Frees all the nodes, or retires the removed ones. */
__kernel void sweep_stretches(cairn_heap heap, __global const cairn__list *list,
                              __global const cairn__list_stretch *stretches, uint count,
                              uint keeps_elements) {
    (void)list;
    if (get_global_id(0) >= count) {
        return;
    }
    cairn__list_stretch own = stretches[get_global_id(0)];
    __global cairn_ref *link = 0;
    for (cairn_ref node = own.first, next; own.nodes-- > 0; node = next) {
        next = cairn__list_successor(heap, node);
        if (!keeps_elements) {
            cairn_free(heap, cairn_ptr(heap, node));
        } else if (cairn__node(heap, node)->after != 0) {
            cairn_free_later(heap, cairn_ptr(heap, node));
        } else {
            if (link) {
                *link = node;
            }
            link = &cairn__node(heap, node)->next;
        }
    }
    if (link) {
        *link = own.next;
    }
}

__kernel void free_nodes(cairn_heap heap, __global const cairn__list *list,
                         __global const cairn_ref *nodes, uint count) {
    (void)list;
    if (get_global_id(0) < count) {
        cairn_free(heap, cairn_ptr(heap, nodes[get_global_id(0)]));
    }
}

__kernel void link_nodes(cairn_heap heap, __global cairn__list *list,
                         __global const cairn_ref *nodes, uint count) {
    const size_t i = get_global_id(0);
    if (i + 1 < count) {
        cairn__node(heap, nodes[i])->next = nodes[i + 1];
    } else if (i + 1 == count) {
        cairn__node(heap, nodes[i])->next = list->first;
        list->first = nodes[0];
        list->size += count;
    }
}

/* A list cannot be cut without walking it, so its first part is the whole. */
void visit(cairn_heap heap, __global root *one, uint part, uint parts, sink *out) {
    (void)parts;
    if (part == 0 && !out->elements) {
        out->place = one->size;
    }
    for (cairn_ref node = 0;
         part == 0 && out->elements && (node = cairn__list_next(heap, one, node, false));) {
        emit(out, 0, value_of(heap, node));
    }
}

__constant char *fault_of(cairn_heap heap, __global root *one) {
    const cairn__list_stretch whole = stretch_from(heap, one->first, UINT_MAX, false);
    if (whole.fault != CAIRN__LIST_SOUND) {
        return CAIRN__LIST_FAULT_TEXT(whole.fault);
    }
    if (whole.elements != one->size) {
        return "its size is not the number of its elements";
    }
    return 0;
}

bool tend(cairn_heap heap, __global root *one, uint chore, float most_steps) {
    if ((float)one->size > most_steps) {
        return false;
    }
    if (chore == CAIRN__DESTROY) {
        cairn__list_destroy(heap, one);
    }
    for (cairn_ref node = 0; (node = cairn__list_next(heap, one, node, true));) {
    }
    return true;
}
