/* What the device and the host both know of a vector. Snapshots hold the root and the block. */
#ifndef CAIRN__VECTOR_LAYOUT_H
#define CAIRN__VECTOR_LAYOUT_H

#include "structures/common/layout.h"

typedef struct {
    cairn_ref block;
    uint size;
    uint capacity;
} cairn__vector;

#endif
