/* The layout of a heap, read by both the device (as OpenCL C) and the host (as C++).
 *
 *   | header, 256 bytes | superblocks, 64 KiB each | bookkeeping |
 *
 * A ref counts 16-byte granules from the start of the buffer. So no block has ref 0, and a ref
 * means the same in a heap of any size. Bookkeeping that is all zero is an empty heap. */
#ifndef CAIRN__LAYOUT_H
#define CAIRN__LAYOUT_H

#define CAIRN__GRANULE_BYTES 16U
#define CAIRN__HEADER_BYTES 256U
#define CAIRN__SUPERBLOCK_BYTES 65536U
#define CAIRN__SUPERBLOCK_GRANULES 4096U
#define CAIRN__PAGE_BYTES 2048U
#define CAIRN__SUPERBLOCK_PAGES 32U

/* Written by the host, constant while kernels run. */
typedef struct {
    unsigned superblock_count;
    unsigned shard_count; /* a power of two, up to CAIRN__MOST_SHARDS */
} cairn__header;

/* More would make no GPU faster. */
#define CAIRN__MOST_SHARDS 128U

/* Size classes: 16 to 256 bytes in steps of 16, then eight to each doubling, up to 10,240 bytes.
 * A larger block is a run of pages, and a superblock that holds pages has the page class. */
#define CAIRN__SLOT_CLASSES 58U
#define CAIRN__PAGE_CLASS 58U
#define CAIRN__LARGEST_SLOT_BYTES 10240U

/* Macros, so that tables can be built from them. */
#define CAIRN__SLOT_GRANULES(size_class)                                                           \
    ((size_class) < 8 ? (size_class) + 1 : ((size_class) % 8 + 9) << (size_class) / 8 >> 1)
#define CAIRN__GRANULES_IN(size_class)                                                             \
    ((size_class) == CAIRN__PAGE_CLASS ? CAIRN__PAGE_BYTES / CAIRN__GRANULE_BYTES                  \
                                       : CAIRN__SLOT_GRANULES(size_class))

static inline unsigned cairn__class_granules(unsigned size_class) {
    return CAIRN__GRANULES_IN(size_class);
}

static inline unsigned cairn__class_slots(unsigned size_class) {
    return CAIRN__SUPERBLOCK_GRANULES / cairn__class_granules(size_class);
}

static inline unsigned cairn__slot_ref(unsigned superblock, unsigned size_class, unsigned slot) {
    return CAIRN__HEADER_BYTES / CAIRN__GRANULE_BYTES + superblock * CAIRN__SUPERBLOCK_GRANULES +
           slot * cairn__class_granules(size_class);
}

/* Superblock state: [31:26] class, [25] watched, [24] retiring, [23:0] claims.
 * S1  claims >= bits set in the live bitmap; equal while no kernel runs.
 * S2  The class changes only while claims == 0. Such a superblock is empty, whatever its class.
 * S3  Only slots that the class has are live, and only live blocks are retired.
 * S4  A superblock with a retired block is marked retiring.
 * S5  In the page class, word 0 of the live bitmap has the pages in use, and word 32 + p the length
 *     of the run that starts at page p. The runs cover exactly the pages in use. */
#define CAIRN__CLAIMS_MASK 0xFFFFFFU
#define CAIRN__RETIRING (1U << 24)
#define CAIRN__WATCHED (1U << 25)
#define CAIRN__BITMAP_WORDS 128U
#define CAIRN__RUN_LENGTHS 32U

static inline unsigned cairn__make_state(unsigned size_class, unsigned claims) {
    return size_class << 26 | claims;
}
static inline unsigned cairn__state_class(unsigned state) { return state >> 26; }
static inline unsigned cairn__state_claims(unsigned state) { return state & CAIRN__CLAIMS_MASK; }

