/* What the layouts of all containers build on. The host compiles each layout.h as C++, so those
 * files hold only types, constants and plain arithmetic. */
#ifndef CAIRN__COMMON_LAYOUT_H
#define CAIRN__COMMON_LAYOUT_H

/* What a declaration in a user's program says of its types. */
typedef struct {
    uint key_bytes;
    uint key_form;
    uint element_bytes;
    uint numbers;          /* one of the following, of the element */
    char element_type[64]; /* as it was written; it ends with a zero if it fits */
} cairn__declaration;

enum { CAIRN__OPAQUE, CAIRN__INTEGERS, CAIRN__FLOATS };

/* The form of a key: [7:0] components, [15:8] the bytes of each, and these flags. */
#define CAIRN__KEY_SIGNED 0x10000U
#define CAIRN__KEY_FLOAT 0x20000U
#define CAIRN__KEY_CUSTOM 0x40000U /* it has the user's hash and equality, and no components */
#define CAIRN__KEY_COMPONENTS(form) ((form)&0xFFU)
#define CAIRN__KEY_UNIT(form) ((form) >> 8 & 0xFFU)

/* The most work-items in a work-group of a bulk kernel. */
#define CAIRN__BULK_GROUP 128U

/* The counts of a bulk call on keys. Work-groups spread them over many lines. */
#define CAIRN__TALLY_LINES 64U

typedef struct {
    uint done;
    uint refused;
    uint padding[30];
} cairn__tally_line;

/* The chores that the host has done on containers side by side. The first frees everything, the
 * second what a container can do without, and the third rebuilds a map if that pays. */
enum { CAIRN__DESTROY, CAIRN__TIDY, CAIRN__RENEW };

#define CAIRN__NO_BLOCK_TEXT "a link leads to no live block of the right size"

/* What is wrong with one of them. */
typedef struct {
    uint number; /* its index plus one; 0 if all are sound */
    char text[124];
} cairn__finding;

/* What a pass over one level of a trie has found. */
typedef struct {
    uint listed;
    uint leaves;
    uint fault; /* one of the following */
} cairn__level_report;

enum {
    CAIRN__LEVEL_SOUND,
    CAIRN__LEVEL_BAD_LINK,
    CAIRN__LEVEL_BAD_NODE,
    CAIRN__LEVEL_MISPLACED_NODE,
    CAIRN__LEVEL_BAD_SLOT,
    CAIRN__LEVEL_EARLY_LINK,
    CAIRN__LEVEL_LOST_ENTRY
};

#endif
