/* Walks up the heap to a hole: a free run of pages that is long enough. Pages are numbered through
 * the whole heap. A walk passes over the nodes whose run proofs rule such a hole out. */
#ifndef CAIRN__HOLES_CL
#define CAIRN__HOLES_CL

#include "allocator/probes.cl"
#include "allocator/search.cl"

CAIRN__INLINE uint cairn__page_count(cairn__books books) {
    return books.shape.superblock_count * CAIRN__SUPERBLOCK_PAGES;
}

CAIRN__INLINE cairn__word cairn__page_bitmap(cairn__books books, uint superblock) {
    return cairn__live_bitmap(cairn__reopen(books), superblock, CAIRN__PAGE_CLASS);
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

/* A proof under examination has its top bit set, and so is longer than any request. */
CAIRN__INLINE bool cairn__rules_out(uint proof, uint pages) { return proof != 0 && proof <= pages; }

CAIRN__INLINE bool cairn__run_is_ruled_out(cairn__books books, uint pages) {
    return cairn__rules_out(cairn__load(cairn__run_proof(books, CAIRN__ROOT, 0)), pages) ||
           cairn__is_exhausted(books, CAIRN__ROOT, 0, cairn__one_class(CAIRN__PAGE_CLASS));
}

/* A walk over a whole node can leave a proof in the manner of proofs.cl. The
 * caller marks the run proof, if no other has, and examines the superblocks as it walks. */
CAIRN__INLINE bool cairn__begin_run_proof(cairn__word word, uint pages) {
    const uint proof = cairn__load(word);
    if ((proof & CAIRN__EXAMINING_RUNS) != 0 || cairn__rules_out(proof, pages) ||
        cairn__cas(word, proof, CAIRN__EXAMINING_RUNS | pages) != proof) {
        return false;
    }
    cairn__fence(); /* Releases the mark to cairn__retract_proofs. */
    return true;
}

/* Proves that no free run has `absent` pages, unless that is 0 or a free has cleared the mark. */
CAIRN__INLINE void cairn__end_run_proof(cairn__word word, uint pages, uint absent) {
    if (cairn__cas(word, CAIRN__EXAMINING_RUNS | pages, absent) == CAIRN__EXAMINING_RUNS) {
        cairn__fetch_and(word, 0);
    }
}

/* Where a walk is, and a length that no free run which it has passed exceeds. Once that is as long
 * as the request, it is the length of a free run that ends at `page`. */
typedef struct {
    uint page;
    uint longest;
} cairn__walk;

/* Walks over the free runs that start in a leaf, from `page` up, until one has `pages` pages. */
CAIRN__INLINE cairn__walk cairn__walk_leaf(cairn__books books, uint pages, uint page,
                                           bool examining) {
    const uint leaf = page / CAIRN__LEAF_PAGES;
    uint length = 0; /* of the free run that ends at `page` */
    uint longest = 0;
    bool goes_on = true;
    /* `page` rises on every turn. */
    while (goes_on && page < cairn__page_count(books)) {
        const uint vacant = cairn__vacant_pages(books, page / CAIRN__SUPERBLOCK_PAGES, examining);
        do {
            const uint ahead = vacant >> page % CAIRN__SUPERBLOCK_PAGES;
            const uint unlike = ahead % 2 != 0 ? ~ahead : ahead;
            const uint alike =
                unlike != 0 ? cairn__first_bit(unlike) : cairn__next_piece(page) - page;
            length = ahead % 2 != 0 ? length + alike : 0;
            longest = max(longest, length);
            page += alike;
            goes_on = length < pages && (length != 0 || page / CAIRN__LEAF_PAGES == leaf);
        } while (goes_on && page % CAIRN__SUPERBLOCK_PAGES != 0);
    }
    const cairn__walk walk = {page, longest};
    return walk;
}

/* A superblock with free pages at or above `low`, or the number of superblocks. It takes ever
 * longer strides until it finds one, and then bisects. So it ends near the top of a stretch that is
 * in use, though it may pass over holes in it. */
CAIRN__RARE uint cairn__skip_to_pages(cairn__books books, uint low) {
    uint high = books.shape.superblock_count;
    /* Each turn raises `low` or lowers `high`. */
    CAIRN__ROLLED
    for (uint stride = 0; low < high; stride = min(stride + stride / 2 + 1, high)) {
        const uint place = low + min(stride, (high - low) / 2);
        const bool has_room =
            cairn__has_room(cairn__read_state(books, place, false), CAIRN__PAGE_CLASS);
        low = has_room ? low : place + 1;
        high = has_room ? place : high;
    }
    return high;
}

/* How a walk passes over memory that is in use: by probes, which may miss a hole; by a search,
 * which proves the nodes that no other caller is at; or by a search that also watches all that it
 * reads, for the proof of a node above. */
#define CAIRN__GUESSING 0U
#define CAIRN__SEARCHING 1U
#define CAIRN__EXAMINING 2U

/* Moves a walk past the node at `level` that it is in, if that is proven to have no such hole. */
CAIRN__INLINE bool cairn__pass_node(cairn__books books, uint level, uint pages, uint manner,
                                    cairn__walk *walk) {
    const uint superblock = walk->page / CAIRN__SUPERBLOCK_PAGES;
    const cairn__word word = cairn__run_proof(books, level, superblock);
    const uint proof = manner == CAIRN__EXAMINING ? cairn__fetch_or(word, 0) : cairn__load(word);
    if (cairn__rules_out(proof, pages)) {
        walk->page = cairn__node_end(books, level, superblock) * CAIRN__SUPERBLOCK_PAGES;
        walk->longest = max(walk->longest, proof - 1);
    }
    return cairn__rules_out(proof, pages);
}

/* Begins the proof of the leaf or branch that a walk is in, if it can, and goes back to its start.
 */
CAIRN__INLINE bool cairn__enter_node(cairn__books books, uint level, uint pages, uint manner,
                                     cairn__walk *walk) {
    const uint first = cairn__node_start(level, walk->page / CAIRN__SUPERBLOCK_PAGES);
    const bool proves = manner != CAIRN__GUESSING &&
                        cairn__begin_run_proof(cairn__run_proof(books, level, first), pages);
    walk->page = proves ? first * CAIRN__SUPERBLOCK_PAGES : walk->page;
    return proves;
}

CAIRN__INLINE void cairn__leave_node(cairn__books books, uint level, uint page, uint pages,
                                     uint longest) {
    cairn__end_run_proof(cairn__run_proof(books, level, page / CAIRN__SUPERBLOCK_PAGES), pages,
                         longest < min(pages, CAIRN__LEAF_PAGES) ? longest + 1 : 0);
}

/* Takes a walk to its hole, or to the start of a later leaf, or past the end of the heap. */
CAIRN__INLINE void cairn__search_leaf(cairn__books books, uint pages, uint manner,
                                      cairn__walk *walk) {
    if (manner != CAIRN__EXAMINING && walk->page % CAIRN__LEAF_PAGES == 0) {
        const uint first = walk->page / CAIRN__SUPERBLOCK_PAGES;
        const uint found = cairn__run_is_ruled_out(books, pages) ? books.shape.superblock_count
                           : manner == CAIRN__GUESSING ? cairn__skip_to_pages(books, first)
                                                       : first;
        if (found == books.shape.superblock_count) {
            walk->page = cairn__page_count(books);
            return;
        }
        /* One early. Claims that are about to be undone can make that one look full, and to start
         * above its free pages would strand them. */
        walk->page = (max(found, first + 1) - 1) * CAIRN__SUPERBLOCK_PAGES;
    }
    const bool proves = cairn__enter_node(books, 0, pages, manner, walk);
    const cairn__walk part =
        cairn__walk_leaf(books, pages, walk->page, proves || manner == CAIRN__EXAMINING);
    if (proves) {
        cairn__leave_node(books, 0, walk->page, pages, part.longest);
    }
    const bool goes_on = part.longest < pages && part.page < cairn__page_count(books);
    walk->page = goes_on ? part.page - part.page % CAIRN__LEAF_PAGES : part.page;
    walk->longest = max(walk->longest, part.longest);
}

/* Walks up from `page` to the first hole of `pages` pages. */
CAIRN__INLINE cairn__walk cairn__find_hole(cairn__books books, uint pages, uint page, uint manner) {
    cairn__walk walk = {page, 0};
    /* Each turn ends in a later branch, and each turn of the inner loop in a later leaf. */
    CAIRN__ROLLED
    while (walk.longest < pages && walk.page < cairn__page_count(books)) {
        if (cairn__pass_node(books, 1, pages, manner, &walk)) {
            continue;
        }
        const bool proves = cairn__enter_node(books, 1, pages, manner, &walk);
        const uint end = cairn__node_end(books, 1, walk.page / CAIRN__SUPERBLOCK_PAGES) *
                         CAIRN__SUPERBLOCK_PAGES;
        CAIRN__ROLLED
        while (walk.longest < pages && walk.page < end) {
            books = cairn__reopen(books);
            const uint inner = proves ? CAIRN__EXAMINING : manner;
            if (!cairn__pass_node(books, 0, pages, inner, &walk)) {
                cairn__search_leaf(books, pages, inner, &walk);
            }
        }
        if (proves) {
            cairn__leave_node(books, 1, end - 1, pages, walk.longest);
        }
    }
    return walk;
}

#endif
