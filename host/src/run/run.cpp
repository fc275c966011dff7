#include "host/src/run/run.hpp"

#include "host/src/program/driver_errors.hpp"
#include "host/src/run/arguments.hpp"
#include "host/src/run/reruns.hpp"

#include <numeric>

namespace cairn::detail {
namespace {

void get_tenants_ready(const bound_arguments &bound, std::uint64_t work_items) {
    const auto occasion = enclosing_steps().empty() ? upkeep::launch : upkeep::launch_in_step;
    for (const auto &one : bound.heaps) {
        for (tenant *owner : one.read_tenants) {
            owner->look_after({occasion, true});
        }
        for (tenant *owner : one.written_tenants) {
            owner->look_after({occasion, true, work_items});
            owner->renew_lease();
        }
    }
}

/// Adds a launch to a step, which will wait for it and roll it back.
void join(checkpoint &step, const std::shared_ptr<heap_state> &own, const bound_arguments &bound) {
    for (const auto &one : bound.heaps) {
        if (step.covers(*one.heap) &&
            step.keep(one.heap, exposure::step).before().counts.refusals != 0) {
            expect_no_refusals(*one.heap, read_counts(*one.heap));
        }
    }
    for (const boost::compute::buffer &buffer : bound.written_buffers) {
        step.keep(own, buffer);
    }
}

void prepare(checkpoint &before, const std::shared_ptr<heap_state> &own,
             const bound_arguments &bound, bool is_repeatable) {
    bool may_fail = false;
    for (const auto &[heap, is_written, tenants, only_read] : bound.heaps) {
        const exposure exposed = !is_written     ? exposure::none
                                 : is_repeatable ? exposure::repeatable_launch
                                                 : exposure::launch;
        expect_no_refusals(*heap, before.keep(heap, exposed, tenants).before().counts);
        may_fail |= is_written;
    }
    if (may_fail && !is_repeatable) {
        for (const boost::compute::buffer &buffer : bound.written_buffers) {
            before.keep(own, buffer);
        }
    }
}

} // namespace

std::optional<std::array<std::size_t, 3>>
required_group(const boost::compute::kernel &kernel, const boost::compute::command_queue &queue) {
    const auto sizes = kernel.get_work_group_info<std::vector<std::size_t>>(
        queue.get_device(), CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
    return sizes.at(0) != 0 ? std::optional(std::array{sizes[0], sizes[1], sizes[2]})
                            : std::nullopt;
}

unsigned run_launches(heap &owner, boost::compute::kernel &kernel,
                      const std::vector<argument> &arguments, bool is_repeatable,
                      std::uint64_t work_items, const std::function<void()> &enqueue) {
    const std::shared_ptr<heap_state> &own = heap_access::share(owner);
    const auto launch_in_order = [&] {
        attempt("launch kernel " + kernel.name(), [&] {
            own->in_order();
            enqueue();
            own->in_order();
        });
    };
    return attempt("run a kernel", [&] {
        bound_arguments bound = bind_arguments(kernel, own->queue, arguments,
                                               !is_repeatable || !enclosing_steps().empty());
        if (!enqueue) {
            return 0U;
        }
        if (std::none_of(bound.heaps.begin(), bound.heaps.end(),
                         [&](const auto &one) { return one.heap == own; })) {
            bound.heaps.push_back({own});
        }
        for (checkpoint *step : enclosing_steps()) {
            join(*step, own, bound);
            step->note_launch(work_items);
        }
        get_tenants_ready(bound, work_items);
        const auto is_covered = [](const auto &one) {
            return !enclosing_steps().empty() && enclosing_steps().back()->covers(*one.heap);
        };
        if (std::all_of(bound.heaps.begin(), bound.heaps.end(), is_covered)) {
            launch_in_order();
            return 1U;
        }
        const std::string name = kernel.name();
        if (enclosing_steps().empty()) {
            grow_ahead(*own, name);
        }
        bool is_first = true;
        const auto keep_copies = [&](checkpoint &before) {
            prepare(before, own, bound, is_repeatable);
            if (std::exchange(is_first, false)) {
                note_filling(*own, name, before.keep(own, exposure::none).before().occupied_bytes);
            }
        };
        return reruns(own, keep_copies).until_it_fits(launch_in_order);
    });
}

unsigned run(heap &owner, boost::compute::kernel &kernel, const range &work_items,
             const std::vector<argument> &arguments, bool is_repeatable) {
    const auto enqueue = [&] {
        const auto group =
            work_items.group[0] != 0 ? work_items.group : required_group(kernel, owner.queue());
        owner.queue().enqueue_nd_range_kernel(kernel, work_items.dimensions, nullptr,
                                              work_items.sizes.data(),
                                              group ? group->data() : nullptr);
    };
    const auto sizes_end = work_items.sizes.begin() + work_items.dimensions;
    const bool is_empty = std::find(work_items.sizes.begin(), sizes_end, 0) != sizes_end;
    const std::uint64_t count =
        std::accumulate(work_items.sizes.begin(), sizes_end, std::uint64_t{1}, std::multiplies());
    return run_launches(owner, kernel, arguments, is_repeatable, count,
                        is_empty ? std::function<void()>() : enqueue);
}

} // namespace cairn::detail
