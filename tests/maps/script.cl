/* Runs scripts of operations on a map, set or tree. KEY is the key type, VALUE_BYTES the size of a
 * value, and SUBJECT_MAP, SUBJECT_SET or SUBJECT_TREE picks the container. script.hpp has the
 * host's side. */
#include "cairn.cl"

#ifndef KEY
#define SUBJECT_MAP
#define KEY uint
#define VALUE_BYTES 4
#endif

enum {
    INSERT,
    INSERT_OR_GET,
    FIND,
    ERASE,
    SIZE,
    COMPACT,
    DESTROY,
    KEY_SUM,
    LOWER_BOUND,
    MIN,
    MAX,
    NEXT,
    PREVIOUS
};

#define DAMAGED 0xDEADU

typedef struct {
    ulong key;
    uint action;
    uint tag;
} operation;

typedef struct {
    ulong key;
    uint status;
    uint tag;
    uint began;
    uint ended;
} outcome;

/* A script that runs alone makes half of its finds by lookup. */
bool looks_up(operation op) { return get_global_size(0) == 1 && op.tag % 2; }

#if defined(SUBJECT_SET)
CAIRN_SET(subject, KEY)

void enter_or_find(cairn_heap heap, __global subject *set, operation op, outcome *out) {
    if (op.action == INSERT) {
        out->status = subject_insert(heap, set, op.key);
    } else {
        out->status =
            looks_up(op) ? subject_lookup(heap, set, op.key) : subject_contains(heap, set, op.key);
    }
}
#else
/* Three bytes of tag, and then bytes that follow from it. */
typedef struct {
    uchar bytes[VALUE_BYTES];
} tagged;

#if defined(SUBJECT_MAP)
CAIRN_MAP(subject, KEY, tagged)
#else
CAIRN_TREE(subject, KEY, tagged)
#define subject_lookup subject_find
#endif

uchar byte_of(uint tag, uint index) { return (uchar)((tag >> 8 * (index % 3)) + index / 3); }

void read_value(__global const tagged *value, outcome *out) {
    out->status = value != 0;
    if (value) {
        out->tag = value->bytes[0] | value->bytes[1] << 8 | value->bytes[2] << 16;
        bool whole = (size_t)value % (VALUE_BYTES & -VALUE_BYTES) == 0;
        for (uint index = 0; index < VALUE_BYTES; ++index) {
            whole = whole && value->bytes[index] == byte_of(out->tag, index);
        }
        out->status = whole ? 1 : DAMAGED;
    }
}

void enter_or_find(cairn_heap heap, __global subject *map, operation op, outcome *out) {
    tagged value;
    for (uint index = 0; index < VALUE_BYTES; ++index) {
        value.bytes[index] = byte_of(op.tag, index);
    }
    if (op.action == INSERT) {
        out->status = subject_insert(heap, map, op.key, value);
    } else if (op.action == INSERT_OR_GET) {
        read_value(subject_insert_or_get(heap, map, op.key, value), out);
    } else {
        read_value(looks_up(op) ? subject_lookup(heap, map, op.key)
                                : subject_find(heap, map, op.key),
                   out);
        if (looks_up(op) && subject_contains(heap, map, op.key) != (out->status != 0)) {
            out->status = DAMAGED;
        }
    }
}
#endif

#if defined(SUBJECT_TREE)
__global tagged *seek(cairn_heap heap, __global subject *tree, uint action, KEY *key) {
    switch (action) {
    case LOWER_BOUND:
        return subject_lower_bound(heap, tree, *key, key);
    case MIN:
        return subject_min(heap, tree, key);
    case MAX:
        return subject_max(heap, tree, key);
    case NEXT:
        return subject_next(heap, tree, key);
    default:
        return subject_previous(heap, tree, key);
    }
}

void traverse(cairn_heap heap, __global subject *tree, operation op, outcome *out) {
    KEY key = op.key;
    if (op.action == KEY_SUM) {
        for (bool more = subject_min(heap, tree, &key); more;
             more = subject_next(heap, tree, &key)) {
            out->key += key;
        }
    } else {
        read_value(seek(heap, tree, op.action, &key), out);
        out->key = key;
    }
}

bool compact(cairn_heap heap, __global subject *tree) {
    subject_compact(heap, tree);
    return true;
}
#else
/* Sums the keys, cutting the map into as many parts as the tag says. */
void traverse(cairn_heap heap, __global subject *map, operation op, outcome *out) {
    for (uint part = 0; part < op.tag; ++part) {
        cairn_map_cursor cursor = cairn_map_part(part, op.tag);
        for (KEY key; subject_next(heap, map, &cursor, &key);) {
            out->key += key;
        }
    }
}

/* Each call is slow to compile, so a set makes one and a map the other. */
bool compact(cairn_heap heap, __global subject *map) {
#if defined(SUBJECT_SET)
    return subject_reserve(heap, map, 500);
#else
    return subject_compact(heap, map);
#endif
}
#endif

void apply(cairn_heap heap, __global subject *container, operation op, outcome *out) {
    if (op.action <= FIND) {
        enter_or_find(heap, container, op, out);
    } else if (op.action == ERASE) {
        out->status = subject_erase(heap, container, op.key);
    } else if (op.action == SIZE) {
        out->key = subject_size(heap, container);
    } else if (op.action == COMPACT) {
        out->status = compact(heap, container);
    } else if (op.action == DESTROY) {
        subject_destroy(heap, container);
    } else {
        traverse(heap, container, op, out);
    }
}

/* A moment in an order that all work-items agree on. */
uint tick(volatile __global uint *clock) {
    cairn__fence();
    const uint now = atomic_inc(clock);
    cairn__fence();
    return now;
}

/* Of n work-items, number i runs operations i, i + n, and so on. */
__kernel void run_script(cairn_heap heap, __global subject *container,
                         __global const operation *script, uint length, __global outcome *outcomes,
                         volatile __global uint *clock) {
    for (size_t index = get_global_id(0); index < length; index += get_global_size(0)) {
        outcome out = {0, 0, 0, tick(clock), 0};
        apply(heap, container, script[index], &out);
        out.ended = tick(clock);
        outcomes[index] = out;
    }
}
