// The matching rows of each probe as a CSR, against a chained table with a head for each row.
#include "microbench/jobs/jobs.hpp"
#include "microbench/jobs/join.cl.hpp"

namespace cairn::bench::jobs {
namespace {

class hash_join {
  public:
    explicit hash_join(cl_uint count) : count_(count) {
        boost::compute::kernel make_rows(built_, "make_rows");
        enqueue(make_rows, count, keys_, probes_, rows_, count / 2);
    }

    figures measure() {
        start_cold(); // Builds the programs.
        const double cold_ms = start_cold();
        figures result = median_of_rounds([&] {
            figures round{{"table_ms", job_ms([&] { join_by_table(); })}};
            round["ms"] = job_ms([&] { join_by_multimap(); });
            round["clear_ms"] = job_ms([&] { rows_by_key_->clear(); });
            round["ms"] += round["clear_ms"]; // The table's time includes its clearing too.
            return round;
        });
        result["vs_table"] = result.at("ms") / result.at("table_ms");
        result["cold_ms"] = cold_ms;
        result["peak_mib"] = in_mib(held_bytes(*owner_));
        result["table_mib"] = in_mib(heads_.size() + links_.size());
        expected_.sort_rows(plain_queue());
        found_.sort_rows(plain_queue());
        check(have_same_rows(found_, expected_), "both ways give the same matches");
        return result;
    }

  private:
    void join_by_table() {
        detail::fill_with_zeros(plain_queue(), heads_);
        enqueue(build_, count_, heads_, links_, keys_, count_ - 1);
        const boost::compute::buffer offsets =
            detail::resized(expected_.offsets, count_ + 1, plain_queue());
        enqueue(count_matches_, count_, heads_, links_, keys_, count_ - 1, probes_, offsets);
        sums_.scan(offsets, count_);
        enqueue(fill_, count_, heads_, links_, keys_, count_ - 1, probes_, offsets,
                detail::resized(expected_.values, sums_.total(), plain_queue()));
    }

    /// From an empty multimap.
    void join_by_multimap() {
        rows_by_key_->insert(keys_.begin(), keys_.end(), rows_.begin());
        rows_by_key_->join(probes_.begin(), probes_.end(), found_);
    }

    double start_cold() {
        rows_by_key_.reset();
        const double ms = job_ms([&] {
            rows_by_key_.emplace(owner_.emplace(plain_queue()));
            join_by_multimap();
        });
        rows_by_key_->clear();
        return ms;
    }

    cl_uint count_;
    const boost::compute::program &built_ = program(embedded::microbench::join_cl);
    boost::compute::kernel build_{built_, "table_build"};
    boost::compute::kernel count_matches_{built_, "table_count"};
    boost::compute::kernel fill_{built_, "table_fill"};
    boost::compute::vector<cl_uint> keys_{count_, queue().get_context()};
    boost::compute::vector<cl_uint> probes_{count_, queue().get_context()};
    boost::compute::vector<cl_uint> rows_{count_, queue().get_context()};
    boost::compute::buffer heads_{queue().get_context(), count_ * sizeof(cl_uint)};
    boost::compute::buffer links_{queue().get_context(), count_ * sizeof(cl_uint)};
    detail::scanner sums_{plain_queue()};
    csr<cl_uint> expected_{queue().get_context()};
    csr<cl_uint> found_{queue().get_context()};
    std::optional<heap> owner_;
    std::optional<multimap<cl_uint, cl_uint>> rows_by_key_;
};

const bool join_row_added = add_row(
    "job/join", [] { return hash_join(static_cast<cl_uint>(scaled(1 << 18, 1 << 23))).measure(); });

} // namespace
} // namespace cairn::bench::jobs