/* Proofs of exhaustion form a tree of three levels, whose nodes cover 32 superblocks, 2,048, and
 * the heap. They are the leaves, the branches and the root. A node has one proof word for each bank
 * of 16 classes, and then a run proof.
 *
 * Proof word: [31:16] classes under examination, [15:0] classes absent.
 * P1  Where a class is absent and not under examination, no superblock below the node offers it,
 *     and all of them are watched.
 * P2  Nothing is under examination while no kernel runs.
 *
 * Run proof: [31] under examination, [30:0] pages.
 * P3  If it is not zero and not under examination, no free run of that many pages starts below the
 *     node. Only the root's exceeds CAIRN__LEAF_PAGES, so the others reach at most into the next
 *     leaf. */
#define CAIRN__PROOF_LEVELS 3U
#define CAIRN__BANKS 4U
#define CAIRN__NODE_WORDS (CAIRN__BANKS + 1)
#define CAIRN__BANK_CLASSES 16U
#define CAIRN__WHOLE_BANK 0xFFFFU
#define CAIRN__EXAMINING_RUNS (1U << 31)
#define CAIRN__LEAF_PAGES 1024U

/* log2 of the superblocks under a node. */
static inline unsigned cairn__node_shift(unsigned level) {
    return level == 0 ? 5 : level == 1 ? 11 : 20;
}

static inline unsigned cairn__proven_absent(unsigned proof) {
    return proof & ~(proof >> 16) & CAIRN__WHOLE_BANK;
}

/* The classes of a bank that a superblock could serve: its own if it has room, or all if empty.
 * `slots` is the number that its class has. */
static inline unsigned cairn__state_offers(unsigned state, unsigned slots, unsigned bank) {
    const unsigned claims = cairn__state_claims(state);
    const unsigned size_class = cairn__state_class(state);
    const unsigned has_room = (size_class / CAIRN__BANK_CLASSES == bank) & (claims < slots);
    return claims == 0 ? CAIRN__WHOLE_BANK : has_room << size_class % CAIRN__BANK_CLASSES;
}

/* Bookkeeping, as word offsets from its start. Busy words have a 128-byte line to themselves.
 *
 * An event counter is the sum of one 64-bit cell, low word first, in each counter line.
 * Words 8 to 31 of those lines belong to checked mode.
 * R1  The live-run count is the number of runs, while no kernel runs. */
#define CAIRN__LINE_WORDS 32U
#define CAIRN__COUNTER_LINES 32U
#define CAIRN__FAILED_ALLOCATIONS 0U
#define CAIRN__INVALID_FREES 2U
#define CAIRN__REFUSALS 4U      /* container calls that failed, until the host accepts them */
#define CAIRN__MISSING_BYTES 6U /* what the failed calls would have kept */

/* A line of notes between kernels and the host. */
#define CAIRN__NOTES_AT (32U * CAIRN__LINE_WORDS)
#define CAIRN__LARGEST_MISSING_AT CAIRN__NOTES_AT  /* the granules of the largest failed call */
#define CAIRN__PAST_LIMIT_AT (CAIRN__NOTES_AT + 1) /* not zero if no heap could serve a refusal */
#define CAIRN__TIDY_AT (CAIRN__NOTES_AT + 2)     /* zero if a container may have work for collect */
#define CAIRN__UNDOABLE_AT (CAIRN__NOTES_AT + 3) /* not zero only if a failure undoes the run */

/* Reach word: [31:12] how many superblocks the probes cover, [11:0] how many 4,096ths of those lie
 * below the zone. A hint.
 * H2  The reach is at most the number of superblocks. */
#define CAIRN__REACH_SHIFT 12U
#define CAIRN__REACH_AT (33U * CAIRN__LINE_WORDS)
#define CAIRN__RUN_CURSOR_AT (34U * CAIRN__LINE_WORDS)
#define CAIRN__LIVE_RUNS_AT (35U * CAIRN__LINE_WORDS)
#define CAIRN__STATES_AT (36U * CAIRN__LINE_WORDS)

/* A GPU serves the atomics on one line one after another, and neighbouring superblocks are busy
 * together. So the state words of each stretch of superblocks are dealt out over its lines in turn.
 * The last stretch is whole, and its spare words may be read. */
#define CAIRN__STRETCH_LINES 128U
#define CAIRN__STRETCH_WORDS (CAIRN__STRETCH_LINES * CAIRN__LINE_WORDS)

