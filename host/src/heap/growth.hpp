// How far a heap grows when work has found it too small.
#pragma once

#include "host/src/heap/copying.hpp"

#include <optional>

namespace cairn::detail {

/// What one attempt at some work has shown.
struct demand {
    std::uint64_t missing_bytes = 0; ///< as the failed calls estimate it
    std::uint64_t largest_bytes = 0; ///< of the blocks that were missing
    std::uint64_t size_bytes = 0;    ///< at the attempt's end, like the next three
    std::uint64_t occupied_bytes = 0;
    std::uint64_t reach_bytes = 0;
    std::uint64_t leased_bytes = 0;
    bool is_trusted = true; ///< whether the missing bytes would all have been needed at once
    bool is_estimate =
        false; ///< whether containers gave them, which count a key each time it is refused
};

std::uint64_t leased_bytes(const heap_state &heap);

/// Grows a heap after each failed attempt at one piece of work.
class growth {
  public:
    /// Throws out_of_memory, with the heap as it was, if it cannot grow or no heap would do.
    void answer(heap_state &heap, const demand &now);

  private:
    std::uint64_t wanted_bytes(const heap_state &heap, const demand &now) const;

    std::optional<demand> last_;
};

/// Notes how full a heap is before a launch of a kernel.
void note_filling(heap_state &heap, const std::string &kernel, std::uint64_t occupied_bytes);

/// Grows a heap that was made without a size, if the last two launches of this kernel have both
/// filled it further and two more would not fit. A launch that runs out takes many times as long as
/// one that does not, and is then run again. If the heap cannot grow, it stays as it is.
void grow_ahead(heap_state &heap, const std::string &kernel);

/// Calls `action` until it throws no shortage, so it must be able to go on from where it failed. If
/// the heap may not or cannot grow, that counts as one failed allocation.
void with_room(heap_state &heap, bool may_grow, const std::function<void()> &action);

} // namespace cairn::detail
