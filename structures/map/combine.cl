/* Updates of a map's values in one call. An update is an insert of its amount and, if the key was
 * present, one atomic operation on the value. The insert has acquired the value's first write. */
#ifndef CAIRN__MAP_COMBINE_CL
#define CAIRN__MAP_COMBINE_CL

#include "cl/wide_atomics.cl"
#include "structures/common/entry.cl"
#include "structures/common/number.cl"
#include "structures/common/peers.cl"
#include "structures/map/layout.h"

typedef struct {
    uint operation; /* CAIRN__MAP_ADD and so on */
    uint number;    /* CAIRN__MAP_UNSIGNED and so on */
    uint bytes;     /* 4 or 8 */
} cairn__map_update;

typedef union {
    ulong bits;
    float narrow;
#if defined(cl_khr_fp64)
    double wide;
#endif
} cairn__map_float;

CAIRN__INLINE ulong cairn__map_float_sum(uint bytes, ulong one, ulong other) {
    cairn__map_float sum = {one};
    const cairn__map_float addend = {other};
#if defined(cl_khr_fp64)
    if (bytes == 8) {
        sum.wide += addend.wide;
    }
#endif
    if (bytes == 4) {
        sum.narrow += addend.narrow;
    }
    return sum.bits;
}

CAIRN__INLINE ulong cairn__map_rank(cairn__map_update update, ulong bits) {
    return update.number == CAIRN__MAP_FLOAT    ? cairn__float_rank(bits, update.bytes)
           : update.number == CAIRN__MAP_SIGNED ? bits ^ cairn__sign_bit(update.bytes)
                                                : bits;
}

/* What a sum of floats, a minimum or a maximum makes of a value. As in fmin, a NaN loses. */
CAIRN__INLINE ulong cairn__map_combined(cairn__map_update update, ulong value, ulong amount) {
    if (update.operation == CAIRN__MAP_ADD) {
        return cairn__map_float_sum(update.bytes, value, amount);
    }
    if (update.number == CAIRN__MAP_FLOAT &&
        (cairn__is_nan(value, update.bytes) || cairn__is_nan(amount, update.bytes))) {
        return cairn__is_nan(amount, update.bytes) ? value : amount;
    }
    const bool is_less = cairn__map_rank(update, amount) < cairn__map_rank(update, value);
    return is_less == (update.operation == CAIRN__MAP_MIN) ? amount : value;
}

CAIRN__INLINE void cairn__map_combine_word(cairn__word word, cairn__map_update update,
                                           uint amount) {
    if (update.operation == CAIRN__MAP_ASSIGN) {
        cairn__exchange(word, amount);
        return;
    }
    /* Retries only when another work-item's update won. */
    for (uint seen = cairn__load(word);;) {
        const uint expected = seen;
        const uint wanted = (uint)cairn__map_combined(update, seen, amount);
        if (wanted == seen || (seen = cairn__cas(word, expected, wanted)) == expected) {
            return;
        }
    }
}

#if CAIRN__HAS_WIDE_ATOMICS
CAIRN__INLINE void cairn__map_combine_wide(__global void *place, cairn__map_update update,
                                           ulong amount) {
    if (update.operation == CAIRN__MAP_ASSIGN) {
        cairn__exchange_wide(place, amount);
        return;
    }
    /* The first CAS is a load that cannot tear. Retries only when another work-item's update won.
     */
    for (ulong seen = cairn__cas_wide(place, amount, amount);;) {
        const ulong expected = seen;
        const ulong wanted = cairn__map_combined(update, seen, amount);
        if (wanted == seen || (seen = cairn__cas_wide(place, expected, wanted)) == expected) {
            return;
        }
    }
}
#endif

/* The lanes that have the same key add as one, and return only once their leader has. */
CAIRN__INLINE void cairn__map_add_integer(__global void *place, uint bytes, ulong amount) {
    const cairn__peers peers = cairn__find_likely_peers((size_t)place);
    ulong sum = cairn__sum_peers(peers, (uint)amount).total;
    if (bytes == 8) {
        sum += cairn__sum_peers(peers, (uint)(amount >> 32)).total << 32;
    }
    cairn__sync_lanes(peers.active);
    if (peers.rank == 0 && bytes == 4) {
        cairn__fetch_add((cairn__word)place, (uint)sum);
    } else if (peers.rank == 0) {
        cairn__add_wide(place, sum);
    }
    cairn__sync_lanes(peers.active);
}

