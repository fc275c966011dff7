// Rows for the map, the set and the tree. A row's time is that of its inserts.
#include "microbench/containers/maps.cl.hpp"
#include "microbench/runner/runner.hpp"

#include <cairn/map.hpp>
#include <cairn/tree.hpp>

#include <algorithm>
#include <numeric>

namespace cairn::bench::maps {
namespace {

template <class Key> using same_map = map<Key, Key>;
template <class Key> using same_tree = tree<Key, Key>;

struct workload {
    cl_uint entries;
    bool hinted = false;
    bool sorted = false;
};

cl_uint usual_entries() { return static_cast<cl_uint>(scaled(1 << 18, 1 << 24)); }

/// The kernels for one type of container, and the buffers of one workload.
class rig {
  public:
    rig(const container_layout &layout, workload load, cl_uint distinct)
        : kernels_(program(embedded::microbench::maps_cl, options(layout))), load_(load),
          keys_(queue().get_context(), std::size_t{load.entries} * layout.key_bytes),
          queries_(queue().get_context(), keys_.size()),
          answers_(queue().get_context(), load.entries * sizeof(cl_uint)) {
        time_ms(kernels_, "make_keys", load.entries, keys_, distinct, cl_uint{load.sorted});
    }

    /// Times a kernel that takes `target` and the keys.
    template <class... Target> double update_ms(const char *kernel, const Target &...target) const {
        return time_ms(kernels_, kernel, load_.entries, target..., keys_);
    }

    /// Times a search for every key, or for as many absent ones, and checks the answers.
    template <class... Target>
    double find_ms(const char *kernel, bool present, const Target &...target) const {
        const cl_uint first = present ? 0 : load_.entries;
        time_ms(kernels_, "make_queries", load_.entries, queries_, first, load_.entries,
                cl_uint{load_.sorted});
        const double ms = time_ms(kernels_, kernel, load_.entries, target..., queries_, answers_);
        const boost::compute::buffer counter = zeroed_buffer(sizeof(cl_uint));
        time_ms(kernels_, "count_wrong", load_.entries, answers_, first, load_.entries,
                cl_uint{present}, counter);
        cl_uint wrong = 0;
        queue().enqueue_read_buffer(counter, 0, sizeof(wrong), &wrong);
        check(wrong == 0, std::string(kernel) + " gives every key's value");
        return ms;
    }

    const boost::compute::buffer &keys() const { return keys_; }

    /// Times the inserts and then the searches of all keys by heap.run, which sees to the upkeep.
    double run_ms(heap &owner, const map<cl_uint, cl_uint> &subject) const {
        const boost::compute::kernel insert(kernels_, "insert");
        const boost::compute::kernel find(kernels_, "find");
        const range all = range(load_.entries).in_groups(group_size);
        time_ms(kernels_, "make_queries", load_.entries, queries_, 0U, load_.entries, 0U);
        return wall_ms([&] {
            owner.run(insert, all, owner, subject, keys_);
            owner.run(find, all, read_only(owner), read_only(subject), queries_, answers_);
        });
    }

  private:
    static std::string options(const container_layout &layout) {
        const std::string kind = layout.kind == "map"   ? "MAP"
                                 : layout.kind == "set" ? "SET"
                                                        : "TREE";
        return "-DSUBJECT_" + kind + " -DKEY=" + (layout.key_bytes == 8 ? "ulong" : "uint");
    }

