// Running work again, in a larger heap, until no allocation fails in it.
#pragma once

#include "host/src/run/checkpoint.hpp"

#include <exception>

namespace cairn::detail {

/// The runs of one launch or step. Each lies between begin() and end(). One that is never ended is
/// rolled back.
class reruns {
  public:
    /// For a launch. `prepare` puts what it may change in a checkpoint.
    reruns(std::shared_ptr<heap_state> heap, std::function<void(checkpoint &)> prepare);

    /// For a step, to whose checkpoint heap::run adds what it meets on this thread.
    reruns(const std::shared_ptr<heap_state> &heap, std::vector<boost::compute::buffer> restored,
           std::uint64_t limit_bytes);

    reruns(const reruns &) = delete;
    reruns &operator=(const reruns &) = delete;
    ~reruns();

    void begin();

    /// Returns true, after a roll-back and growth, if the work must run again. Otherwise the run
    /// stands, unless this rolls it back and throws.
    bool end(const std::exception_ptr &thrown);

    /// Calls `work` until it fits, and returns the number of runs.
    unsigned until_it_fits(const std::function<void()> &work);

  private:
    using shortfalls = std::vector<std::pair<std::shared_ptr<heap_state>, demand>>;

    shortfalls measure(bool is_said_full);
    void close(bool rolls_back);
    void make_room(heap_state &heap, const demand &lack);

    std::shared_ptr<heap_state> heap_;
    std::function<void(checkpoint &)> prepare_;
    bool is_step_ = false;
    bool is_marked_ = false;
    std::optional<std::uint64_t> heap_limit_bytes_; ///< while the step's own is lower
    std::optional<checkpoint> before_;
    std::map<const heap_state *, growth> growth_;
    std::optional<std::uint64_t> first_launch_; ///< of the earliest run that had one
    unsigned runs_ = 0;
};

/// The checkpoints of the steps that this thread is inside, the outermost first.
const std::vector<checkpoint *> &enclosing_steps();

} // namespace cairn::detail
