/* The exhaustive search, which has the last word before a null. It misses no superblock that had
 * room throughout, and leaves proofs behind so that the next search is short. */
#ifndef CAIRN__SEARCH_CL
#define CAIRN__SEARCH_CL

#include "allocator/failures.cl"
#include "allocator/superblock.cl"
#include "cl/bits.cl"

/* Memory can come free behind a search while the memory ahead is taken. So a search for the
 * caller's own class that ends with no proof starts again, but only so often: it must not depend on
 * others falling quiet. */
#define CAIRN__SEARCH_PASSES 16U

CAIRN__INLINE uint cairn__node_start(uint level, uint superblock) {
    return superblock & ~0U << cairn__node_shift(level);
}

CAIRN__INLINE uint cairn__node_end(cairn__books books, uint level, uint superblock) {
    return min(cairn__node_start(level, superblock) + (1U << cairn__node_shift(level)),
               books.shape.superblock_count);
}

/* The lowest superblock from `from` to the end of its leaf that offers one of the classes, or
 * CAIRN__NOWHERE. */
CAIRN__INLINE uint cairn__seek_in_leaf(cairn__books books, cairn__classes classes, uint from) {
    uint found = CAIRN__NOWHERE;
    CAIRN__ROLLED
    for (uint batch = from - from % CAIRN__BATCH;
         found == CAIRN__NOWHERE && batch < cairn__node_end(books, 0, from);
         batch += CAIRN__BATCH) {
        uint states[CAIRN__BATCH];
#pragma unroll
        for (uint i = 0; i < CAIRN__BATCH; ++i) {
            states[i] = cairn__read_in_leaf(cairn__state_word(books, batch), i);
        }
#pragma unroll
        for (uint i = CAIRN__BATCH; i-- > 0;) {
            const bool offers = (cairn__offers(states[i], classes.bank) & classes.mask) != 0;
            found = offers && batch + i >= from ? batch + i : found;
        }
    }
    return found < books.shape.superblock_count ? found : CAIRN__NOWHERE;
}

/* The same to the end of the heap. It passes over the nodes that have a proof, and tries to prove
 * each other node as it leaves it. */
CAIRN__INLINE uint cairn__seek(cairn__books books, cairn__classes classes, uint from) {
    uint found = CAIRN__NOWHERE;
    uint level = 1;
    bool is_leaving = false;
    /* A turn enters or leaves the node at `level` that holds `from`. It goes down, up, or on to the
     * next node. */
    CAIRN__ROLLED
    while (found == CAIRN__NOWHERE && level <= CAIRN__ROOT) {
        books = cairn__reopen(books);
        if (!is_leaving && !cairn__is_exhausted(books, level, from, classes)) {
            if (level != 0) {
                level = 0;
                continue;
            }
            found = cairn__seek_in_leaf(books, classes, from);
            /* A leaf that was entered halfway most likely has room further down. */
            is_leaving = cairn__node_start(0, from) == from;
        }
        if (is_leaving && found == CAIRN__NOWHERE) {
            cairn__prove_exhausted(books, level, cairn__node_start(level, from), classes);
        }
        const uint end = cairn__node_end(books, level, from);
        is_leaving = end == cairn__node_end(books, level + 1, from);
        level += is_leaving ? 1 : 0;
        from = is_leaving ? from : end;
    }
    return found;
}

/* The first superblock of a leaf that is drawn by the seed. */
CAIRN__INLINE uint cairn__random_leaf(cairn__books books, uint seed) {
    return cairn__node_start(
        0, mul_hi(cairn__scatter(cairn__opaque(seed)), books.shape.superblock_count));
}

/* The classes of a bank, from `size_class` up, whose slots have the alignment. */
CAIRN__INLINE cairn__classes cairn__fitting_classes(uint bank, uint size_class, uint alignment) {
    cairn__classes classes = {bank, 0};
    const uint first = bank * CAIRN__BANK_CLASSES;
    const uint end = min(first + CAIRN__BANK_CLASSES, CAIRN__SLOT_CLASSES);
    CAIRN__ROLLED
    for (uint other = max(first, size_class); other < end; ++other) {
        if ((cairn__class_granules(other) * CAIRN__GRANULE_BYTES & (alignment - 1)) == 0) {
            classes.mask |= 1U << (other - first);
        }
    }
    return classes;
}

/* Claims one slot anywhere: of the class if possible, or else of a larger one, bank by bank. An
 * empty superblock is opened for the class itself. */
CAIRN__INLINE cairn__claim cairn__claim_anywhere(cairn__books books, uint size_class,
                                                 uint alignment, uint seed) {
    cairn__classes classes = cairn__one_class(size_class);
    uint passes = CAIRN__SEARCH_PASSES + 1;
    uint next_bank = classes.bank;
    /* The first pass starts at a random leaf, to spread the callers. */
    uint from = cairn__random_leaf(books, seed);
    cairn__claim claim = cairn__no_claim();
    /* A turn that ends no pass, and no bank, found room and lost it to another caller. */
    CAIRN__ROLLED
    while (claim.count == 0) {
        books = cairn__reopen(books);
        size_class = cairn__opaque(size_class);
        claim = cairn__no_claim(); /* So that the last one holds no registers meanwhile. */
        if (passes == 0 || cairn__is_exhausted(books, CAIRN__ROOT, 0, classes)) {
            if (next_bank == CAIRN__BANKS) {
                break;
            }
            classes = cairn__fitting_classes(next_bank++, size_class, alignment);
            passes = 2;
            from = cairn__random_leaf(books, seed);
            continue;
        }
        if (cairn__is_run_lost(books)) {
            break;
        }
        from = cairn__seek(books, classes, from);
        if (from == CAIRN__NOWHERE) {
            from = 0;
            --passes;
            continue;
        }
        const uint state = cairn__read_state(books, from, false);
        if ((cairn__offers(state, classes.bank) & classes.mask) != 0) {
            const uint offered =
                cairn__state_claims(state) == 0 ? size_class : cairn__state_class(state);
            claim = cairn__try_claim(books, from, state, offered, 1, cairn__slot_counts[offered]);
        }
    }
    return claim;
}

/* Whether the root's proofs cover every class that could serve `size_class`. */
CAIRN__INLINE bool cairn__slot_is_ruled_out(cairn__books books, uint size_class, uint alignment) {
    /* Acquires from cairn__clear_marks, through the state words that the search for pages has read.
     * A proof that was withdrawn before a superblock left the page class is then seen withdrawn. */
    cairn__fence();
    bool proven = true;
    CAIRN__ROLLED
    for (uint bank = size_class / CAIRN__BANK_CLASSES; proven && bank < CAIRN__BANKS; ++bank) {
        proven = cairn__is_exhausted(books, CAIRN__ROOT, 0,
                                     cairn__fitting_classes(bank, size_class, alignment));
    }
    return proven;
}

#endif
