/* Large blocks: runs of 2 KiB pages, which may cross superblocks. Pages are numbered through the
 * whole heap. A run takes the first room at or above the run cursor. */
#ifndef CAIRN__RUNS_CL
#define CAIRN__RUNS_CL

#include "allocator/probes.cl"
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
    /* An examiner can pass over one that looks full: the undo that makes room retracts. */
    return cairn__state_class(state) == CAIRN__PAGE_CLASS &&
                   (!examining || cairn__state_claims(state) < CAIRN__SUPERBLOCK_PAGES)
               ? ~cairn__load(cairn__page_bitmap(books, superblock))
               : 0;
}

CAIRN__INLINE bool cairn__run_is_ruled_out(cairn__books books, uint pages) {
    /* A proof under examination has its top bit set, and so is longer than any request. */
    const uint proof = cairn__load(books.words + CAIRN__RUN_PROOF_AT);
    return (proof != 0 && proof <= pages) ||
           cairn__is_exhausted(books, CAIRN__ROOT, 0, cairn__one_class(CAIRN__PAGE_CLASS), false);
}

/* How a walk passes over memory that is in use: by probes, which may miss a hole; by a search; or
 * by a search that watches what it reads, for a proof. */
enum { CAIRN__GUESSING, CAIRN__SEARCHING, CAIRN__EXAMINING };

/* The superblock at which a walk that has come to the start of a leaf goes on. */
CAIRN__INLINE uint cairn__resume_walk(cairn__books books, uint pages, uint superblock,
                                      uint manner) {
    if (manner != CAIRN__EXAMINING && cairn__run_is_ruled_out(books, pages)) {
        return CAIRN__NOWHERE;
    }
    const uint found = manner == CAIRN__GUESSING
                           ? cairn__skip_to_pages(books, superblock)
                           : cairn__seek(books, cairn__one_class(CAIRN__PAGE_CLASS), superblock,
                                         manner == CAIRN__EXAMINING);
    /* One early. Claims that are about to be undone can make that one look full, and to start above
     * its free pages would strand them. */
    return max(found, superblock + 1) - 1;
}

/* Walks up from `page`, and gives the first page of the first free run of `pages` pages. If there
 * is none it gives CAIRN__NOWHERE, and the length of the longest that it saw in `*longest`. */
CAIRN__INLINE uint cairn__find_run(cairn__books books, uint pages, uint page, uint manner,
                                   uint *longest) {
    uint length = 0; /* of the free run that ends at `page` */
    /* `page` rises on every turn. */
    while (length < pages && page < cairn__page_count(books)) {
        if (length == 0 && page % (CAIRN__SUPERBLOCK_PAGES << cairn__node_shift(0)) == 0) {
            const uint next =
                cairn__resume_walk(books, pages, page / CAIRN__SUPERBLOCK_PAGES, manner);
            if (next >= books.shape.superblock_count) {
                break;
            }
            page = next * CAIRN__SUPERBLOCK_PAGES;
        }
        const uint vacant =
            cairn__vacant_pages(books, page / CAIRN__SUPERBLOCK_PAGES, manner == CAIRN__EXAMINING);
        do {
            const uint ahead = vacant >> page % CAIRN__SUPERBLOCK_PAGES;
            const uint unlike = ahead % 2 != 0 ? ~ahead : ahead;
            const uint alike =
                unlike != 0 ? cairn__first_bit(unlike) : cairn__next_piece(page) - page;
            length = ahead % 2 != 0 ? length + alike : 0;
            *longest = max(*longest, length);
            page += alike;
        } while (length < pages && page % CAIRN__SUPERBLOCK_PAGES != 0);
    }
    return length < pages ? CAIRN__NOWHERE : page - length;
}

/* A walk over the whole heap can leave a proof, in the manner of proofs.cl. The caller marks the
 * run proof, if no other has, and examines the heap as it walks. */
CAIRN__INLINE bool cairn__begin_run_proof(cairn__books books, uint pages) {
    const cairn__word word = books.words + CAIRN__RUN_PROOF_AT;
    const uint proof = cairn__load(word);
    if ((proof & CAIRN__EXAMINING_RUNS) != 0 || (proof != 0 && proof <= pages) ||
        cairn__cas(word, proof, CAIRN__EXAMINING_RUNS | pages) != proof) {
        return false;
    }
    cairn__fence(); /* Releases the mark to cairn__retract_proofs. */
    return true;
}

/* Proves that no free run has `absent` pages, unless that is 0 or a free has cleared the mark. */
CAIRN__INLINE void cairn__end_run_proof(cairn__books books, uint pages, uint absent) {
    const cairn__word word = books.words + CAIRN__RUN_PROOF_AT;
    if (cairn__cas(word, CAIRN__EXAMINING_RUNS | pages, absent) == CAIRN__EXAMINING_RUNS) {
        cairn__fetch_and(word, 0);
    }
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
        } else if (cairn__begin_run_proof(books, pages)) {
            manner = CAIRN__EXAMINING;
        } else {
            manner = CAIRN__SEARCHING;
            from = pass == 1 ? cairn__random_leaf(books, seed) * CAIRN__SUPERBLOCK_PAGES : 0;
        }
        uint longest = 0;
        first = cairn__find_run(books, pages, from, manner, &longest);
        if (manner == CAIRN__EXAMINING) {
            cairn__end_run_proof(books, pages, first == CAIRN__NOWHERE ? longest + 1 : 0);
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
