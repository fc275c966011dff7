#include "host/src/run/reruns.hpp"

#include "host/src/program/driver_errors.hpp"

namespace cairn {
namespace detail {
namespace {

constexpr unsigned patient_runs = 16;

thread_local std::vector<checkpoint *> open_checkpoints;

/// Whether an exception says that a larger heap might help.
bool says_full(const std::exception_ptr &thrown) {
    try {
        if (thrown) {
            std::rethrow_exception(thrown);
        }
    } catch (const heap_full &full) {
        return dynamic_cast<const data_refused *>(&full) == nullptr;
    } catch (...) { // NOLINT(bugprone-empty-catch)
    }
    return false;
}

/// See cairn__is_run_lost.
void mark_run(checkpoint &run, bool is_under_way) {
    for (const kept_heap &kept : run.heaps()) {
        if (kept.exposed() != exposure::none) {
            attempt("write the heap", [&] {
                kept.heap()->write_words(CAIRN__UNDOABLE_AT, {is_under_way ? 1U : 0U});
            });
        }
    }
}

demand demand_of(const kept_heap &kept, const failure_counts &counts) {
    heap_state &heap = *kept.heap();
    const occupancy now(heap);
    const std::uint64_t capacity =
        std::uint64_t{heap.shape.superblock_count} * CAIRN__SUPERBLOCK_BYTES;
    const std::uint64_t much = std::max(counts.largest_bytes, capacity / 8);
    // Blocks that are freed again, like the losing bids for one chunk, leave the heap as it was.
    const bool has_filled_it = capacity - now.occupied_bytes < much &&
                               now.occupied_bytes >= kept.before().occupied_bytes + much;
    return {counts.missing_bytes, counts.largest_bytes,
            heap.size_bytes(),    now.occupied_bytes,
            now.reach_bytes,      leased_bytes(heap),
            has_filled_it,        counts.refusals > kept.before().counts.refusals};
}

} // namespace

const std::vector<checkpoint *> &enclosing_steps() { return open_checkpoints; }

reruns::reruns(std::shared_ptr<heap_state> heap, std::function<void(checkpoint &)> prepare)
    : heap_(std::move(heap)), prepare_(std::move(prepare)) {}

reruns::reruns(const std::shared_ptr<heap_state> &heap,
               std::vector<boost::compute::buffer> restored, std::uint64_t limit_bytes)
    : heap_(heap), is_step_(true) {
    prepare_ = [heap, restored = std::move(restored)](checkpoint &before) {
        // An enclosing step rolls this one back too.
        for (checkpoint *outer : open_checkpoints) {
            if (outer->covers(*heap)) {
                outer->keep(heap, exposure::step);
            }
        }
        before.keep(heap, exposure::step);
        for (const boost::compute::buffer &buffer : restored) {
            for (checkpoint *outer : open_checkpoints) {
                outer->keep(heap, buffer);
            }
            before.keep(heap, buffer);
        }
    };
    if (limit_bytes < heap->limit_bytes) {
        heap_limit_bytes_ = std::exchange(heap->limit_bytes, limit_bytes);
    }
}

reruns::~reruns() {
    try {
        close(true);
        if (heap_->open_steps == 0) {
            heap_->new_lease_elements.clear();
            heap_->left_behind.release_unused();
        }
    } catch (const std::exception &) { // NOLINT(bugprone-empty-catch)
        // The device has failed, as the heap's next call will report.
    }
    heap_->limit_bytes = heap_limit_bytes_.value_or(heap_->limit_bytes);
}

void reruns::begin() {
    try {
        attempt("copy the heap for a roll-back", [&] { prepare_(before_.emplace()); });
        // Marking costs two writes, which only a run that may well fail repays. A step's first run
        // is left alone, as it may reset the heap and so stand in spite of its failures.
        is_marked_ = runs_ != 0 || (!is_step_ && heap_->size_bytes() != heap_->proven_bytes);
        if (is_marked_) {
            mark_run(*before_, true);
        }
    } catch (...) {
        before_.reset();
        throw;
    }
    if (is_step_) {
        open_checkpoints.push_back(&*before_);
    }
    ++runs_;
}

void reruns::close(bool rolls_back) {
    if (!before_) {
        return;
    }
    auto &open = open_checkpoints;
    open.erase(std::remove(open.begin(), open.end(), &*before_), open.end());
    checkpoint ending = std::move(*before_);
    before_.reset();
    if (is_marked_) {
        mark_run(ending, false);
    }
    if (rolls_back) {
        attempt("roll the heap back", [&] { ending.restore(); });
    }
    if (!rolls_back && runs_ == 1) {
        heap_->proven_bytes = heap_->size_bytes();
    }
}

/// What the run has shown of each heap that was too small. Throws if growing cannot help.
reruns::shortfalls reruns::measure(bool is_said_full) {
    shortfalls found;
    for (const kept_heap &kept : before_->heaps()) {
        heap_state &heap = *kept.heap();
        if (is_step_ && heap.left_behind.were_written(heap.queue)) {
            throw error("a kernel has run on a buffer that the heap had left when it grew: give "
                        "kernels the heap itself, or take its buffer inside the step");
        }
        const failure_counts counts = kept.new_counts();
        if (counts.failures == 0) {
            continue;
        }
        if (counts.is_past_limit) {
            throw data_refused(std::string("a container call in a kernel was refused: ") +
                               past_limit_text);
        }
        if (kept.exposed() == exposure::none) {
            throw error("an allocation has failed in a heap that was marked read_only, and cannot "
                        "be undone");
        }
        for (const auto &[serial, owner] : heap.tenants) {
            owner->measure_lease(runs_ > 1);
        }
        found.emplace_back(kept.heap(), demand_of(kept, counts));
    }
    if (found.empty() && is_said_full) {
        found.emplace_back(heap_, demand_of(before_->heaps().front(), {}));
        found.back().second.missing_bytes = 1;
    }
    return found;
}

void reruns::make_room(heap_state &heap, const demand &lack) {
    const std::uint64_t leased_before = leased_bytes(heap);
    for (const auto &[serial, owner] : heap.tenants) {
        owner->renew_lease();
    }
    const std::uint64_t leased = leased_bytes(heap);
    const std::uint64_t capacity =
        std::uint64_t{heap.shape.superblock_count} * CAIRN__SUPERBLOCK_BYTES;
    // If only leases were short, the heap need not grow unless they have taken the run's room, or
    // nothing else seems to help.
    const bool is_crowded =
        lack.occupied_bytes + leased > capacity + lack.leased_bytes + CAIRN__SUPERBLOCK_BYTES;
    if (lack.missing_bytes != 0 || is_crowded ||
        (leased == leased_before && runs_ > patient_runs)) {
        growth_[&heap].answer(heap, lack);
    }
}

bool reruns::end(const std::exception_ptr &thrown) {
    const shortfalls found = attempt("run the kernel", [&] { return measure(says_full(thrown)); });
    const std::optional<std::uint64_t> first_launch = before_->first_launch();
    const bool has_strayed =
        !thrown && found.empty() && first_launch_ && first_launch != first_launch_;
    close(thrown || !found.empty() || has_strayed);
    if (has_strayed) {
        throw error("a step began with a launch of " + std::to_string(*first_launch_) +
                    " work-items, and of " + std::to_string(first_launch.value_or(0)) +
                    " when it ran again. Host variables, such as a csr or the size of a vector, "
                    "are not rolled back: set them at the start of the step");
    }
    first_launch_ = first_launch_ ? first_launch_ : first_launch;
    if (found.empty() && thrown) {
        std::rethrow_exception(thrown);
    }
    for (const auto &[heap, lack] : found) {
        const failure_counts counts = read_counts(*heap);
        try {
            make_room(*heap, lack);
        } catch (const out_of_memory &) {
            change_counts(*heap, [&](failure_counts &now) { now = counts; });
            throw;
        }
    }
    return !found.empty();
}

unsigned reruns::until_it_fits(const std::function<void()> &work) {
    // Ends because, after the first few, the heap or a lease grows on every turn.
    for (bool again = true; again;) {
        begin();
        std::exception_ptr thrown;
        try {
            work();
        } catch (...) {
            thrown = std::current_exception();
        }
        again = end(thrown);
    }
    return runs_;
}

} // namespace detail

unsigned heap::run_growing(const std::function<void()> &step,
                           const std::vector<boost::compute::buffer> &restored,
                           std::uint64_t limit_bytes) {
    return detail::reruns(detail::heap_access::share(*this), restored, limit_bytes)
        .until_it_fits(step);
}

} // namespace cairn
