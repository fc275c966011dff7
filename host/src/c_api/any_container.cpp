// The untyped C++ class of each kind, behind the calls of cairn_container.
#include "host/src/c_api/any_container.hpp"

#include <cairn/cairn.hpp>

#include "host/src/c_api/layouts.hpp"
#include "host/src/c_api/overwrite.cl.hpp"
#include "host/src/containers/container_state.hpp"

namespace cairn::detail {

const boost::compute::buffer &copy_target::with_room(const container &source,
                                                     std::size_t size_bytes) {
    const container_state &state = container_access::state(source);
    if (buffer.get() == nullptr || buffer.size() < size_bytes ||
        buffer.get_context() != state.heap.context) {
        buffer = state.scratch(size_bytes);
    }
    is_used = true;
    return buffer;
}

entry_buffers copy_targets::entries_with_room(const container &source, std::size_t count) {
    const auto room = [&](copy_target &target, std::size_t bytes) {
        return bytes != 0 ? target.with_room(source, count * bytes) : boost::compute::buffer();
    };
    return {room(keys, source.layout().key_bytes), room(values, source.layout().element_bytes)};
}

namespace {

/// The calls that every kind has.
template <class Untyped> class any_of_kind : public cairn_container, public Untyped {
  public:
    const container &held() const override { return *this; }
    std::size_t size() const override { return Untyped::size(); }
    void clear() override { Untyped::clear(); }
    void verify() const override { Untyped::verify(); }

  protected:
    using Untyped::Untyped;

    std::size_t element_bytes() const { return this->layout().element_bytes; }

    device_range checked(const cairn_range *given, std::size_t bytes, const char *name) const {
        device_range made{boost::compute::buffer(required(given, name)->buffer), given->first,
                          given->count};
        if (made.buffer.get() != nullptr &&
            made.buffer.get_context() != this->command_queue().get_context()) {
            throw error(std::string("the buffer of `") + name + "` is of another context");
        }
        return within_buffer(std::move(made), bytes);
    }

    device_range values_in(const cairn_range *given) const {
        return checked(given, element_bytes(), "values");
    }

    device_range values_for(const device_range &keys, const cairn_range *given) const {
        if (required(given, "values")->count != keys.count) {
            throw error("there are " + std::to_string(keys.count) + " keys and " +
                        std::to_string(given->count) + " values");
        }
        return values_in(given);
    }

    boost::compute::buffer results_for(const device_range &keys, cl_mem buffer, std::size_t bytes,
                                       const char *name) const {
        const cairn_range whole{buffer, 0, keys.count};
        return checked(&whole, bytes, name).buffer;
    }
};

template <class Untyped> class any_with_rows : public any_of_kind<Untyped> {
  public:
    any_with_rows(const heap &owner, std::size_t rows, const cairn_layout &given)
        : any_of_kind<Untyped>(owner, element_in(given.element), rows) {}

    std::size_t copy_into(copy_targets &out) const override {
        const std::size_t bytes = this->element_bytes();
        const bool has_spare = out.values.buffer.get() != nullptr;
        // An output asks for 0 first, and saves a pass if it gets enough. The last total may be.
        std::size_t total = 0;
        this->flatten_to(out.offsets.with_room(*this, (this->count() + 1) * sizeof(cl_uint)),
                         [&](std::size_t asked) {
                             if (!has_spare && asked != 0 && asked < last_total_ / 2) {
                                 out.values = {};
                             }
                             total = asked;
                             return out.values.with_room(
                                 *this, (asked != 0 || has_spare ? asked : last_total_) * bytes);
                         });
        return last_total_ = total;
    }

  private:
    mutable std::size_t last_total_ = 0;
};

struct any_output : any_with_rows<untyped_output> {
    using any_with_rows::any_with_rows;

    void reserve(std::size_t count) override { untyped_output::reserve(count); }
};

struct any_arrays : any_with_rows<untyped_arrays> {
    using any_with_rows::any_with_rows;

    void resize(std::size_t rows) override { untyped_arrays::resize(rows); }
    void release() override { untyped_arrays::release(); }

    std::size_t insert(const cairn_range *keys, const cairn_range *values) override {
        const device_range rows = checked(keys, sizeof(cl_uint), "keys");
        append(rows, values_for(rows, values));
        return rows.count;
    }
};

struct any_array : any_of_kind<untyped_array> {
    any_array(const heap &owner, std::size_t /*rows*/, const cairn_layout &given)
        : any_of_kind(owner, element_in(given.element)) {}

    std::size_t capacity() const override { return untyped_array::capacity(); }
    void reserve(std::size_t count) override { untyped_array::reserve(count); }
    void release() override { untyped_array::release(); }

