/* Multimaps as the inner or outer containers of others. */
#define CAIRN__VALUES_IN_CHAINS
#include "structures/map/bulk_many.cl"

void emit_key(cairn_heap heap, sink *out, const cairn__key *key, __global value *head) {
    cairn_values values = cairn__multimap_values(head);
    for (__global void *own; (own = cairn__multimap_next(heap, &values, sizeof(cairn__element)));) {
        emit(out, key, own);
    }
}

bool has_sound_values(cairn_heap heap, __global root *one) {
    cairn_map_cursor cursor = cairn_map_part(0, 1);
    cairn__key key;
    bool is_sound = true;
    for (__global value *head;
         is_sound && (head = cairn__map_next(heap, one, entry_type(), &cursor, &key));) {
        is_sound = is_sound_chain(heap, *head, CAIRN__MULTIMAP_NODE_BYTES(sizeof(cairn__element)),
                                  CAIRN__MULTIMAP_NEXT_OFFSET(sizeof(cairn__element)));
    }
    return is_sound;
}

void free_values(cairn_heap heap, __global root *one) {
    cairn_map_cursor cursor = cairn_map_part(0, 1);
    cairn__key key;
    for (__global value *head; (head = cairn__map_next(heap, one, entry_type(), &cursor, &key));) {
        cairn__multimap_free(heap, cairn__multimap_values(head), sizeof(cairn__element));
    }
}
