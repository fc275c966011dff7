/* Where small blocks go. Everything here is a guess made for speed or for compactness.
 *
 * Each shard fills one superblock of a class at a time. When that is full, its callers probe for a
 * successor, and all join the first that is nominated, instead of opening one each. A caller that
 * wants much of a superblock needs no shard: it goes where its neighbours in the launch go. */
#ifndef CAIRN__PLACEMENT_CL
#define CAIRN__PLACEMENT_CL

#include "allocator/probes.cl"

/* A GPU runs about this many work-groups at once. More shards would only hold memory open. */
#define CAIRN__MOST_SHARDS 1024U

#define CAIRN__FIRST_CLASS_ABOVE_256 16U
#define CAIRN__FIRST_CLASS_FROM_2048 39U

/* Whether the heap, at 7.5 GiB or more, can afford the half-used superblocks that haste leaves. */
CAIRN__INLINE bool cairn__is_roomy(cairn__books books) {
    return books.shape.shard_count > CAIRN__MOST_SHARDS;
}

/* What picks the caller's shard: its work-group. But one work-group can fill a superblock of larger
 * blocks at a stroke, so for those each 32 work-items go their own way. The factor is odd, so that
 * all shards are used when only one work-item of each group calls. */
CAIRN__INLINE uint cairn__shard_seed(uint size_class) {
    return size_class < CAIRN__FIRST_CLASS_ABOVE_256
               ? cairn__group_index()
               : cairn__group_index() * 9 + cairn__local_index() / 32;
}

/* The offset of the word that names a shard's current superblock for a class. To hold less memory
 * open, the many classes above 256 bytes use a quarter of the shards. Those from 2 KiB use half,
 * since their superblocks fill so soon. */
CAIRN__INLINE uint cairn__current_at(cairn__books books, uint size_class, uint seed) {
    const uint halvings = size_class < CAIRN__FIRST_CLASS_ABOVE_256   ? 0
                          : size_class < CAIRN__FIRST_CLASS_FROM_2048 ? 2
                                                                      : 1;
    const uint shard = seed % CAIRN__MOST_SHARDS & (books.shape.shard_count - 1) >> halvings;
    return cairn__shards_at(books.shape) + shard * CAIRN__SHARD_WORDS + size_class;
}

/* The caller's superblock if each work-item of the launch took one slot, from the bottom up. */
CAIRN__INLINE uint cairn__place_in_launch(uint size_class) {
    return cairn__superblocks_for(size_class, cairn__item_index());
}

/* Claims `least` to `wanted` slots of the class, or none. */
CAIRN__INLINE cairn__claim cairn__try_pick(cairn__books books, cairn__pick pick, uint size_class,
                                           uint least, uint wanted) {
    const uint slots = cairn__slot_counts[size_class];
    return cairn__is_usable(pick.state, size_class, slots - least)
               ? cairn__try_claim(books, pick.superblock, pick.state, size_class, least, wanted,
                                  slots)
               : cairn__no_claim();
}

/* Makes `pick` the shard's superblock in place of `current`, or gives the one that another caller
 * nominated first. A roomy heap does not wait to learn which. */
CAIRN__INLINE cairn__pick cairn__nominate(cairn__books books, uint shard_at, uint current,
                                          cairn__pick pick) {
    if (cairn__is_roomy(books)) {
        cairn__store(books.words + shard_at, pick.superblock + 1);
        return pick;
    }
    const uint seen = cairn__cas(books.words + shard_at, current, pick.superblock + 1);
    return seen == current ? pick : cairn__pick_at(books, seen - 1);
}

/* How far on to look after a failed claim that had `ahead` claims before it. Callers that overflow
 * by several superblocks skip ahead, to fill several at once. Shards do so on a quarter of the
 * scale unless the heap is roomy, since the superblocks they skip to are often left half used. */
CAIRN__INLINE uint cairn__skip(cairn__books books, uint size_class, uint ahead, bool alone) {
    const uint superblocks = cairn__superblocks_for(size_class, ahead);
    return max(1U, alone || cairn__is_roomy(books) ? superblocks : superblocks / 4);
}