    std::size_t insert(const cairn_range * /*keys*/, const cairn_range *values) override {
        append(values_in(values));
        return values->count;
    }

    std::size_t find(const cairn_range *keys, cl_mem values,
                     const void * /*missing*/) const override {
        const device_range indices = checked(keys, sizeof(cl_uint), "keys");
        gather(indices, results_for(indices, values, element_bytes(), "values"));
        return indices.count;
    }

    std::size_t copy_into(copy_targets &out) const override {
        const std::size_t count = size();
        copy(count, out.values.with_room(*this, count * element_bytes()));
        return count;
    }
};

template <class Untyped> struct any_linked : any_of_kind<Untyped> {
    any_linked(const heap &owner, std::size_t /*rows*/, const cairn_layout &given)
        : any_of_kind<Untyped>(owner, element_in(given.element)) {}

    std::size_t copy_into(copy_targets &out) const override {
        const std::size_t count = this->size();
        this->copy(out.values.with_room(*this, count * this->element_bytes()));
        return count;
    }
};

struct any_list : any_linked<untyped_list> {
    using any_linked::any_linked;

    void compact() override { sweep(); }

    std::size_t insert(const cairn_range * /*keys*/, const cairn_range *values) override {
        push_front(values_in(values));
        return values->count;
    }
};

struct any_queue : any_linked<untyped_queue> {
    using any_linked::any_linked;

    std::size_t insert(const cairn_range * /*keys*/, const cairn_range *values) override {
        push(values_in(values));
        return values->count;
    }
};

template <class Untyped> class any_keyed : public any_of_kind<Untyped> {
  public:
    std::size_t copy_into(copy_targets &out) const override {
        std::size_t total = 0;
        this->gather(
            [&](std::size_t count) { return out.entries_with_room(*this, total = count); });
        return total;
    }

  protected:
    using any_of_kind<Untyped>::any_of_kind;

    bool has_values() const { return this->element_bytes() != 0; }

    device_range keys_in(const cairn_range *given) const {
        return this->checked(given, this->layout().key_bytes, "keys");
    }
};

/// A container that has each key once.
template <class Untyped> class any_unique : public any_keyed<Untyped> {
  public:
    void compact() override { Untyped::compact(); }

    std::size_t insert(const cairn_range *keys, const cairn_range *values) override {
        const device_range given = keys_in(keys);
        return this->insert_range(given,
                                  has_values() ? this->values_for(given, values) : device_range{});
    }

    void set(const void *key, const void *value) override {
        if (!has_values()) {
            this->lacks("set");
        }
        const device_range keys = one(key, this->layout().key_bytes);
        const device_range values = one(value, this->element_bytes());
        if (this->insert_range(keys, values) == 0) {
            const std::string source =
                std::string(this->state().source()) + embedded::host::overwrite_cl;
            this->state().run_one({"overwrite", source.c_str()}, keys.buffer, values.buffer);
        }
    }

    std::size_t find(const cairn_range *keys, cl_mem values, const void *missing) const override {
        if (!has_values()) {
            this->lacks("find");
        }
        const device_range given = keys_in(keys);
        const std::vector<std::byte> zero(this->element_bytes());
        return this->find_range(given, this->results_for(given, values, zero.size(), "values"),
                                missing != nullptr ? missing : zero.data());
    }

    std::size_t contains(const cairn_range *keys, cl_mem flags) const override {
        const device_range given = keys_in(keys);
        return this->flag_range(given, this->results_for(given, flags, sizeof(cl_uchar), "flags"));
    }

    std::size_t erase(const cairn_range *keys) override { return this->erase_range(keys_in(keys)); }

  protected:
    using any_keyed<Untyped>::any_keyed;
    using any_keyed<Untyped>::has_values;
    using any_keyed<Untyped>::keys_in;

  private:
    device_range one(const void *bytes, std::size_t size_bytes) const {
        device_range made{this->state().scratch(size_bytes), 0, 1};
        this->state().write(made.buffer, 0, size_bytes, bytes);
        return made;
    }
};

class any_map : public any_unique<untyped_map> {
  public:
    any_map(const heap &owner, std::size_t /*rows*/, const cairn_layout &given)
        : any_unique(owner, layout_of_each(given), numbers_in_values(given), 0),
          value_(given.element) {}

    void reserve(std::size_t count) override { untyped_map::reserve(count); }

