#pragma once

#include <string>
#include <vector>

namespace cairn::detail {

struct resolved_source {
    std::string text;
    /// For each line of the text, its number in the user's source; 0 for a line that was added.
    std::vector<std::size_t> user_lines;
    bool has_library = false;
};

/// `source` with `library` in place of each `#include "cairn.cl"`, and #line directives that keep
/// its line numbers.
resolved_source resolve_include(const std::string &source, const std::string &library);

/// A build log with the user's line numbers. NVIDIA's compiler reports lines of the whole text,
/// as "<kernel>:N:", whatever #line says, and so does Oclgrind.
std::string with_user_lines(const std::string &log, const resolved_source &source);

} // namespace cairn::detail
