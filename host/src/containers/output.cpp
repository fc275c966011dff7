#include <cairn/output.hpp>

#include "host/src/containers/many.hpp"
#include "host/src/containers/output_state.hpp"
#include "host/src/heap/copying.hpp"
#include "host/src/program/driver_errors.hpp"
#include "structures/output/bulk.cl.hpp"

#include <cstring>

namespace cairn::detail {
namespace {

/// With no more further cells than this, the order in which they are copied matters little.
constexpr std::size_t few_cells = 1 << 16;

output_state &as_output(container_state &state) { return static_cast<output_state &>(state); }

/// The slots of one pool, as the host fills them from a snapshot.
struct filled_pool {
    void add(std::size_t row, std::size_t place, const std::byte *elements,
             std::size_t size_bytes) {
        tags.push_back(std::uint64_t{row} << 32 | place);
        values.insert(values.end(), elements, elements + size_bytes);
        values.resize(tags.size() * slot_bytes);
    }

    std::size_t slot_bytes;
    std::vector<std::byte> values = {};
    std::vector<cl_ulong> tags = {};
};

} // namespace

output_state::output_state(heap_state &owner)
    : container_state(owner, embedded::structures::output_bulk_cl, sizeof(cl_uint),
                      sizeof(cairn__output)) {}

const kind_facts output_kind{make_as<output_state>, 0, nullptr};

std::vector<cl_uint> output_state::row_words() const {
    std::vector<cl_uint> words(root_count);
    read(roots.get(), sizeof(cairn__output), words.size() * sizeof(cl_uint), words.data());
    return words;
}

std::uint64_t output_state::taken_slots(uint pool) const {
    std::uint64_t sum = 0;
    for (const cairn__output_stripe &stripe : seen_.stripes) {
        sum += std::min(stripe.taken[pool], shape_.pools[pool].tickets);
    }
    return sum;
}

bool output_state::is_full() const {
    return (seen_.status.is_full[CAIRN__OUTPUT_CELLS] | seen_.status.is_full[CAIRN__OUTPUT_LOG]) !=
           0;
}

std::uint64_t output_state::survey(const boost::compute::buffer &offsets,
                                   const boost::compute::buffer &values) {
    heap.sums.scan(roots.get(), sizeof(cairn__output) / sizeof(cl_uint), ~CAIRN__OUTPUT_OPENED,
                   static_cast<cl_uint>(root_count), offsets);
    const std::size_t room = values.get() != nullptr ? values.size() / layout.element_bytes : 0;
    const auto slots = [&](uint pool) {
        return room != 0 ? std::size_t{shape_.pools[pool].tickets} * CAIRN__OUTPUT_STRIPES : 0;
    };
    const auto capacity = static_cast<cl_uint>(std::min<std::size_t>(room, UINT32_MAX));
    const std::size_t group = group_of("flatten");
    const std::size_t cells = (room != 0 ? shape_.first_cells : 0) + slots(CAIRN__OUTPUT_CELLS);
    const bool orders = slots(CAIRN__OUTPUT_CELLS) > few_cells && cells <= UINT32_MAX;
    const std::size_t turns = orders ? (capacity >> shape_.cell_shift) + root_count : cells;
    const std::size_t cell_groups = (turns + group - 1) / group;
    boost::compute::buffer order;
    if (orders) {
        order = borrow_spare(heap, cell_groups * group * sizeof(cl_uint));
        run("order_cells", cells, offsets, heap.sums.totals(), capacity, order);
    }
    const auto copy = [&] {
        run("flatten", std::max<std::size_t>(cell_groups * group + slots(CAIRN__OUTPUT_LOG), 1),
            offsets, heap.sums.totals(), capacity, order, values,
            static_cast<cl_uint>(cell_groups));
    };
    if (heap.open_steps != 0 && room != 0) {
        // The step will wait for the copy. With no capacity, the kernel only reports.
        run_one("flatten", offsets, heap.sums.totals(), cl_uint{0}, boost::compute::buffer(),
                values, cl_uint{0});
        attempt("read the output",
                [&] { heap.mail.read(roots.get(), 0, sizeof(seen_), &seen_, copy); });
    } else {
        copy();
        read(roots.get(), 0, sizeof(seen_), &seen_);
    }
    return seen_.status.total;
}

std::uint64_t output_state::survey() {
    return survey(workspace((root_count + 1) * sizeof(cl_uint)), {});
}

void output_state::expect_no_misuse() {
    constexpr std::array causes{
        "a row is out of range", "a row has more than 2^31 - 2 elements",
        "a row was opened twice (an output needs clear() before it is filled again)",
        "a row was both opened and added to", "a writer was used after it was closed"};
    const std::string misused =
        "a kernel has misused an output of " + std::to_string(root_count) + " rows: ";
    for (std::size_t fault = 0; fault < causes.size(); ++fault) {
        if ((seen_.status.faults >> fault & 1) != 0) {
            throw error(misused + causes[fault]);
        }
    }
    if (seen_.status.has_stray_cell != 0) {
        throw error(misused + "a copy of a writer was used; pass writers by pointer");
    }
    if (seen_.status.total > CAIRN__OUTPUT_LONGEST_ROW) { // An unclosed row alone counts for more.
        const std::vector<cl_uint> words = row_words();
        if (const auto open = std::find(words.begin(), words.end(), CAIRN__OUTPUT_UNCLOSED);
            open != words.end()) {
            throw error(misused + "the writer of row " + std::to_string(open - words.begin()) +
                        " was never closed");
        }
    }
}

void output_state::expect_whole() {
    expect_no_misuse();
    expect_output_fits(seen_.status.total);
    if (seen_.status.heap_has_refusals != 0) {
        expect_no_refusals(heap, read_counts(heap));
    }
    if (is_full()) {
        throw data_refused("the output was refused some of its " +
                           std::to_string(seen_.status.total) +
                           " elements, so its rows have holes: clear() it, and write it again");
    }
}

void output_state::flatten_to(const boost::compute::buffer &offsets, const value_room &room_for) {
    // With a buffer that is large enough already, the host waits only once.
    const boost::compute::buffer at_hand = room_for(0);
    const bool is_new = at_hand.size() < CAIRN__OUTPUT_STRIPES;
    const std::uint64_t total = survey(offsets, is_new ? boost::compute::buffer() : at_hand);
    expect_whole();
    if (const boost::compute::buffer values = room_for(total);
        total != 0 && (is_new || values != at_hand)) {
        survey(offsets, values);
        expect_no_misuse();
    }
    is_seen_ = total != 0;
}

void output_state::verify() {
    survey();
    expect_no_misuse();
    const output_demand held(row_words());
    for (uint pool = 0; pool < CAIRN__OUTPUT_POOLS && !is_full(); ++pool) {
        if (taken_slots(pool) != held.slots(shape_, pool)) {
            throw corrupt_heap("the output is corrupt: its slots differ from its rows (O1)");
        }
    }
}

std::vector<std::byte> output_state::store() {
    boost::compute::buffer values;
    flatten_to(workspace((root_count + 1) * sizeof(cl_uint)),
               [&](std::size_t total) { return values = scratch(total * layout.element_bytes); });
    const std::size_t words_bytes = root_count * sizeof(cl_uint);
    std::vector<std::byte> stored(words_bytes + seen_.status.total * layout.element_bytes);
    read(roots.get(), sizeof(cairn__output), words_bytes, stored.data());
    read(values, 0, stored.size() - words_bytes, stored.data() + words_bytes);
    return stored;
}

void output_state::load(const std::vector<std::byte> &stored) {
    const std::size_t element_bytes = layout.element_bytes;
    std::vector<cl_uint> words(root_count);
    const std::size_t words_bytes = words.size() * sizeof(cl_uint);
    std::copy_n(stored.data(), std::min(words_bytes, stored.size()),
                reinterpret_cast<std::byte *>(words.data()));
    const output_demand demand(words);
    if (stored.size() != words_bytes + (demand.written + demand.added) * element_bytes ||
        std::count(words.begin(), words.end(), CAIRN__OUTPUT_UNCLOSED) != 0) {
        throw error("a stored output's " + std::to_string(stored.size()) +
                    " bytes do not match its rows");
    }
    plan_ = output_shape_for(demand, root_count, layout.element_bytes);
    plan_.first_cells = 0;
    widen_output(plan_, demand);
    widen_output(plan_, {root_count, needed_in_earlier_run()});
    follow_plan(true);

    std::array<filled_pool, CAIRN__OUTPUT_POOLS> pools{
        {{element_bytes << shape_.cell_shift}, {element_bytes}}};
    const std::byte *next = stored.data() + words_bytes;
    for (std::size_t row = 0; row < words.size(); ++row) {
        filled_pool &pool =
            pools[words[row] < CAIRN__OUTPUT_OPENED ? CAIRN__OUTPUT_LOG : CAIRN__OUTPUT_CELLS];
        const std::size_t row_bytes = (words[row] & ~CAIRN__OUTPUT_OPENED) * element_bytes;
        for (std::size_t at = 0; at < row_bytes; at += pool.slot_bytes) {
            pool.add(row, at / element_bytes, next + at, std::min(pool.slot_bytes, row_bytes - at));
        }
        next += row_bytes;
    }
    seen_ = {shape_, {}, {}};
    const std::vector<extent> parts = output_parts(shape_, layout.element_bytes, lease().offset);
    for (std::size_t pool = 0; pool < pools.size(); ++pool) {
        const auto &[slot_bytes, values, tags] = pools[pool];
        write(heap.buffer(), parts[2 * pool].offset, values.size(), values.data());
        write(heap.buffer(), parts[2 * pool + 1].offset, tags.size() * sizeof(tags[0]),
              tags.data());
        for (std::size_t slot = 0; slot < tags.size(); ++slot) {
            ++seen_.stripes[(slot >> shape_.pools[pool].run_shift) % CAIRN__OUTPUT_STRIPES]
                  .taken[pool];
        }
    }
    write(roots.get(), 0, sizeof(seen_), &seen_);
    write(roots.get(), sizeof(seen_), words_bytes, words.data());
}

untyped_output::untyped_output(const heap &owner, const element_type &element, std::size_t rows)
    : container(owner, sequence_layout("output", element), element.made_of, rows) {
    as_output(state()).take_first_lease();
}

std::size_t untyped_output::count() const { return state().root_count; }

std::size_t untyped_output::size() const {
    const std::uint64_t total = as_output(state()).survey();
    as_output(state()).expect_whole();
    return total;
}

void untyped_output::clear() { as_output(state()).clear(); }

void untyped_output::reserve(std::size_t elements) { as_output(state()).reserve(elements); }

void untyped_output::verify() const { as_output(state()).verify(); }

void untyped_output::flatten_to(const boost::compute::buffer &offsets,
                                const value_room &room_for) const {
    as_output(state()).flatten_to(offsets, room_for);
}

} // namespace cairn::detail