    const boost::compute::program &kernels_;
    workload load_;
    boost::compute::buffer keys_;
    boost::compute::buffer queries_;
    boost::compute::buffer answers_;
};

/// The baseline's table, at load 0.5.
boost::compute::buffer empty_table(cl_uint entries) {
    return zeroed_buffer(std::size_t{entries} * 2 * sizeof(cl_ulong));
}

figures with_rates(figures times, cl_uint entries) {
    times["G_inserts_per_s"] = entries / times.at("ms") / 1e6;
    times["G_finds_per_s"] = entries / times.at("find_ms") / 1e6;
    return times;
}

figures measure_table(cl_uint entries) {
    const rig bench({"map", 1, sizeof(cl_uint), false, sizeof(cl_uint)}, {entries}, entries);
    const cl_uint mask = 2 * entries - 1;
    return with_rates(median_of_rounds([&]() -> figures {
                          const boost::compute::buffer table = empty_table(entries);
                          return {{"ms", bench.update_ms("table_insert", table, mask)},
                                  {"find_ms", bench.find_ms("table_find", true, table, mask)},
                                  {"miss_ms", bench.find_ms("table_find", false, table, mask)},
                                  {"bytes_per_entry", static_cast<double>(table.size()) / entries}};
                      }),
                      entries);
}

template <class Container> figures measure(workload load) {
    const heap owner(queue(),
                     std::uint64_t{load.entries} * (load.entries > usual_entries() ? 64 : 128));
    Container subject(owner);
    const rig bench(subject.layout(), load, load.entries);
    constexpr bool hashed = std::is_base_of_v<detail::untyped_map, Container>;
    const figures times = median_of_rounds([&] {
        subject.clear();
        if constexpr (hashed) {
            subject.reserve(load.hinted ? load.entries : 0);
        }
        figures round{
            {"ms", bench.update_ms("insert", owner, subject)},
            {"find_ms", bench.find_ms("find", true, owner, subject)},
            {"miss_ms", bench.find_ms("find", false, owner, subject)},
            {"bytes_per_entry", static_cast<double>(owner.stats().used_bytes) / load.entries}};
        if (hashed) {
            round["lookup_ms"] = bench.find_ms("lookup", true, owner, subject);
        }
        return round;
    });
    subject.verify();
    check(subject.size() == load.entries, "the size is the number of keys");
    return with_rates(times, load.entries);
}

figures measure_against_table(bool hinted) {
    const figures table = measure_table(usual_entries());
    figures own = measure<same_map<cl_uint>>({usual_entries(), hinted});
    own["insert_vs_table"] = own.at("ms") / table.at("ms");
    own["find_vs_table"] = own.at("find_ms") / table.at("find_ms");
    own["lookup_vs_table"] = own.at("lookup_ms") / table.at("find_ms");
    return own;
}

void expect_counts(const same_map<cl_uint> &subject, cl_uint distinct, cl_uint each) {
    const auto counts = subject.to_vector();
    const auto right = [&](const auto &entry) { return entry.second == each; };
    check(counts.size() == distinct && std::all_of(counts.begin(), counts.end(), right),
          "every occurrence is counted");
}

/// Counts how often each of `distinct` keys occurs, from empty. The baseline's table has just the
/// right size.
figures measure_counting(cl_uint distinct) {
    const cl_uint entries = usual_entries();
    const heap owner(queue(), std::uint64_t{entries} * 32);
    same_map<cl_uint> subject(owner);
    const rig bench(subject.layout(), {entries}, distinct);
    figures times = median_of_rounds([&]() -> figures {
        subject.clear();
        return {
            {"ms", bench.update_ms("tally", owner, subject)},
            {"table_ms", bench.update_ms("table_tally", empty_table(distinct), 2 * distinct - 1)},
            {"bytes_per_entry", static_cast<double>(owner.stats().used_bytes) / distinct}};
    });
    expect_counts(subject, distinct, entries / distinct);
    return times;
}

/// The same by one bulk call, by the host's clock, in a heap that was made with no size.
figures measure_bulk_counting(cl_uint distinct) {
    const cl_uint entries = usual_entries();
    const heap owner(queue());
    same_map<cl_uint> subject(owner);
    const rig bench(subject.layout(), {entries}, distinct);
    const auto keys = boost::compute::make_buffer_iterator<cl_uint>(bench.keys());
    figures times = median_of_rounds([&]() -> figures {
        subject.clear();
        const double ms = wall_ms([&] { subject.increment(keys, keys + entries); });
        return {{"ms", ms},
                {"again_ms", wall_ms([&] { subject.increment(keys, keys + entries); })}};
    });
    expect_counts(subject, distinct, 2 * entries / distinct);
    return times;
}

/// Inserts from empty and then finds, with no hint and with all upkeep, by the host's clock: by
/// heap.run in a map that was cleared and in a new one, and by bulk calls in a new one.
figures measure_growing() {
    const cl_uint entries = usual_entries();
    heap owner(queue());
    same_map<cl_uint> kept(owner);
    const rig bench(kept.layout(), {entries}, entries);
    const auto keys = boost::compute::make_buffer_iterator<cl_uint>(bench.keys());
    boost::compute::vector<cl_uint> found(entries, queue().get_context());
    return median_of_rounds([&] {
        figures round{{"ms", bench.run_ms(owner, kept)}};
        bench.find_ms("find", true, owner, kept);
        kept.clear();
        round["new_ms"] = bench.run_ms(owner, same_map<cl_uint>(owner));
        same_map<cl_uint> fresh(owner);
        round["bulk_ms"] = wall_ms([&] {
            fresh.insert(keys, keys + entries, keys);
            check(fresh.find(keys, keys + entries, found) == entries, "every key is found");
        });
        return round;
    });
}

/// Memory rises and falls as levels fill, so this tries eight sizes to each doubling, from 1,024
/// entries on.
template <class Container> figures measure_memory() {
    const heap owner(queue(), std::uint64_t{usual_entries()} * 128);
    Container subject(owner);
    const double payload_bytes = subject.layout().key_bytes + subject.layout().element_bytes;
    std::vector<double> ratios;
    double ms = 0;
    for (cl_uint entries = 1024, step = 256; entries <= usual_entries(); entries += step) {
        subject.clear();
        ms += rig(subject.layout(), {entries}, entries).update_ms("insert", owner, subject);
        check(subject.size() == entries, "the size is the number of keys");
        ratios.push_back(static_cast<double>(owner.stats().used_bytes) / entries / payload_bytes);
        step *= entries == 16 * step ? 2 : 1;
    }
    const auto [least, most] = std::minmax_element(ratios.begin(), ratios.end());
    return {{"ms", ms}, {"least_vs_payload", *least}, {"most_vs_payload", *most}};
}

template <class Container> bool add_workload(const std::string &name, bool hinted, bool sorted) {
    return add_row(name, [=] { return measure<Container>({usual_entries(), hinted, sorted}); });
}

const bool added =
    add_row("map/table", [] { return measure_table(usual_entries()); }) &&
    add_row("map/hinted", [] { return measure_against_table(true); }) &&
    add_row("map/from_empty", [] { return measure_against_table(false); }) &&
    add_row("map/from_empty_huge",
            [] {
                return measure<same_map<cl_uint>>(
                    {static_cast<cl_uint>(scaled(1 << 20, 100'000'000))});
            }) &&
    add_workload<same_map<cl_ulong>>("map/64_hinted", true, false) &&
    add_workload<same_map<cl_ulong>>("map/64_from_empty", false, false) &&
    add_row("map/count_few", [] { return measure_counting(1 << 10); }) &&
    add_row("map/count_many", [] { return measure_counting(usual_entries() / 16); }) &&
    add_row("map/bulk_count_few", [] { return measure_bulk_counting(1 << 10); }) &&
    add_row("map/bulk_count_many", [] { return measure_bulk_counting(usual_entries() / 16); }) &&
    add_row("map/growing", measure_growing) &&
    add_row("map/memory", measure_memory<same_map<cl_uint>>) &&
    add_workload<set<cl_uint>>("set/hinted", true, false) &&
    add_workload<set<cl_uint>>("set/from_empty", false, false) &&
    add_row("set/memory", measure_memory<set<cl_uint>>) &&
    add_workload<same_tree<cl_uint>>("tree/random", false, false) &&
    add_workload<same_tree<cl_uint>>("tree/sorted", false, true) &&
    add_workload<same_tree<cl_ulong>>("tree/64_random", false, false);

} // namespace
} // namespace cairn::bench::maps