CAIRN__INLINE void cairn__map_combine(__global void *place, cairn__map_update update,
                                      ulong amount) {
    const bool adds = update.operation == CAIRN__MAP_ADD;
    if (adds && update.number != CAIRN__MAP_FLOAT) {
        cairn__map_add_integer(place, update.bytes, amount);
        return;
    }
    if (adds && cairn__try_add_float(place, update.bytes, amount)) {
        return;
    }
    if (update.bytes == 4) {
        cairn__map_combine_word((cairn__word)place, update, (uint)amount);
    }
#if CAIRN__HAS_WIDE_ATOMICS
    if (update.bytes == 8) {
        cairn__map_combine_wide(place, update, amount);
    }
#endif
}

/* Ends an update, given what the insert of its amount did. */
CAIRN__INLINE cairn_insert_result cairn__map_updated(cairn__insertion insertion, uint operation,
                                                     uint number, const void *amount, uint bytes) {
    if (insertion.result == CAIRN_PRESENT) {
        const cairn__map_update update = {operation, number, bytes};
        cairn__map_combine(insertion.value, update, cairn__bits_at(amount, bytes));
    }
    return insertion.result;
}

/* The type of an amount is V if the device can update a V in one piece. Otherwise it is this, which
 * no caller has, and whose name the compiler's message then shows. */
typedef struct {
    uint cairn__unused;
} cairn_value_that_cannot_be_updated_atomically;

CAIRN__TYPED cairn_value_that_cannot_be_updated_atomically cairn__map_no_amount(void) {
    const cairn_value_that_cannot_be_updated_atomically none = {0};
    return none;
}

#if defined(cl_khr_fp64)
#define CAIRN__MAP_DOUBLE_AMOUNT(V)                                                                \
    __builtin_choose_expr(CAIRN__HAS_WIDE_ATOMICS & CAIRN__SAME(V, double), 0.0,                   \
                          cairn__map_no_amount())
#else
#define CAIRN__MAP_DOUBLE_AMOUNT(V) cairn__map_no_amount()
#endif

#if defined(CAIRN__COMPARES_TYPES)
#define CAIRN__MAP_EITHER(V, U, is_allowed, otherwise)                                             \
    __builtin_choose_expr((is_allowed)&CAIRN__SAME(V, U), (U)0, otherwise)
#define CAIRN__MAP_NARROW_AMOUNT(V)                                                                \
    CAIRN__MAP_EITHER(                                                                             \
        V, int, 1,                                                                                 \
        CAIRN__MAP_EITHER(V, uint, 1,                                                              \
                          CAIRN__MAP_EITHER(V, float, 1, CAIRN__MAP_DOUBLE_AMOUNT(V))))
#define CAIRN__MAP_AMOUNT(V, takes_longs)                                                          \
    __typeof__(CAIRN__MAP_EITHER(                                                                  \
        V, long, takes_longs,                                                                      \
        CAIRN__MAP_EITHER(V, ulong, takes_longs, CAIRN__MAP_NARROW_AMOUNT(V))))
#else
#define CAIRN__MAP_AMOUNT(V, takes_longs) cairn_value_that_cannot_be_updated_atomically
#endif

#define CAIRN__MAP_NUMBER(V)                                                                       \
    (CAIRN__IS_FLOAT(V) * CAIRN__MAP_FLOAT +                                                       \
     (CAIRN__SAME(V, int) | CAIRN__SAME(V, long)) * CAIRN__MAP_SIGNED)

/* Declares one update of the map `name`. */
#define CAIRN__MAP_UPDATE(name, K, V, verb, operation)                                             \
    typedef CAIRN__MAP_AMOUNT(V, CAIRN__HAS_WIDE_ATOMICS | (operation == CAIRN__MAP_ADD))          \
        cairn__amount##verb##_##name;                                                              \
    CAIRN__TYPED cairn_insert_result name##verb(cairn_heap heap, __global name *map, K key,        \
                                                cairn__amount##verb##_##name cairn__amount) {      \
        return cairn__map_updated(cairn__insert_in_##name(heap, map, key, &cairn__amount),         \
                                  operation, CAIRN__MAP_NUMBER(V), &cairn__amount,                 \
                                  sizeof cairn__amount);                                           \
    }

#endif
