/* The same kernels with the one chore that allocates, which makes them much slower to build. */
#define CAIRN__REBUILDS
#include "structures/map/bulk_many.cl"
