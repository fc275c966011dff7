#include <cairn/worklist.hpp>

#include "host/src/c_api/any_container.hpp"
#include "host/src/run/reruns.hpp"

#include <cstring>

using cairn::detail::argument;
using cairn::detail::guarded;
using cairn::detail::report;
using cairn::detail::required;
using cairn::detail::reruns;

namespace {

/// Reads a number of whichever of the types has the argument's size.
template <class Wide, class... Types> Wide number_in(const cairn_arg &given) {
    Wide wide{};
    const auto read = [&](auto narrow) {
        std::memcpy(&narrow, required(given.value, "value"), sizeof(narrow));
        wide = narrow; // NOLINT(bugprone-signed-char-misuse)
        return true;
    };
    if (!((given.size_bytes == sizeof(Types) && read(Types{})) || ...)) {
        throw cairn::error("no such number has " + std::to_string(given.size_bytes) + " bytes");
    }
    return wide;
}

argument converted(const cairn_arg &given) {
    using cairn::detail::numbers;
    const argument::bytes bytes{given.value, given.size_bytes, numbers::opaque};
    const auto buffer_of = [&](numbers made_of) -> argument {
        return {static_cast<cl_mem>(const_cast<void *>(given.value)),
                {},
                {static_cast<std::uint32_t>(given.size_bytes), made_of}};
    };
    switch (given.kind) {
    case CAIRN_ARG_HEAP:
        return {&required(static_cast<const cairn_heap *>(given.value), "value")->owned};
    case CAIRN_ARG_CONTAINER:
        return {&required(static_cast<const cairn_container *>(given.value), "value")->held()};
    case CAIRN_ARG_BUFFER:
        return buffer_of(numbers::opaque);
    case CAIRN_ARG_INTEGER_BUFFER:
        return buffer_of(numbers::integers);
    case CAIRN_ARG_FLOAT_BUFFER:
        return buffer_of(numbers::floats);
    case CAIRN_ARG_SIGNED:
        return {bytes, number_in<std::int64_t, cl_char, cl_short, cl_int, cl_long>(given)};
    case CAIRN_ARG_UNSIGNED:
        return {bytes, number_in<std::uint64_t, cl_uchar, cl_ushort, cl_uint, cl_ulong>(given)};
    case CAIRN_ARG_FLOAT:
        return {bytes, number_in<double, float, double>(given)};
    case CAIRN_ARG_BYTES:
        return {bytes};
    }
    throw cairn::error("an argument has no known kind");
}

std::vector<argument> converted(const cairn_arg *args, size_t arg_count) {
    std::vector<argument> arguments;
    for (size_t i = 0; i < arg_count; ++i) {
        arguments.push_back(converted(required(args, "args")[i]));
        arguments.back().is_read_only = args[i].is_read_only != 0;
    }
    return arguments;
}

std::unique_ptr<reruns> new_step(cairn_heap *heap, const cl_mem *restored, size_t restored_count,
                                 uint64_t limit_bytes) {
    std::vector<boost::compute::buffer> buffers;
    buffers.reserve(restored_count);
    for (size_t i = 0; i < restored_count; ++i) {
        buffers.emplace_back(required(restored, "restored")[i]);
    }
    return std::make_unique<reruns>(
        cairn::detail::heap_access::share(required(heap, "heap")->owned), buffers,
        limit_bytes != 0 ? limit_bytes : cairn::heap::max_bytes);
}

} // namespace

cairn_status cairn_heap_run(cairn_heap *heap, cl_kernel kernel, const cairn_launch *launch,
                            const cairn_arg *args, size_t arg_count, unsigned *runs) {
    return guarded([&] {
        if (required(launch, "launch")->dimensions - 1 >= 3) {
            throw cairn::error("a launch has 1 to 3 dimensions");
        }
        cairn::range work_items(0);
        work_items.dimensions = launch->dimensions;
        std::copy_n(launch->sizes, launch->dimensions, work_items.sizes.begin());
        std::copy_n(launch->group, launch->dimensions, work_items.group.begin());
        boost::compute::kernel target(required(kernel, "kernel"));
        const unsigned count =
            cairn::detail::run(required(heap, "heap")->owned, target, work_items,
                               converted(args, arg_count), launch->is_repeatable != 0);
        report(runs, count);
    });
}

cairn_status cairn_heap_run_worklist(cairn_heap *heap, cairn_container *tasks, cl_kernel kernel,
                                     const cairn_arg *args, size_t arg_count, uint64_t most_rounds,
                                     cairn_worklist_progress *progress) {
    return guarded([&] {
        auto *queue = dynamic_cast<cairn::detail::untyped_queue *>(required(tasks, "tasks"));
        if (queue == nullptr) {
            throw cairn::error("a worklist's tasks must be in a queue");
        }
        cairn::worklist_hook goes_on;
        if (most_rounds != 0) {
            goes_on = [&](const auto &so_far) { return so_far.rounds < most_rounds; };
        }
        boost::compute::kernel target(required(kernel, "kernel"));
        const cairn::worklist_progress done =
            cairn::detail::run_worklist(required(heap, "heap")->owned, *queue, target, goes_on,
                                        [&] { return converted(args, arg_count); });
        report(progress, {done.rounds, done.tasks, done.pending});
    });
}

cairn_status cairn_heap_run_growing(cairn_heap *heap, int (*step)(void *data), void *data,
                                    const cl_mem *restored, size_t restored_count,
                                    uint64_t limit_bytes, unsigned *runs) {
    return guarded([&] {
        required(step, "step");
        const unsigned count =
            new_step(heap, restored, restored_count, limit_bytes)->until_it_fits([&] {
                if (const int result = step(data); result != 0) {
                    throw cairn::detail::step_failed("the step returned " + std::to_string(result));
                }
            });
        report(runs, count);
    });
}

// For Python, which makes the loop itself: an exception at the edge of a callback would be lost.
extern "C" {

cairn_status cairn__step_create(cairn_heap *heap, const cl_mem *restored, size_t restored_count,
                                uint64_t limit_bytes, reruns **step) {
    return guarded([&] {
        // PyOpenCL may have given a kernel the buffer unseen, so the step watches it as a raw one.
        required(heap, "heap")->owned.buffer();
        *step = new_step(heap, restored, restored_count, limit_bytes).release();
    });
}

cairn_status cairn__step_begin(reruns *step) {
    return guarded([&] { step->begin(); });
}

cairn_status cairn__step_end(reruns *step, int has_raised, int *again) {
    return guarded([&] {
        *again = step->end(has_raised != 0 ? std::make_exception_ptr(cairn::detail::step_failed(""))
                                           : nullptr);
    });
}

void cairn__step_destroy(reruns *step) { delete step; }
}
