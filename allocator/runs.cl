/* Large blocks: runs of 2 KiB pages, which may cross superblocks. Pages are numbered through the
 * whole heap. Runs are placed from the top downwards, away from the small blocks. */
#ifndef CAIRN__RUNS_CL
#define CAIRN__RUNS_CL

#include "allocator/search.cl"
#include "cl/bits.cl"

/* As CAIRN__SEARCH_PASSES, but fewer: a pass visits every hole that is too short. */
#define CAIRN__RUN_PASSES 2U

CAIRN__INLINE uint cairn__page_count(cairn__books books) {
    return books.shape.superblock_count * CAIRN__SUPERBLOCK_PAGES;
}

CAIRN__INLINE cairn__word cairn__page_bitmap(cairn__books books, uint superblock) {
    return cairn__live_bitmap(cairn__reopen(books), superblock, CAIRN__PAGE_CLASS);
}

CAIRN__INLINE cairn__word cairn__run_length_word(cairn__books books, uint page) {
    return cairn__page_bitmap(books, page / CAIRN__SUPERBLOCK_PAGES) + CAIRN__RUN_LENGTHS +
           page % CAIRN__SUPERBLOCK_PAGES;
}

/* The pages of [page, end) that lie in the same superblock as `page`, as its bitmap has them. */
CAIRN__INLINE uint cairn__piece_bits(uint page, uint end) {
    return cairn__low_mask(end - page) << page % CAIRN__SUPERBLOCK_PAGES;
}

CAIRN__INLINE uint cairn__next_piece(uint page) {
    return (page | (CAIRN__SUPERBLOCK_PAGES - 1)) + 1;
}

CAIRN__INLINE uint cairn__vacant_pages(cairn__books books, uint superblock, bool examining) {
    const uint state = cairn__read_state(books, superblock, examining);
    if (cairn__state_claims(state) == 0) {
        return ~0U;
    }
    return cairn__state_class(state) == CAIRN__PAGE_CLASS
               ? ~cairn__load(cairn__page_bitmap(books, superblock))
               : 0;
}

/* The end of the highest free run of `pages` pages that ends at or below page `end`, or 0. */
CAIRN__RARE uint cairn__find_run(cairn__books books, uint pages, uint end, bool examining) {
    uint length = 0; /* of the free run that starts at `end` */
    bool blocked = true;
    /* `end` falls on every turn. */
    while (length < pages) {
        if (blocked && end % CAIRN__SUPERBLOCK_PAGES == 0) {
            /* Resumes one superblock early. Claims that are about to be undone can make that one
             * look full, and to start below its free pages would strand them. */
            const uint found = cairn__seek(books, cairn__one_class(CAIRN__PAGE_CLASS),
                                           end / CAIRN__SUPERBLOCK_PAGES, examining);
            end = found != 0 ? min(end, (found + 1) * CAIRN__SUPERBLOCK_PAGES) : 0;
        }
        if (end == 0) {
            break;
        }
        const uint below = (end - 1) % CAIRN__SUPERBLOCK_PAGES + 1;
        const uint vacant =
            cairn__vacant_pages(books, (end - 1) / CAIRN__SUPERBLOCK_PAGES, examining)
            << (CAIRN__SUPERBLOCK_PAGES - below);
        const uint free_ahead = clz(~vacant);
        blocked = free_ahead == 0;
        length = blocked ? 0 : length + free_ahead;
        end -= blocked ? min(below, clz(vacant)) : free_ahead;
    }
    return length < pages ? 0 : end + length;
}

CAIRN__INLINE bool cairn__run_is_ruled_out(cairn__books books, uint pages) {
    /* A proof under examination has its top bit set, and so is longer than any request. */
    const uint proof = cairn__load(books.words + CAIRN__RUN_PROOF_AT);
    return (proof != 0 && proof <= pages) ||
           cairn__is_exhausted(books, CAIRN__ROOT, 0, cairn__one_class(CAIRN__PAGE_CLASS), false);
}

/* Tries to prove that no run of `pages` pages is free, in the manner of proofs.cl. */
CAIRN__INLINE void cairn__rule_out_run(cairn__books books, uint pages) {
    const cairn__word word = books.words + CAIRN__RUN_PROOF_AT;
    const uint proof = cairn__load(word);
    if ((proof & CAIRN__EXAMINING_RUNS) != 0 || (proof != 0 && proof <= pages) ||
        cairn__cas(word, proof, CAIRN__EXAMINING_RUNS | pages) != proof) {
        return;
    }
    cairn__fence(); /* Releases the mark to cairn__retract_proofs. */
    const bool found = cairn__find_run(books, pages, cairn__page_count(books), true) != 0;
    cairn__fetch_and(word, found ? 0 : ~CAIRN__EXAMINING_RUNS);
}

/* Gives back the pages [first, end). */
CAIRN__INLINE void cairn__release_pages(cairn__books books, uint first, uint end) {
    cairn__fence(); /* Releases the block and its length word to cairn__claim_piece. */
    CAIRN__ROLLED
    for (uint page = first; page < end; page = cairn__next_piece(page)) {
        cairn__fetch_and(cairn__page_bitmap(books, page / CAIRN__SUPERBLOCK_PAGES),
                         ~cairn__piece_bits(page, end));
    }
    cairn__fence(); /* An examiner that sees the claims drop must see the pages free. */
    CAIRN__ROLLED
    for (uint page = first; page < end; page = cairn__next_piece(page)) {
        cairn__drop_claims(books, page / CAIRN__SUPERBLOCK_PAGES,
                           popcount(cairn__piece_bits(page, end)));
    }
}

