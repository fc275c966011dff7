/* What the kernels that list a level of a trie have in common. levels.hpp has the host's side.
 *
 * Such a kernel gets the refs of one level's nodes, or null for the root. If it `checks`, it checks
 * their children before it reads them. It lists those that have children in turn; with a null list
 * it only counts them. */
#ifndef CAIRN__BULK_LEVELS_CL
#define CAIRN__BULK_LEVELS_CL

#include "structures/common/bulk_entries.cl"
#include "structures/common/bulk_links.cl"

/* Adds each lane's amount to a counter, and returns the count before the lane's share. */
uint add_together(__global uint *counter, uint amount) {
    const cairn__peers peers = cairn__find_peers((size_t)counter);
    const cairn__peer_sums sums = cairn__sum_peers(peers, amount);
    const bool adds = peers.rank == 0 && sums.total != 0;
    return cairn__from_leader(peers, adds ? cairn__fetch_add(counter, (uint)sums.total) : 0) +
           (uint)sums.before;
}

/* Whether a chain is made of live blocks of `node_bytes`, and ends. The word at `next_offset` of
 * each is the next. */
bool is_sound_chain(cairn_heap heap, cairn_ref node, uint node_bytes, uint next_offset) {
    for (trail walked = {0, 0}; node;) {
        if (comes_round(&walked, node) || !holds(heap, node, node_bytes)) {
            return false;
        }
        node = ((__global const cairn_ref *)cairn_ptr(heap, node))[next_offset / 4];
    }
    return true;
}

#endif
