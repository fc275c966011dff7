/* The nodes of the ordered map, a radix tree of 4-bit digits that skips a digit which all keys
 * below share. Its depth is at most 16, whatever the order of insertion.
 *
 * An ordinal is a key as a 64-bit unsigned number that sorts as the key does. A link is a word that
 * holds the ref of a node, null, or a seal. A node is a leaf or a fork:
 *   bytes 0..7   prefix  a leaf's ordinal; in a fork, the bits that all ordinals below it share
 *   bytes 8..11  height  how many low bits the prefix leaves open: 0 in a leaf, 4 to 64 in a fork
 *   then         a leaf's value, at its alignment; or, at byte 16, a fork's 16 links
 *
 * T1  Prefix and height never change, and the open bits of the prefix are zero.
 * T2  The node at link d of a fork is lower, has the fork's prefix, and has d as its next digit.
 * T3  A change is one CAS on a link: null to leaf, leaf to null, node to a new fork above it, null
 *     to a seal and back, or dead fork to null.
 * T4  A seal is lifted only during a rescue of its fork, and a dead fork has no rescue. A fork is
 *     found dead only if every link was sealed since its last rescue. So a dead fork stays empty.
 *
 * So a link that holds a node or null is part of the tree when it is read, and that read decides. A
 * seal is read in the tree too, or in a fork that has left it, empty, since the search began. */
#ifndef CAIRN__TREE_NODE_CL
#define CAIRN__TREE_NODE_CL

#include "cl/rows.cl"
#include "structures/common/key.cl"
#include "structures/tree/layout.h"

CAIRN__INLINE __global cairn__tree_node *cairn__tree_node_at(cairn_heap heap, cairn_ref ref) {
    return (__global cairn__tree_node *)cairn_ptr(heap, ref);
}

/* The node that a link's value names; null for a seal. */
CAIRN__INLINE cairn_ref cairn__tree_child(uint link_value) {
    return link_value == CAIRN__TREE_SEALED ? 0 : link_value;
}

/* The low `height` bits. Two shifts, as one of 64 would wrap. */
CAIRN__INLINE ulong cairn__tree_open_bits(uint height) {
    return (1UL << height / 2 << height / 2) - 1;
}

/* The height of a node that covers an ordinal, or else CAIRN__TREE_ELSEWHERE. */
#define CAIRN__TREE_ELSEWHERE UINT_MAX

CAIRN__INLINE uint cairn__tree_height_over(__global const cairn__tree_node *node, ulong ordinal) {
#if defined(CAIRN__PTX_SCOPES)
    /* One request and not two, as the acquire before it has emptied the nearest cache. */
    const cairn__row row = cairn__load_row((cairn__word)node);
    const ulong prefix = upsample(row.words[1], row.words[0]);
    const uint height = row.words[2];
#else
    const ulong prefix = node->prefix;
    const uint height = node->height;
#endif
    return (ordinal & ~cairn__tree_open_bits(height)) == prefix ? height : CAIRN__TREE_ELSEWHERE;
}

CAIRN__INLINE bool cairn__tree_covers(__global const cairn__tree_node *node, ulong ordinal) {
    return cairn__tree_height_over(node, ordinal) != CAIRN__TREE_ELSEWHERE;
}

/* The link that a fork of this height keeps for the ordinal. */
CAIRN__INLINE uint cairn__tree_digit(uint height, ulong ordinal) {
    return (uint)(ordinal >> (height - CAIRN__TREE_DIGIT_BITS)) % CAIRN__TREE_FANOUT;
}

CAIRN__INLINE ulong cairn__tree_sign_bit(cairn__entry_type type) {
    return type.key_form & CAIRN__KEY_SIGNED ? cairn__sign_bit(type.key_bytes) : 0;
}

/* From a key's canonical bits, and back. */
CAIRN__INLINE ulong cairn__tree_ordinal(cairn__entry_type type, ulong key) {
    return type.key_form & CAIRN__KEY_FLOAT ? cairn__float_rank(key, type.key_bytes)
                                            : key ^ cairn__tree_sign_bit(type);
}

CAIRN__INLINE ulong cairn__tree_key(cairn__entry_type type, ulong ordinal) {
    return type.key_form & CAIRN__KEY_FLOAT ? cairn__float_of_rank(ordinal, type.key_bytes)
                                            : ordinal ^ cairn__tree_sign_bit(type);
}

CAIRN__INLINE uint cairn__tree_value_offset(cairn__entry_type type) {
    return cairn__align_up(CAIRN__TREE_HEADER_BYTES, cairn__value_alignment(type));
}

CAIRN__INLINE uint cairn__tree_leaf_bytes(cairn__entry_type type) {
    return cairn__tree_value_offset(type) + type.value_bytes;
}

/* Null for a null leaf. */
CAIRN__INLINE __global void *cairn__tree_value(cairn__entry_type type,
                                               __global cairn__tree_node *leaf) {
    return leaf ? (__global uchar *)leaf + cairn__tree_value_offset(type) : 0;
}

#endif
