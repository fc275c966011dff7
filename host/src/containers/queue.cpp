#include <cairn/queue.hpp>

#include "host/src/containers/many.hpp"
#include "host/src/containers/queue_rounds.hpp"
#include "structures/queue/bulk.cl.hpp"
#include "structures/queue/bulk_growth.cl.hpp"

#include <array>
#include <numeric>

namespace cairn::detail {

#include "structures/queue/layout.h"

namespace {

constexpr const char *queue_growth = embedded::structures::queue_bulk_growth_cl;

class queue_state final : public container_state {
  public:
    explicit queue_state(heap_state &owner)
        : container_state(owner, embedded::structures::queue_bulk_cl, sizeof(cairn__queue)) {}

  private:
    void free_blocks() override {
        run("free_chunks", CAIRN__QUEUE_MOST_CHUNKS);
        run_one("destroy");
    }
};

} // namespace

const kind_facts queue_kind{make_as<queue_state>, sizeof(cairn__queue),
                            embedded::structures::queue_bulk_cl};

queue_summary summarise_queue(container_state &queue) {
    const boost::compute::buffer &buffer = queue.workspace(sizeof(cairn__queue_survey));
    queue.run("survey", CAIRN__QUEUE_MOST_CHUNKS, buffer);
    const auto found = queue.read<cairn__queue_survey>(buffer);
    if (found.heap_has_refusals != 0) {
        expect_no_refusals(queue.heap, read_counts(queue.heap));
    }
    return {std::uint64_t{found.head} << 32 | found.pops,
            std::accumulate(std::begin(found.counts), std::end(found.counts), std::uint64_t{0})};
}

void limit_poppers(container_state &queue, cl_uint work_items) {
    queue.fill_roots(offsetof(cairn__queue, poppers), sizeof(work_items), work_items);
}

untyped_queue::untyped_queue(const heap &owner, const element_type &element)
    : container(owner, sequence_layout("queue", element), element.made_of) {}

std::size_t untyped_queue::size() const { return summarise_queue(state()).size; }

void untyped_queue::clear() { state().release(); }

void untyped_queue::verify() const { state().verify(); }

void untyped_queue::push(const device_range &values) {
    const boost::compute::buffer &report = whole().workspace(sizeof(cairn__queue_run));
    cl_ulong done = 0;
    state().with_room([&] {
        while (done < values.count) {
            const cl_ulong next = values.first + done;
            state().run_one({"begin_run", queue_growth}, values.buffer, next,
                            cl_ulong{values.count - done}, report);
            const auto run = state().read<cairn__queue_run>(report);
            if (run.pushed == 0) {
                throw shortage("the heap is full after pushing " + std::to_string(done) + " of " +
                                   std::to_string(values.count) + " elements",
                               (values.count - done) * layout().element_bytes,
                               layout().element_bytes);
            }
            state().run({"supply_run", queue_growth}, run.length, run.length, report);
            state().run({"fill_run", queue_growth}, run.length, run.length, values.buffer, next + 1,
                        report);
            done += 1 + state().read<cairn__queue_run>(report).length;
        }
    });
}

void untyped_queue::copy(const boost::compute::buffer &out) const {
    flatten_entries(state(), 0, state().scratch(2 * sizeof(cl_uint)), [&](std::size_t) {
        return entry_buffers{{}, out};
    });
}

} // namespace cairn::detail
