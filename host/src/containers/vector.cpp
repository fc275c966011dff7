// No class owns a single vector. The host knows them side by side, or as inner containers.
#include "host/src/containers/many.hpp"
#include "structures/vector/bulk_many.cl.hpp"

namespace cairn::detail {

#include "structures/vector/layout.h"

const kind_facts vector_kind{nullptr, sizeof(cairn__vector),
                             embedded::structures::vector_bulk_many_cl};

} // namespace cairn::detail
