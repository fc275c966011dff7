/* Proofs of exhaustion: what makes a null both quick and true.
 *
 * A search that finds nothing under a node records so, and later searches skip the node. To prove a
 * class absent, a caller marks it absent and under examination, reads everything one level down,
 * and ends the examination. Whoever gives memory back to a watched superblock clears the absent
 * marks above it, finished or not.
 *
 * An examiner reads with a read-modify-write, after a fence. So either it sees the memory that came
 * back, or the giver acquires from it and sees its mark. No one waits for an examiner: until it is
 * done its marks prove nothing, and others search below for themselves. */
#ifndef CAIRN__PROOFS_CL
#define CAIRN__PROOFS_CL

#include "allocator/heap.cl"
#include "cl/ordering.cl"

#define CAIRN__ROOT (CAIRN__PROOF_LEVELS - 1)

/* A set of classes within one bank. */
typedef struct {
    uint bank;
    uint mask;
} cairn__classes;

CAIRN__INLINE cairn__classes cairn__one_class(uint size_class) {
    const cairn__classes classes = {size_class / CAIRN__BANK_CLASSES,
                                    1U << size_class % CAIRN__BANK_CLASSES};
    return classes;
}

CAIRN__INLINE uint cairn__offers(uint state, uint bank) {
    return cairn__state_offers(state, cairn__slot_counts[cairn__state_class(state)], bank);
}

CAIRN__INLINE cairn__word cairn__proof_word(cairn__books books, uint level, uint superblock,
                                            uint bank) {
    return books.words + (cairn__proofs_at(cairn__reopen(books).shape, level, superblock) + bank);
}

CAIRN__INLINE cairn__word cairn__run_proof(cairn__books books, uint level, uint superblock) {
    return books.words + cairn__run_proof_at(cairn__reopen(books).shape, level, superblock);
}

CAIRN__INLINE uint cairn__read_state(cairn__books books, uint superblock, bool examining) {
    const cairn__word word = cairn__state_word(books, superblock);
    return examining ? cairn__fetch_or_acquire(word, CAIRN__WATCHED) : cairn__load(word);
}

/* Whether the node at `level` above a superblock is proven to offer none of the classes. */
CAIRN__INLINE bool cairn__is_exhausted(cairn__books books, uint level, uint superblock,
                                       cairn__classes classes) {
    const uint proof = cairn__load(cairn__proof_word(books, level, superblock, classes.bank));
    return (classes.mask & ~cairn__proven_absent(proof)) == 0;
}

/* Words that a search reads together, so that their latencies overlap. */
#define CAIRN__BATCH 4U

/* The state of one of the superblocks of a leaf, whose state words lie a line apart. */
CAIRN__INLINE uint cairn__read_in_leaf(cairn__word first, uint index) {
    return cairn__load(first + index * CAIRN__LINE_WORDS);
}

/* The classes of a bank that may be on offer under the node that starts at superblock `first`: all
 * of them, as soon as one of `classes` is. */
CAIRN__INLINE uint cairn__examine_children(cairn__books books, uint level, uint first,
                                           cairn__classes classes) {
    const uint end = min(first + (1U << cairn__node_shift(level)), books.shape.superblock_count);
    const uint last = (end - 1 - first) >> (level == 0 ? 0 : cairn__node_shift(level - 1));
    const cairn__word children = level == 0
                                     ? cairn__state_word(books, first)
                                     : cairn__proof_word(books, level - 1, first, classes.bank);
    uint offered = 0;
    CAIRN__ROLLED
    for (uint batch = 0; batch <= last && (offered & classes.mask) == 0; batch += CAIRN__BATCH) {
        uint words[CAIRN__BATCH];
#pragma unroll
        for (uint i = 0; i < CAIRN__BATCH; ++i) {
            const uint child = min(batch + i, last);
            words[i] = level == 0
                           ? cairn__fetch_or(children + child * CAIRN__LINE_WORDS, CAIRN__WATCHED)
                           : cairn__fetch_or(children + child * CAIRN__NODE_WORDS, 0);
        }
#pragma unroll
        for (uint i = 0; i < CAIRN__BATCH; ++i) {
            offered |= level == 0 ? cairn__offers(words[i], classes.bank)
                                  : ~cairn__proven_absent(words[i]);
        }
    }
    return (offered & classes.mask) == 0 ? offered : CAIRN__WHOLE_BANK;
}

/* Tries to prove the classes absent under a node, and the rest of their bank along the way. Gives
 * up at once if another caller is at it. */
CAIRN__RARE void cairn__prove_exhausted(cairn__books books, uint level, uint first,
                                        cairn__classes classes) {
    const cairn__word word = cairn__proof_word(books, level, first, classes.bank);
    const uint proof = cairn__load(word);
    const uint mine = ~(proof | proof >> 16) & CAIRN__WHOLE_BANK;
    if ((mine & classes.mask) == 0 || cairn__cas(word, proof, proof | mine | mine << 16) != proof) {
        return;
    }
    cairn__fence(); /* Releases the marks to cairn__retract_proofs. */
    const uint offered = cairn__examine_children(books, level, first, classes);
    cairn__fetch_and(word, ~(mine << 16 | (mine & offered)));
}

CAIRN__INLINE void cairn__clear_marks(cairn__word word, uint marks) {
    /* Acquires from the examiner of the level above, whose marks are read next. */
    if ((cairn_load_acquire(word) & marks) != 0) {
        cairn__fetch_and(word, ~marks);
        cairn__fence();
    }
}

/* Withdraws the proofs of runs that free pages in a superblock could be part of. On each level
 * those are the proofs above the leaf before, and above its own. */
CAIRN__INLINE void cairn__retract_run_proofs(cairn__books books, uint superblock) {
    CAIRN__ROLLED
    for (uint step = 0; step < 2 * CAIRN__PROOF_LEVELS; ++step) {
        const uint own = cairn__opaque(superblock);
        const uint before = own - min(own, 1U << cairn__node_shift(0));
        if (step % 2 != 0 || (own ^ before) >> cairn__node_shift(step / 2) != 0) {
            cairn__clear_marks(cairn__run_proof(books, step / 2, step % 2 != 0 ? own : before),
                               ~CAIRN__EXAMINING_RUNS);
        }
    }
}

/* Withdraws every proof that a superblock contradicts, now that it has dropped to `state`. */
CAIRN__RARE void cairn__retract_proofs(cairn__books books, uint superblock, uint state) {
    const bool emptied = cairn__state_claims(state) == 0;
    const cairn__classes own = cairn__one_class(cairn__state_class(state));
    if (cairn__offers(state, own.bank) == 0) {
        return; /* Still full of claims that will be undone. The undo that makes room retracts. */
    }
    const uint marks = emptied ? CAIRN__WHOLE_BANK : own.mask;
    const bool frees_pages = emptied || cairn__state_class(state) == CAIRN__PAGE_CLASS;
    uint bank = emptied ? 0 : own.bank;
    CAIRN__ROLLED
    do {
        CAIRN__ROLLED
        for (uint level = 0; level < CAIRN__PROOF_LEVELS; ++level) {
            cairn__clear_marks(
                cairn__proof_word(books, level, cairn__opaque(superblock), cairn__opaque(bank)),
                marks);
        }
    } while (marks == CAIRN__WHOLE_BANK && ++bank < CAIRN__BANKS);
    if (frees_pages) {
        cairn__retract_run_proofs(books, superblock);
    }
}

#endif
