// The invariants of allocator/layout.h, under the names that they have there.
#include "host/src/heap/bookkeeping.hpp"

#include <cairn/error.hpp>

#include <algorithm>
#include <bitset>
#include <string>

namespace cairn::detail {
namespace {

void require(bool holds, const char *invariant) {
    if (!holds) {
        throw corrupt_heap(std::string("the heap is corrupt: ") + invariant);
    }
}

void require(bool holds, const char *invariant, unsigned superblock) {
    if (!holds) {
        require(false, (invariant + (" in superblock " + std::to_string(superblock))).c_str());
    }
}

/// The bits of a bitmap word that stand for the first `slots` slots.
std::uint32_t slot_mask(unsigned slots, unsigned word) {
    const unsigned inside = std::min(32U, slots - std::min(slots, word * 32));
    return static_cast<std::uint32_t>((std::uint64_t{1} << inside) - 1);
}

void verify_superblock(const bookkeeping &books, unsigned superblock) {
    const std::uint32_t state = books.state(superblock);
    const unsigned size_class = cairn__state_class(state);
    require(size_class <= CAIRN__PAGE_CLASS, "S3: no such class", superblock);
    const std::uint32_t *live = books.live_bitmap(superblock);
    const std::uint32_t *retired = books.retired_bitmap(superblock);
    const unsigned slots = cairn__class_slots(size_class);
    const unsigned live_words = cairn__live_bitmap_words(size_class);
    const unsigned unlike = live_words == CAIRN__BITMAP_WORDS ? CAIRN__FIRST_SHORT_CLASS : 0;
    const std::uint32_t *unused =
        &books.words[cairn__live_bitmap_at(books.shape, superblock, unlike)];
    require(*std::max_element(unused, unused + cairn__live_bitmap_words(unlike)) == 0,
            "S3: a slot of another class is live", superblock);
    std::size_t live_slots = 0;
    for (unsigned word = 0; word < CAIRN__BITMAP_WORDS; ++word) {
        const bool is_length = size_class == CAIRN__PAGE_CLASS && word >= CAIRN__RUN_LENGTHS &&
                               word < CAIRN__RUN_LENGTHS + CAIRN__SUPERBLOCK_PAGES;
        const std::uint32_t bits = is_length || word >= live_words ? 0 : live[word];
        if ((bits | retired[word]) == 0) {
            continue;
        }
        require((bits & ~slot_mask(slots, word)) == 0, "S3: a slot past the last is live",
                superblock);
        require((retired[word] & ~bits) == 0, "S3: a free slot is retired", superblock);
        require(retired[word] == 0 || (state & CAIRN__RETIRING) != 0,
                "S4: a retired block is not announced", superblock);
        live_slots += std::bitset<32>(bits).count();
    }
    require(live_slots == cairn__state_claims(state), "S1: claims differ from live slots",
            superblock);
}

void verify_runs(const bookkeeping &books) {
    std::uint32_t runs = 0;
    std::uint32_t pages_left = 0; // of the run being walked
    for (unsigned superblock = 0; superblock < books.shape.superblock_count; ++superblock) {
        const std::uint32_t state = books.state(superblock);
        const bool paged = cairn__state_class(state) == CAIRN__PAGE_CLASS;
        const std::uint32_t *live = books.live_bitmap(superblock);
        for (unsigned page = 0; page < CAIRN__SUPERBLOCK_PAGES; ++page) {
            const bool in_use = paged && (live[0] >> page & 1) != 0;
            if (paged && live[CAIRN__RUN_LENGTHS + page] != 0) {
                require(pages_left == 0, "S5: runs overlap", superblock);
                pages_left = live[CAIRN__RUN_LENGTHS + page];
                ++runs;
            } else if (paged) {
                require((books.retired_bitmap(superblock)[0] >> page & 1) == 0,
                        "S3: a page that starts no run is retired", superblock);
            }
            require(in_use == (pages_left != 0), "S5: runs differ from pages in use", superblock);
            pages_left -= in_use ? 1 : 0;
        }
    }
    require(pages_left == 0, "S5: a run passes the end of the heap");
    require(runs == books.words[CAIRN__LIVE_RUNS_AT], "R1: the count of runs is wrong");
}

/// Walks down the pages, so that it knows the length of the free run that starts at each.
void verify_run_proofs(const bookkeeping &books) {
    std::uint32_t gap = 0;
    for (unsigned superblock = books.shape.superblock_count; superblock-- > 0;) {
        const std::uint32_t state = books.state(superblock);
        const std::uint32_t in_use = cairn__state_claims(state) == 0 ? 0
                                     : cairn__state_class(state) == CAIRN__PAGE_CLASS
                                         ? books.live_bitmap(superblock)[0]
                                         : ~0U;
        std::uint32_t longest = 0;
        for (unsigned page = CAIRN__SUPERBLOCK_PAGES; page-- > 0;) {
            gap = (in_use >> page & 1) == 0 ? gap + 1 : 0;
            longest = std::max(longest, gap);
        }
        for (unsigned level = 0; level < CAIRN__PROOF_LEVELS; ++level) {
            const std::uint32_t proof =
                books.words[cairn__run_proof_at(books.shape, level, superblock)];
            require((proof & CAIRN__EXAMINING_RUNS) == 0, "P2: a run proof is unfinished");
            require(proof == 0 || longest < proof, "P3: a free run is proven absent", superblock);
        }
    }
}

void verify_proofs(const bookkeeping &books, unsigned superblock) {
    const std::uint32_t state = books.state(superblock);
    const unsigned slots = cairn__class_slots(cairn__state_class(state));
    for (unsigned level = 0; level < CAIRN__PROOF_LEVELS; ++level) {
        for (unsigned bank = 0; bank < CAIRN__BANKS; ++bank) {
            const std::uint32_t proof =
                books.words[cairn__proofs_at(books.shape, level, superblock) + bank];
            require(proof == cairn__proven_absent(proof), "P2: a proof is unfinished", superblock);
            require((proof & cairn__state_offers(state, slots, bank)) == 0,
                    "P1: free memory is proven absent", superblock);
            require(proof == 0 || (state & CAIRN__WATCHED) != 0, "P1: a proof has no watch",
                    superblock);
        }
    }
}

void verify_hints(const bookkeeping &books) {
    require(books.words[CAIRN__REACH_AT] >> CAIRN__REACH_SHIFT <= books.shape.superblock_count,
            "H2: the reach passes the end of the heap");
    for (unsigned shard = 0; shard < books.shape.shard_count; ++shard) {
        const std::uint32_t *words =
            &books.words[cairn__shards_at(books.shape) + shard * CAIRN__SHARD_WORDS];
        std::uint32_t highest = 0;
        for (unsigned word = CAIRN__MEMOS_AT; word < CAIRN__SHARD_WORDS; ++word) {
            highest = std::max(highest, words[word] & CAIRN__MEMO_MASK);
        }
        require(highest <= books.shape.superblock_count, "H1: a memo names no superblock");
    }
}

} // namespace

void verify(const bookkeeping &books) {
    for (unsigned superblock = 0; superblock < books.shape.superblock_count; ++superblock) {
        verify_superblock(books, superblock);
        verify_proofs(books, superblock);
    }
    verify_runs(books);
    verify_run_proofs(books);
    verify_hints(books);
}

} // namespace cairn::detail
