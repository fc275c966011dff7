// The library's internal programs, built once for a context. They outlive the heap that first
// needed them. A program keeps its context alive, so only those of the latest few contexts are
// kept.
#pragma once

#include <cairn/opencl.hpp>

#include <array>
#include <functional>
#include <memory>
#include <string>

namespace cairn::detail {

struct program_cache;

/// A context's cache. Whoever holds it keeps it from being dropped for those of other contexts.
std::shared_ptr<program_cache> share_programs(const boost::compute::context &context);

/// As build_program. Any thread may call it.
boost::compute::program cached_program(const boost::compute::context &context,
                                       const std::string &source);

/// What a device's compiler made of a type in a user's program.
struct type_facts {
    std::string kind; ///< empty if nothing is known
    std::array<cl_uint, 20> words{};
};

/// What `find` gave when it was first asked this of the program.
type_facts cached_facts(const boost::compute::program &program, const std::string &question,
                        const std::function<type_facts()> &find);

} // namespace cairn::detail