    std::size_t update_values(cairn_update what, const cairn_range *keys,
                              const cairn_range *amounts) override {
        constexpr std::array updates{update::add, update::assign, update::min, update::max};
        if (static_cast<std::size_t>(what) >= updates.size()) {
            throw error("there is no such update");
        }
        if (value_.numbers == CAIRN_NUMBERS_NONE || value_.components > 1 ||
            (element_bytes() != 4 && element_bytes() != 8)) {
            throw error("only a value that is a scalar of 32 or 64 bits can be updated atomically");
        }
        const device_range given = keys_in(keys);
        const bool is_for_all = required(amounts, "amounts")->count == 1;
        return update_range(updates[what], given,
                            is_for_all ? values_in(amounts) : values_for(given, amounts),
                            value_.numbers != CAIRN_NUMBERS_UNSIGNED);
    }

  private:
    cairn_type value_;
};

struct any_tree : any_unique<untyped_tree> {
    any_tree(const heap &owner, std::size_t /*rows*/, const cairn_layout &given)
        : any_unique(owner, layout_of_each(given), numbers_in_values(given)) {}
};

struct any_multimap : any_keyed<untyped_multimap> {
    any_multimap(const heap &owner, std::size_t /*rows*/, const cairn_layout &given)
        : any_keyed(owner, layout_of_each(given), numbers_in_values(given), 0) {}

    void reserve(std::size_t count) override { untyped_multimap::reserve(count); }
    std::size_t erase(const cairn_range *keys) override { return erase_values(keys_in(keys)); }

    std::size_t insert(const cairn_range *keys, const cairn_range *values) override {
        const device_range given = keys_in(keys);
        append_range(given, values_for(given, values));
        return given.count;
    }

    void count_values(const cairn_range *keys, cl_mem counts) const override {
        const device_range given = keys_in(keys);
        count_range(given, results_for(given, counts, sizeof(cl_uint), "counts"));
    }

    std::size_t join(const cairn_range *keys, copy_targets &out) const override {
        const device_range given = keys_in(keys);
        std::size_t total = 0;
        join_range(given, out.offsets.with_room(*this, (given.count + 1) * sizeof(cl_uint)),
                   [&](std::size_t count) {
                       total = count;
                       return out.values.with_room(*this, count * element_bytes());
                   });
        return total;
    }
};

struct any_many : any_of_kind<untyped_many> {
    any_many(const heap &owner, std::size_t rows, const cairn_layout &given)
        : any_of_kind(owner, layout_of_each(given), numbers_in_values(given), rows) {}

    void resize(std::size_t rows) override { untyped_many::resize(rows); }

    std::size_t copy_into(copy_targets &out) const override {
        std::size_t total = 0;
        flatten_to(out.offsets.with_room(*this, (count() + 1) * sizeof(cl_uint)),
                   [&](std::size_t asked) { return out.entries_with_room(*this, total = asked); });
        return total;
    }
};

template <class Any>
std::unique_ptr<cairn_container> made_or_opened(heap &owner, const cairn_layout &layout,
                                                std::size_t rows, const char *name) {
    return std::make_unique<Any>(name != nullptr ? owner.open<Any>(name, layout)
                                                 : Any(owner, rows, layout));
}

} // namespace

std::unique_ptr<cairn_container> any_container(heap &owner, const cairn_layout &layout,
                                               std::size_t rows, const char *name) {
    switch (layout.kind) {
    case CAIRN_KIND_OUTPUT:
        return made_or_opened<any_output>(owner, layout, rows, name);
    case CAIRN_KIND_ARRAY:
        return made_or_opened<any_array>(owner, layout, rows, name);
    case CAIRN_KIND_ARRAYS:
        return made_or_opened<any_arrays>(owner, layout, rows, name);
    case CAIRN_KIND_LIST:
        return made_or_opened<any_list>(owner, layout, rows, name);
    case CAIRN_KIND_QUEUE:
        return made_or_opened<any_queue>(owner, layout, rows, name);
    case CAIRN_KIND_MAP:
    case CAIRN_KIND_SET:
        return made_or_opened<any_map>(owner, layout, rows, name);
    case CAIRN_KIND_TREE:
        return made_or_opened<any_tree>(owner, layout, rows, name);
    case CAIRN_KIND_MULTIMAP:
        return made_or_opened<any_multimap>(owner, layout, rows, name);
    case CAIRN_KIND_VECTORS:
    case CAIRN_KIND_LISTS:
    case CAIRN_KIND_QUEUES:
    case CAIRN_KIND_MAPS:
    case CAIRN_KIND_SETS:
    case CAIRN_KIND_TREES:
        return made_or_opened<any_many>(owner, layout, rows, name);
    }
    throw error("there is no such kind of container");
}

} // namespace cairn::detail
