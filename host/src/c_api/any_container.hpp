// The one handle that C has for a container of any kind.
#pragma once

#include <cairn/container.hpp>

#include "host/src/c_api/boundary.hpp"

#include <memory>

namespace cairn::detail {

/// A buffer that a copy is written to: a spare one if that is large enough, and otherwise new.
struct copy_target {
    const boost::compute::buffer &with_room(const container &source, std::size_t size_bytes);

    boost::compute::buffer buffer;
    bool is_used = false;
};

struct copy_targets {
    /// For so many keys and values. Either is null if the container has none.
    entry_buffers entries_with_room(const container &source, std::size_t count);

    copy_target offsets, keys, values;
};

} // namespace cairn::detail

/// Each kind overrides the calls that its C++ class has, and the others throw.
struct cairn_container {
    virtual ~cairn_container() = default;

    virtual const cairn::container &held() const = 0;
    virtual std::size_t size() const = 0;
    virtual void clear() = 0;
    virtual void verify() const = 0;

    /// Returns the number of elements or entries.
    virtual std::size_t copy_into(cairn::detail::copy_targets &out) const = 0;

    virtual std::size_t capacity() const { lacks("capacity"); }
    virtual void reserve(std::size_t /*count*/) { lacks("reserve"); }
    virtual void resize(std::size_t /*rows*/) { lacks("resize"); }
    virtual void compact() { lacks("compact"); }
    virtual void release() { lacks("release"); }

    virtual std::size_t insert(const cairn_range * /*keys*/, const cairn_range * /*values*/) {
        lacks("insert");
    }
    virtual void set(const void * /*key*/, const void * /*value*/) { lacks("set"); }
    virtual std::size_t find(const cairn_range * /*keys*/, cl_mem /*values*/,
                             const void * /*missing*/) const {
        lacks("find");
    }
    virtual std::size_t contains(const cairn_range * /*keys*/, cl_mem /*flags*/) const {
        lacks("contains");
    }
    virtual std::size_t erase(const cairn_range * /*keys*/) { lacks("erase"); }
    virtual std::size_t update_values(cairn_update /*what*/, const cairn_range * /*keys*/,
                                      const cairn_range * /*amounts*/) {
        lacks("update");
    }
    virtual void count_values(const cairn_range * /*keys*/, cl_mem /*counts*/) const {
        lacks("count");
    }
    virtual std::size_t join(const cairn_range * /*keys*/,
                             cairn::detail::copy_targets & /*out*/) const {
        lacks("join");
    }

  protected:
    [[noreturn]] void lacks(const std::string &call) const {
        throw cairn::error("this container (" + to_string(held().layout()) + ") has no " + call);
    }
};

namespace cairn::detail {

/// The container that has a name, or for null a new one.
std::unique_ptr<cairn_container> any_container(heap &owner, const cairn_layout &layout,
                                               std::size_t rows, const char *name);

} // namespace cairn::detail