/* Claims from 1 to `missing` slots of the class, or none if the probes find no room. */
CAIRN__INLINE cairn__claim cairn__reserve(cairn__books books, uint size_class, uint missing) {
    const uint slots = cairn__slot_counts[size_class];
    const uint wanted = min(missing, slots);
    const bool alone = wanted * 2 >= slots;
    /* Zero for a caller that will not move its shard. */
    uint shard_at = alone ? 0 : cairn__current_at(books, size_class, cairn__shard_seed(size_class));
    uint current = alone ? 0 : cairn__load(books.words + shard_at);
    cairn__pick pick = cairn__no_pick();
    uint next = alone ? cairn__place_in_launch(size_class) : CAIRN__NOWHERE;
    if (current != 0) {
        pick = cairn__pick_at(books, current - 1);
        /* A shard whose superblock has drained moves down if it can. */
        if (cairn__state_claims(pick.state) == 0 && cairn__lies_high(books, pick.superblock)) {
            next = cairn__find_low_room(books, pick.superblock);
            pick = next == CAIRN__NOWHERE ? pick : cairn__no_pick();
        }
    }
    /* A small rest that would serve only some lanes is left to others: it saves a second round. */
    const uint least = alone ? 1 : min(wanted, slots / 8 + 1);
    cairn__claim claim = cairn__no_claim();
    /* A turn is repeated only when another caller changed the superblock or the shard. */
    do {
        if (pick.superblock != CAIRN__NOWHERE) {
            claim = cairn__try_pick(books, pick, size_class, least, wanted);
            if (claim.count != 0) {
                break;
            }
            next = pick.superblock + cairn__skip(books, size_class, claim.ahead, alone);
            shard_at = next == pick.superblock + 1 ? shard_at : 0;
        }
        pick = cairn__probe(cairn__reopen(books), next, size_class, wanted, shard_at * 4099 + next);
        if (pick.superblock != CAIRN__NOWHERE && shard_at != 0) {
            pick = cairn__nominate(books, shard_at, current, pick);
            current = pick.superblock + 1;
        }
    } while (pick.superblock != CAIRN__NOWHERE);
    return claim;
}

/* Whether a caller may open the empty superblock at its place in the launch. If few work-items
 * call, their places would spread them thinly over the heap. So it must lie in the lowest zone
 * while no other is open, or at most a zone above one that the class has packed. */
CAIRN__INLINE bool cairn__may_open_place(cairn__books books, uint place, uint size_class) {
    const uint zone = cairn__zone_superblocks(books);
    if (place < zone && cairn__newest_zone(books) == 0) {
        return true;
    }
    const uint below = cairn__read_state(books, place - min(place / 2, zone), false);
    return cairn__state_class(below) == size_class &&
           cairn__state_claims(below) * 2 > cairn__slot_counts[size_class];
}

/* As cairn__reserve, with one try and no probe, for all that is `wanted` or none. A caller that
 * wants an eighth of a superblock goes alone here, since its neighbours most likely do the same. */
CAIRN__INLINE cairn__claim cairn__reserve_at_once(cairn__books books, uint size_class,
                                                  uint wanted) {
    const bool alone = cairn__superblocks_for(size_class, wanted * 8) != 0;
    const uint shard_at = cairn__current_at(books, size_class, cairn__shard_seed(size_class));
    const uint superblock =
        alone ? cairn__place_in_launch(size_class) : cairn__load(books.words + shard_at) - 1;
    if (superblock >= books.shape.superblock_count) {
        return cairn__no_claim();
    }
    const cairn__pick pick = cairn__pick_at(books, superblock);
    const bool is_welcome = cairn__state_claims(pick.state) != 0 ||
                            (alone ? cairn__may_open_place(books, superblock, size_class)
                                   : !cairn__lies_high(books, superblock));
    return is_welcome ? cairn__try_pick(books, pick, size_class, wanted, wanted)
                      : cairn__no_claim();
}

#endif
