/* The updates of cairn::map, which have a program of their own as most maps never need it. */
#include "structures/map/bulk_searches.cl"
#include "structures/map/bulk_subtotals.cl"

/* With a stride of 0 all keys share one amount. */
__kernel void update_keys(cairn_heap heap, __global cairn__map *map,
                          __global const cairn__key *keys, ulong first, ulong count,
                          __global cairn__tally_line *tallies, __global const value *amounts,
                          ulong first_amount, uint stride, uint operation, uint number,
                          uint is_retry) {
    const size_t index = get_global_id(0);
    if (index >= count || !is_due(tallies, index, is_retry)) {
        return;
    }
    const value amount = amounts[first_amount + index * stride];
    const cairn_insert_result result =
        cairn__map_updated(cairn__enter_in_bulk(heap, map, keys[first + index], &amount), operation,
                           number, &amount, sizeof amount);
    if (result == CAIRN_HEAP_FULL) {
        refuse_until_retry(tallies, index);
    } else if (result == CAIRN_INSERTED) {
        count_as(tallies, true);
    }
}
