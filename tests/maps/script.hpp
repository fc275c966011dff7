// Scripts of operations, run by script.cl on a container of any kind, and the types to try them on.
#pragma once

#include <cairn/map.hpp>
#include <cairn/tree.hpp>

#include "tests/support/harness.hpp"

#include <array>
#include <memory>
#include <random>

namespace cairn::test {

enum class action : cl_uint {
    insert,
    insert_or_get,
    find,
    erase,
    size,
    compact,
    destroy,
    key_sum,
    lower_bound,
    min,
    max,
    next,
    previous
};

/// The values of cairn_insert_result.
enum insert_result : cl_uint { no_room, inserted, present };

/// Keys are held as 64 bits, signed ones extended.
struct operation {
    cl_ulong key;
    action what;
    cl_uint tag; ///< the value to insert, below 2^24; for key_sum, a number of parts
};

struct outcome {
    cl_ulong key;
    cl_uint status; ///< an insert_result; or 1 for true, or for a value that was read whole
    cl_uint tag;
    cl_uint began;
    cl_uint ended;
};

using script = std::vector<operation>;

/// Tags by key. A set's are 0.
using contents = std::map<cl_ulong, cl_uint>;

template <std::size_t Bytes> struct tagged { std::array<cl_uchar, Bytes> bytes; };

/// A container under test, with its types erased.
class subject {
  public:
    virtual ~subject() = default;
    virtual const container &get() const = 0;
    virtual void compact() = 0;
    virtual void clear() = 0;

    /// Verifies the container, checks its size, and copies it out.
    virtual contents read() const = 0;

    bool is_set() const { return get().layout().kind == "set"; }
    bool is_tree() const { return get().layout().kind == "tree"; }

    /// A key of the container's type with the low bits of `bits`.
    cl_ulong key(cl_ulong bits) const;

    /// Of n work-items, number i runs operations i, i + n, and so on.
    std::vector<outcome> run(const heap &owner, const script &operations,
                             std::size_t work_items) const;
};

/// A kind of container and its types.
struct variant {
    std::string name;
    std::function<std::unique_ptr<subject>(const heap &)> make;
};

inline void PrintTo(const variant &printed, std::ostream *out) { *out << printed.name; }

const std::vector<variant> &variants();

/// The trees among those.
std::vector<variant> trees();

/// Trees whose leaves do not fit in 80 bytes aligned to 16, as a fork does.
const std::vector<variant> &wide_trees();

/// Gives each test a generator, and a check of what is left when its container has gone.
class keyed_test : public testing::TestWithParam<variant> {
  protected:
    void start(std::uint64_t heap_bytes);
    void TearDown() override;

    /// Runs a script on as many work-items as can contend.
    std::vector<outcome> run_together(const script &operations) const;

    std::mt19937_64 random_{seed()};
    std::unique_ptr<heap> heap_;
    std::unique_ptr<subject> subject_;
};

/// A 64-bit key with this hash. Each `high` gives another.
cl_ulong key_with_hash(cl_uint hash, cl_uint high);

} // namespace cairn::test
