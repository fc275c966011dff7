/* Many maps of lists, which all work-groups fill at once. Only the host reads and frees them. */
#include "cairn.cl"

CAIRN_LIST(members, uint)
CAIRN_MAP(groups, uint, members)

__kernel void join_groups(cairn_heap heap, __global groups *maps, uint count) {
    const uint id = (uint)get_global_id(0);
    const members empty = {0};
    __global members *group = groups_insert_or_get(heap, maps + id / 8 % count, id % 5, empty);
    if (group) {
        members_push_front(heap, group, id);
    }
}