static inline unsigned cairn__state_at(unsigned superblock) {
    return CAIRN__STATES_AT + superblock / CAIRN__STRETCH_WORDS * CAIRN__STRETCH_WORDS +
           superblock % CAIRN__STRETCH_LINES * CAIRN__LINE_WORDS +
           superblock / CAIRN__STRETCH_LINES % CAIRN__LINE_WORDS;
}

static inline unsigned cairn__live_bitmaps_at(cairn__header shape) {
    return CAIRN__STATES_AT + CAIRN__STRETCH_WORDS +
           shape.superblock_count / CAIRN__STRETCH_WORDS * CAIRN__STRETCH_WORDS;
}

/* The slot classes from 1 KiB up keep their live bitmaps in an array of short ones, where many
 * share a cache line. The bitmap that a superblock's class does not use is zero (S3). */
#define CAIRN__FIRST_SHORT_CLASS 31U
#define CAIRN__SHORT_BITMAP_WORDS 2U

static inline unsigned cairn__short_bitmaps_at(cairn__header shape) {
    return cairn__live_bitmaps_at(shape) + shape.superblock_count * CAIRN__BITMAP_WORDS;
}

static inline unsigned cairn__live_bitmap_words(unsigned size_class) {
    return size_class >= CAIRN__FIRST_SHORT_CLASS && size_class < CAIRN__SLOT_CLASSES
               ? CAIRN__SHORT_BITMAP_WORDS
               : CAIRN__BITMAP_WORDS;
}

static inline unsigned cairn__live_bitmap_at(cairn__header shape, unsigned superblock,
                                             unsigned size_class) {
    const unsigned words = cairn__live_bitmap_words(size_class);
    return superblock * words + (words == CAIRN__BITMAP_WORDS ? cairn__live_bitmaps_at(shape)
                                                              : cairn__short_bitmaps_at(shape));
}

static inline unsigned cairn__retired_bitmaps_at(cairn__header shape) {
    return cairn__short_bitmaps_at(shape) + shape.superblock_count * CAIRN__SHORT_BITMAP_WORDS;
}

/* The proof words of the node, at `level`, that covers a superblock. The root comes first. */
static inline unsigned cairn__proofs_at(cairn__header shape, unsigned level, unsigned superblock) {
    const unsigned middle_nodes = (shape.superblock_count >> cairn__node_shift(1)) + 1;
    const unsigned first_node = level == 2 ? 0 : level == 1 ? 1 : 1 + middle_nodes;
    return cairn__retired_bitmaps_at(shape) + shape.superblock_count * CAIRN__BITMAP_WORDS +
           (first_node + (superblock >> cairn__node_shift(level))) * CAIRN__NODE_WORDS;
}

static inline unsigned cairn__run_proof_at(cairn__header shape, unsigned level,
                                           unsigned superblock) {
    return cairn__proofs_at(shape, level, superblock) + CAIRN__BANKS;
}

/* A shard has a ticket counter for each class, and then a memo for each. All are hints.
 *
 * Memo: [31:20] the low bits of a cohort's number, [19:0] its superblock plus one, or zero.
 * H1  A memo names a superblock that exists, or none. */
#define CAIRN__MEMOS_AT 64U
#define CAIRN__SHARD_WORDS 128U
#define CAIRN__MEMO_SHIFT 20U
#define CAIRN__MEMO_MASK 0xFFFFFU

/* The shards come last, from a line that lies beyond the proofs: those take less than a word for
 * every four superblocks, and a few. */
static inline unsigned cairn__shards_at(cairn__header shape) {
    return (cairn__retired_bitmaps_at(shape) + shape.superblock_count * CAIRN__BITMAP_WORDS +
            shape.superblock_count / 4 + 2 * CAIRN__LINE_WORDS) &
           ~(CAIRN__LINE_WORDS - 1);
}

static inline unsigned cairn__bookkeeping_words(cairn__header shape) {
    return cairn__shards_at(shape) + shape.shard_count * CAIRN__SHARD_WORDS;
}

#endif
