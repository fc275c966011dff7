/* What the bulk kernels of containers without keys share. The host declares cairn__element. */
#include "structures/common/bulk_links.cl"

#define ELEMENT_BYTES ((uint)sizeof(cairn__element))
