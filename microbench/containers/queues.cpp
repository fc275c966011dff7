// Rows for the queue and the worklist.
#include <cairn/worklist.hpp>

#include "host/src/program/fill.hpp"
#include "microbench/containers/queues.cl.hpp"
#include "microbench/containers/sequences.hpp"

namespace cairn::bench::sequences {
namespace {

struct queue_rig {
    /// Checks what a round popped, and starts the next from nothing.
    void finish_round() {
        check_permutation(out, count);
        check(target.empty(), "every element is popped");
        target.clear();
        owner.collect();
        detail::fill(queue(), out, 0, out.size(), UINT32_MAX);
        queue().finish();
    }

    const boost::compute::program &built = program(embedded::microbench::queues_cl);
    const cl_uint count = static_cast<cl_uint>(elements());
    heap owner = make_heap();
    cairn::queue<cl_uint> target{owner};
    const boost::compute::buffer slots = zeroed_buffer(count * sizeof(cl_uint));
    const boost::compute::buffer out = zeroed_buffer(count * sizeof(cl_uint));
};

figures measure_queue() {
    queue_rig rig;
    const std::size_t count = rig.count;
    boost::compute::vector<cl_uint> copy(count, queue().get_context());
    return median_of_rounds([&] {
        figures round;
        round["baseline_ms"] =
            time_ms(rig.built, "push_baseline", count, zeroed_buffer(4), rig.slots);
        round["baseline_pop_ms"] =
            time_ms(rig.built, "pop_baseline", count, zeroed_buffer(4), rig.slots, rig.out);
        rig.finish_round();
        round["ms"] = time_ms(rig.built, "push", count, rig.owner, rig.target);
        round["bytes_per_element"] = bytes_each(rig.owner, rig.target.buffer().size(), count);
        round["copy_ms"] = wall_ms([&] { rig.target.copy_to(copy); });
        check_permutation(copy.get_buffer(), count);
        round["pop_ms"] = time_ms(rig.built, "pop", count, rig.owner, rig.target, rig.out);
        rig.finish_round();
        round["pushes_per_second"] = static_cast<double>(count) / round["ms"] * 1e3;
        round["pops_per_second"] = static_cast<double>(count) / round["pop_ms"] * 1e3;
        return round;
    });
}

figures measure_mixed_queue() {
    queue_rig rig;
    return median_of_rounds([&] {
        figures round;
        round["ms"] = time_ms(rig.built, "push_and_pop", rig.count, rig.owner, rig.target, rig.out);
        round["bytes_per_element"] = bytes_each(rig.owner, rig.target.buffer().size(), rig.count);
        rig.finish_round();
        return round;
    });
}

/// One launch pops and pushes 16 times the queue's length. The memory is that held at its end.
figures measure_rotation() {
    queue_rig rig;
    const std::size_t length = rig.count / 16;
    return median_of_rounds([&] {
        time_ms(rig.built, "push", length, rig.owner, rig.target);
        figures round{{"ms", time_ms(rig.built, "rotate_queue", length / 4, rig.owner, rig.target,
                                     cl_uint{64})}};
        round["bytes_per_element"] = bytes_each(rig.owner, rig.target.buffer().size(), length);
        time_ms(rig.built, "pop", length, rig.owner, rig.target, rig.out);
        check_permutation(rig.out, length);
        rig.owner.reset();
        return round;
    });
}

/// The worklist's baseline: a launch for each generation, whose length the host reads back.
double generations_ms(const queue_rig &rig) {
    const boost::compute::buffer tail = zeroed_buffer(sizeof(cl_uint));
    boost::compute::kernel kernel(rig.built, "spawn_baseline");
    cl_uint end = 1;
    queue().enqueue_write_buffer(tail, 0, sizeof(end), &end);
    return wall_ms([&] {
        for (cl_uint first = 0; first < end; first = std::exchange(end, download(tail, 1)[0])) {
            kernel.set_args(tail, rig.slots, first, end, rig.count, rig.out);
            const std::size_t groups = (end - first + group_size - 1) / group_size;
            queue().enqueue_1d_range_kernel(kernel, 0, groups * group_size, group_size);
        }
    });
}

figures measure_worklist() {
    queue_rig rig;
    boost::compute::kernel kernel(rig.built, "spawn");
    kernel.set_args(rig.owner, rig.target, rig.count, rig.out);
    return median_of_rounds([&] {
        figures round{{"baseline_ms", generations_ms(rig)}};
        rig.finish_round();
        rig.target.push(0);
        round["ms"] = wall_ms([&] {
            round["rounds"] =
                static_cast<double>(run_worklist(rig.owner, rig.target, kernel).rounds);
        });
        rig.finish_round();
        return round;
    });
}

const bool queue_rows = add_row("queue/push_then_pop", measure_queue) &&
                        add_row("queue/push_and_pop", measure_mixed_queue) &&
                        add_row("queue/rotate", measure_rotation) &&
                        add_row("queue/worklist", measure_worklist);

} // namespace
} // namespace cairn::bench::sequences
