// What a cairn_layout says, in the terms of the C++ classes. Each throws for a bad one.
#pragma once

#include <cairn/cairn.h>
#include <cairn/container_layout.hpp>
#include <cairn/numbers.hpp>

namespace cairn::detail {

element_type element_in(const cairn_type &type);

/// Of a container with keys, or of each container in a buffer of many other than arrays.
container_layout layout_of_each(const cairn_layout &given);

numbers numbers_in_values(const cairn_layout &given);

} // namespace cairn::detail
