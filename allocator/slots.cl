/* Small blocks: slots of a superblock, handed out to lane groups through its live bitmap. A caller
 * owns exactly the bits that its own atomic operation changed. */
#ifndef CAIRN__SLOTS_CL
#define CAIRN__SLOTS_CL

#include "allocator/placement.cl"
#include "allocator/search.cl"

/* A prime above the number of words in a bitmap, so that steps of it visit every batch. */
#define CAIRN__WORD_STEP 1009U

/* Wins one slot for a caller that has a claim, looking near slot `start`. The seed keeps callers
 * that meet on a word from meeting again. The OR acquires from cairn__free_slot. */
CAIRN__INLINE uint cairn__find_slot(cairn__word bitmap, uint slot_count, uint start, uint seed) {
    const uint last = (slot_count - 1) / 32;
    uint batch = start / (32 * CAIRN__BATCH);
    /* The claim keeps a slot free. A turn loses it only to a caller that got one. */
    CAIRN__ROLLED
    for (;;) {
        uint vacant = 0;
        uint index = 0;
#pragma unroll
        for (uint i = 0; i < CAIRN__BATCH; ++i) {
            const uint word = min(batch * CAIRN__BATCH + (start / 32 + i) % CAIRN__BATCH, last);
            const uint bits = ~cairn__load(bitmap + word) & cairn__low_mask(slot_count - word * 32);
            index = vacant == 0 ? word : index;
            vacant = vacant == 0 ? bits : vacant;
        }
        if (vacant == 0) {
            batch = (batch + CAIRN__WORD_STEP) % (last / CAIRN__BATCH + 1);
            continue;
        }
        /* Callers that start side by side try different slots. */
        CAIRN__ROLLED
        for (uint skipped = start % 32 % popcount(vacant); skipped != 0; --skipped) {
            vacant &= vacant - 1;
        }
        const uint bit = cairn__first_bit(vacant);
        if ((cairn__fetch_or_acquire(bitmap + index, 1U << bit) >> bit & 1) == 0) {
            return index * 32 + bit;
        }
        start = cairn__scatter(start + seed) >> 16;
    }
}

/* A slot of the class, or 0 if placement finds no room.
 * Callers: any lanes. */
CAIRN__INLINE cairn_ref cairn__allocate_slot(cairn__books books, uint size_class) {
    const cairn__lanes active = cairn__active_lanes();
    /* Lanes that would need more than one superblock fall into parts, with a leader each. */
    const uint part =
        cairn__lane_id() * cairn__slot_granules(size_class) / CAIRN__SUPERBLOCK_GRANULES;
    const cairn__lanes peers = cairn__match(active, (size_t)books.words + (part * 64 + size_class));
    const cairn__share share = cairn__place(books, size_class, active, peers);
    const uint superblock = share.place / CAIRN__SUPERBLOCK_GRANULES;
    const cairn__word bitmap = cairn__live_bitmap(books, superblock, size_class);
    uint slot = share.place % CAIRN__SUPERBLOCK_GRANULES;

    /* The first lane of a claim in each word of the bitmap tries the slots of all who are in it.
     * The OR acquires from cairn__free_slot. */
    const bool is_head = share.is_first || slot % 32 == 0;
    const cairn__lanes heads = cairn__ballot(active, is_head) & peers & cairn__lanes_through();
    uint taken = 0;
    if (is_head && share.rest != 0) {
        taken =
            cairn__fetch_or_acquire(bitmap + slot / 32, cairn__low_mask(share.rest) << slot % 32);
    }
    cairn__sync_lanes(active); /* Passes on what the leaders and the heads acquired. */
    taken = cairn__shuffle(active, taken, cairn__last_lane(heads));
    if (share.rest != 0 && (taken >> slot % 32 & 1) != 0) {
        const uint slot_count = cairn__slot_counts[size_class];
        const uint own = cairn__scatter(cairn__group_index()) + share.place;
        /* The lanes of a claim start in one word, each at its own bit, and so may stay together. */
        const uint word = mul_hi(cairn__scatter(own + share.rest), slot_count) / 32;
        slot = cairn__find_slot(bitmap, slot_count, word * 32 + slot % 32, cairn__scatter(own));
    }
    cairn__sync_lanes(active); /* Lanes that had to look further are back in step. */
    return share.rest != 0
               ? cairn__slot_ref(superblock, 0, 0) + slot * cairn__slot_granules(size_class)
               : 0;
}

/* A slot of the class or a larger one from anywhere in the heap, or 0. `alignment` divides the
 * class's size. */
CAIRN__INLINE cairn_ref cairn__search_for_slot(cairn__books books, uint size_class, uint alignment,
                                               uint seed) {
    const cairn__claim claim = cairn__claim_anywhere(books, size_class, alignment, seed);
    if (claim.count == 0) {
        return 0;
    }
    cairn__share_find(books, seed % CAIRN__MOST_SHARDS, claim.size_class, claim.superblock);
    const uint slot =
        cairn__find_slot(cairn__live_bitmap(books, claim.superblock, claim.size_class),
                         cairn__slot_counts[claim.size_class], claim.ahead, seed);
    return cairn__slot_ref(claim.superblock, claim.size_class, slot);
}

/* Drops the claims of slots whose bits have been cleared. */
CAIRN__INLINE void cairn__drop_freed(cairn__books books, uint superblock, uint freed) {
    if (freed != 0 && cairn__drop_claims(books, superblock, freed) == 0) {
        cairn__note_vacancy(books, superblock, superblock * CAIRN__SUPERBLOCK_PAGES);
    }
}

/* Frees slots in one word of a live bitmap, and says how many of them were live. No fence lies
 * between the two steps: a bit whose clearing is seen late is only passed over. */
CAIRN__INLINE uint cairn__free_slot_bits(cairn__books books, uint superblock, cairn__word word,
                                         uint bits) {
    const uint freed = popcount(cairn__fetch_and(word, ~bits) & bits);
    cairn__drop_freed(books, superblock, freed);
    return freed;
}

/* Frees a slot. One that is free already, or that another lane frees too, is an invalid free.
 * Callers: any lanes. */
CAIRN__INLINE void cairn__free_slot(cairn__books books, uint superblock, uint size_class,
                                    uint slot) {
    const cairn__word word = cairn__live_bitmap(books, superblock, size_class) + slot / 32;
    cairn__prefetch(word); /* It arrives while the fence waits. */
    const cairn__lanes active = cairn__active_lanes();
    /* Releases every lane's use of its block to the slot's next owner. */
    cairn__sync_lanes(active);
    cairn__fence();
    const cairn__lanes peers = cairn__match(active, (size_t)word);
    /* Blocks that were allocated together are mostly freed together. */
    const uint start = slot % 32 - cairn__lane_rank(peers);
    const bool is_in_line = cairn__shuffle(active, start, cairn__first_lane(peers)) == start;
    const uint bits = cairn__ballot(active, !is_in_line) == 0
                          ? cairn__low_mask(cairn__lane_count(peers)) << start % 32
                          : cairn__gather_bits(active, peers, 1U << slot % 32);
    if ((peers & cairn__lanes_below()) == 0) {
        const uint invalid =
            cairn__lane_count(peers) - cairn__free_slot_bits(books, superblock, word, bits);
        if (invalid != 0) {
            cairn__count_events(books, CAIRN__INVALID_FREES, invalid);
        }
    }
    cairn__sync_lanes(active); /* No lane's next call may run ahead of its leader's free. */
}

#endif