/* Takes the given pages of one superblock: all of them, or none. */
CAIRN__INLINE bool cairn__claim_piece(cairn__books books, uint superblock, uint bits) {
    const uint state = cairn__read_state(books, superblock, false);
    if (cairn__state_claims(state) != 0 && cairn__state_class(state) != CAIRN__PAGE_CLASS) {
        return false;
    }
    /* No capacity applies: the bitmap alone decides who gets a page. */
    if (cairn__try_claim(books, superblock, state, CAIRN__PAGE_CLASS, 1, popcount(bits), ~0U)
            .count == 0) {
        return false;
    }
    uint expected = 0;
    /* Retries only when another caller took or freed other pages of this superblock. */
    for (uint seen; (expected & bits) == 0; expected = seen) {
        seen = cairn__cas_acquire(cairn__page_bitmap(books, superblock), expected, expected | bits);
        if (seen == expected) {
            break;
        }
    }
    if ((expected & bits) != 0) {
        cairn__drop_claims(books, superblock, popcount(bits));
    }
    return (expected & bits) == 0;
}

/* Takes the pages [first, end), or none. Everyone claims in ascending order, so of callers whose
 * runs overlap, the one that is furthest up is not stopped by the others. */
CAIRN__INLINE bool cairn__claim_pages(cairn__books books, uint first, uint end) {
    uint page = first;
    CAIRN__ROLLED
    while (page < end && cairn__claim_piece(books, page / CAIRN__SUPERBLOCK_PAGES,
                                            cairn__piece_bits(page, end))) {
        page = cairn__next_piece(page);
    }
    if (page < end) {
        cairn__release_pages(books, first, page);
    }
    return page >= end;
}

/* The end of a free run, or 0. The cursor counts pages from the top, and each caller starts at its
 * own ticket, so callers that arrive together get adjacent runs without meeting. A lap is a whole
 * number of runs: if they are more than fit, they contest the same runs and strand no pages. */
CAIRN__INLINE uint cairn__choose_run(cairn__books books, uint pages) {
    const cairn__word cursor = books.words + CAIRN__RUN_CURSOR_AT;
    const uint total = cairn__page_count(books);
    const uint lap = total - total % pages;
    uint ticket = cairn__fetch_add(cursor, pages);
    if (ticket >= lap && ticket % lap < pages &&
        cairn__cas(cursor, ticket + pages, pages) == ticket + pages) {
        ticket = 0; /* Nobody came after, so the new lap can start at the very top. */
    }
    const uint start = total - ticket % lap;
    uint end = 0;
    /* From the ticket down, and then from the top. */
    CAIRN__ROLLED
    for (uint from = start;; from = total) {
        end = cairn__find_run(books, pages, from, false);
        if (end != 0 || from == total || cairn__run_is_ruled_out(books, pages)) {
            break;
        }
    }
    if (end != 0 && end != start) {
        cairn__fetch_max(cursor, ticket + start - end + (end > start ? lap : 0) + pages);
    }
    return end;
}

/* A run of `pages` pages, or 0. */
CAIRN__INLINE cairn_ref cairn__allocate_run(cairn__books books, uint pages) {
    if (cairn__run_is_ruled_out(books, pages)) {
        return 0;
    }
    cairn__fetch_add(books.words + CAIRN__LIVE_RUNS_AT, 1);
    uint passes = 0;
    uint end;
    /* A turn that is not counted as a pass lost its pages to another caller. */
    do {
        end = cairn__choose_run(cairn__reopen(books), cairn__opaque(pages));
        if (end == 0) {
            cairn__rule_out_run(books, pages);
            ++passes;
        } else if (!cairn__claim_pages(books, end - pages, end)) {
            end = 0;
        }
    } while (end == 0 && passes < CAIRN__RUN_PASSES && !cairn__run_is_ruled_out(books, pages));
    if (end == 0) {
        cairn__fetch_sub(books.words + CAIRN__LIVE_RUNS_AT, 1);
        cairn__store(books.words + CAIRN__RUN_CURSOR_AT, 0); /* Unused tickets left it anywhere. */
        return 0;
    }
    const uint first = end - pages;
    cairn__store(cairn__run_length_word(books, first), pages);
    cairn__fence(); /* Releases the length to cairn__free_run, however the pointer travels. */
    return cairn__slot_ref(first / CAIRN__SUPERBLOCK_PAGES, CAIRN__PAGE_CLASS,
                           first % CAIRN__SUPERBLOCK_PAGES);
}

/* Frees the run that starts at a page; false if none does. */
CAIRN__RARE bool cairn__free_run(cairn__books books, uint first) {
    const uint pages = cairn__exchange(cairn__run_length_word(books, first), 0);
    if (pages == 0) {
        return false;
    }
    cairn__release_pages(books, first, first + pages);
    if (cairn__fetch_sub(books.words + CAIRN__LIVE_RUNS_AT, 1) == 1) {
        cairn__store(books.words + CAIRN__RUN_CURSOR_AT, 0); /* As in a new heap. */
    }
    return true;
}

#endif
