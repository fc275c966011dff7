/* Large blocks: runs of 2 KiB pages, which may cross superblocks. A run takes the first room at or
 * above the run cursor. */
#ifndef CAIRN__RUNS_CL
#define CAIRN__RUNS_CL

#include "allocator/holes.cl"

/* As CAIRN__SEARCH_PASSES, but fewer: a pass visits every hole that is too short. */
#define CAIRN__RUN_PASSES 2U

CAIRN__INLINE cairn__word cairn__run_length_word(cairn__books books, uint page) {
    return cairn__page_bitmap(books, page / CAIRN__SUPERBLOCK_PAGES) + CAIRN__RUN_LENGTHS +
           page % CAIRN__SUPERBLOCK_PAGES;
}

/* The pages of [page, end) that lie in the same superblock as `page`, as its bitmap has them. */
CAIRN__INLINE uint cairn__piece_bits(uint page, uint end) {
    return cairn__low_mask(end - page) << page % CAIRN__SUPERBLOCK_PAGES;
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
    if (cairn__try_claim(books, superblock, state, CAIRN__PAGE_CLASS, popcount(bits), ~0U).count ==
        0) {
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

/* Takes the pages [first, end), or none. Everyone claims in descending order, so of callers whose
 * runs overlap, the one that is furthest down is not stopped by the others. And a walk that meets
 * a run which is half claimed goes on from its true end. */
CAIRN__INLINE bool cairn__claim_pages(cairn__books books, uint first, uint end) {
    /* Releases the withdrawal of any proof that the caller has seen to cairn__search_for_block, in
     * a caller that finds these superblocks turned to pages. */
    cairn__fence();
    uint taken = end; /* The pages from here up are the caller's. */
    CAIRN__ROLLED
    while (taken > first) {
        const uint page = max(first, (taken - 1) & ~(CAIRN__SUPERBLOCK_PAGES - 1));
        if (!cairn__claim_piece(books, page / CAIRN__SUPERBLOCK_PAGES,
                                cairn__piece_bits(page, end))) {
            break;
        }
        taken = page;
    }
    if (taken > first && taken < end) {
        cairn__release_pages(books, taken, end);
    }
    return taken == first;
}

/* Takes a ticket from the run cursor, and gives the page at which it lies. Callers that arrive
 * together so get adjacent runs without meeting. A lap is a whole number of runs: if they are more
 * than fit, they contest the same runs and strand no pages. */
CAIRN__INLINE uint cairn__take_run_ticket(cairn__books books, uint pages) {
    const uint total = cairn__page_count(books);
    const uint ticket = cairn__fetch_add(cairn__run_cursor(books), pages);
    return ticket <= total - pages ? ticket : ticket % (total - total % pages);
}

/* The first page of a free run, or CAIRN__NOWHERE. The first pass is a guess from the caller's
 * ticket. The second starts at random, to spread a crowd out, unless the caller can make a proof.
 * The others cover the whole heap. */
CAIRN__INLINE uint cairn__choose_run(cairn__books books, uint pages, uint seed) {
    uint first = CAIRN__NOWHERE;
    CAIRN__ROLLED
    for (uint pass = 0; pass < 2 + CAIRN__RUN_PASSES; ++pass) {
        books = cairn__reopen(books);
        uint manner = CAIRN__GUESSING;
        uint from = 0;
        if (pass == 0) {
            from = cairn__take_run_ticket(books, pages);
        } else if (cairn__begin_run_proof(cairn__run_proof(books, CAIRN__ROOT, 0), pages)) {
            manner = CAIRN__EXAMINING;
        } else {
            manner = CAIRN__SEARCHING;
            from = pass == 1 ? cairn__random_leaf(books, seed) * CAIRN__SUPERBLOCK_PAGES : 0;
        }
        const cairn__walk walk = cairn__find_hole(books, pages, from, manner);
        first = walk.longest < pages ? CAIRN__NOWHERE : walk.page - walk.longest;
        if (manner == CAIRN__EXAMINING) {
            cairn__end_run_proof(cairn__run_proof(books, CAIRN__ROOT, 0), pages,
                                 first == CAIRN__NOWHERE ? walk.longest + 1 : 0);
        }
        if (first != CAIRN__NOWHERE || cairn__run_is_ruled_out(books, pages)) {
            break;
        }
    }
    if (first != CAIRN__NOWHERE && cairn__load(cairn__run_cursor(books)) < first + pages) {
        cairn__fetch_max(cairn__run_cursor(books), first + pages);
    }
    return first;
}

CAIRN__INLINE void cairn__set_run_length(cairn__books books, uint first, uint pages) {
    cairn__store(cairn__run_length_word(books, first), pages);
    cairn__fence(); /* Releases the length to cairn__free_run, however the pointer travels. */
}

/* Makes a block of pages that the caller has claimed. */
CAIRN__INLINE cairn_ref cairn__begin_run(cairn__books books, uint first, uint pages) {
    cairn__fetch_add(books.words + CAIRN__LIVE_RUNS_AT, 1);
    cairn__set_run_length(books, first, pages);
    return cairn__slot_ref(first / CAIRN__SUPERBLOCK_PAGES, CAIRN__PAGE_CLASS,
                           first % CAIRN__SUPERBLOCK_PAGES);
}

/* Notes that the pages of a block have been released. */
CAIRN__INLINE void cairn__end_run(cairn__books books, uint first, uint pages) {
    cairn__fetch_sub(books.words + CAIRN__LIVE_RUNS_AT, 1);
    /* A run that is long enough leaves a clearing, wherever it starts. */
    const uint into = min(pages / 2, CAIRN__CLEARING * CAIRN__SUPERBLOCK_PAGES - 1);
    cairn__note_vacancy(books, (first + into) / CAIRN__SUPERBLOCK_PAGES, first);
}

/* A run of `pages` pages, or 0. */
CAIRN__INLINE cairn_ref cairn__allocate_run(cairn__books books, uint pages, uint seed) {
    if (cairn__run_is_ruled_out(books, pages)) {
        return 0;
    }
    uint first;
    /* A turn is repeated only when another caller took some of the pages. */
    do {
        first = cairn__choose_run(cairn__reopen(books), cairn__opaque(pages), seed);
    } while (first != CAIRN__NOWHERE && !cairn__claim_pages(books, first, first + pages));
    if (first == CAIRN__NOWHERE) {
        cairn__store(cairn__run_cursor(books), 0); /* Unused tickets left it anywhere. */
        return 0;
    }
    return cairn__begin_run(books, first, pages);
}

/* Lengthens the caller's run to `pages` pages, which end within the heap, if those are free. */
CAIRN__RARE bool cairn__grow_run(cairn__books books, uint first, uint pages) {
    const uint end = first + cairn__load(cairn__run_length_word(books, first));
    const bool grown = cairn__claim_pages(books, end, first + pages);
    if (grown) {
        cairn__set_run_length(books, first, pages);
    }
    return grown;
}

/* Frees the run that starts at a page; false if none does. */
CAIRN__RARE bool cairn__free_run(cairn__books books, uint first) {
    const uint pages = cairn__exchange(cairn__run_length_word(books, first), 0);
    if (pages == 0) {
        return false;
    }
    cairn__release_pages(books, first, first + pages);
    cairn__end_run(books, first, pages);
    return true;
}

#endif
