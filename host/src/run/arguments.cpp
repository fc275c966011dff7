#include "host/src/run/arguments.hpp"

#include "host/src/containers/container_state.hpp"
#include "host/src/program/parameters.hpp"

#include <cfloat>
#include <cmath>

namespace cairn::detail {
namespace {

/// An integer of up to 64 bits, of either sign.
struct whole_number {
    bool is_negative;
    std::uint64_t magnitude;
};

std::optional<whole_number> whole_number_of(std::monostate /*none*/) { return std::nullopt; }
std::optional<whole_number> whole_number_of(std::uint64_t value) { return {{false, value}}; }

std::optional<whole_number> whole_number_of(std::int64_t value) {
    return {{value < 0, value < 0 ? 0 - static_cast<std::uint64_t>(value)
                                  : static_cast<std::uint64_t>(value)}};
}

std::optional<whole_number> whole_number_of(double value) {
    if (std::abs(value) < 0x1p64 && std::trunc(value) == value) {
        return {{value < 0, static_cast<std::uint64_t>(std::abs(value))}};
    }
    return std::nullopt;
}

/// Sets one argument, whichever kind it is.
struct argument_binder {
    boost::compute::kernel &kernel;
    std::size_t index;
    const boost::compute::command_queue &queue;
    const argument &given;
    bool restores;
    bound_arguments &bound;
    std::vector<std::pair<bool, container_state *>> &containers;
    parameter declared = parameter_of(kernel, index);

    [[noreturn]] void refuse(const std::string &cause) const {
        throw error(argument_name(kernel, index) +
                    (declared.is_known() ? " (" + declared.type + ") " : " ") + cause);
    }

    bool is_written() const { return declared.is_written && !given.is_read_only; }

    void refuse_if_written(const char *what) const {
        if (restores && is_written()) {
            refuse(std::string("is ") + what +
                   ", which cannot be restored for a second run: pass a buffer, or mark it "
                   "cairn::read_only if the kernel does not change it");
        }
    }

    void add_heap(const std::shared_ptr<heap_state> &heap) const {
        const bool is_container =
            declared.is_known() && !declared.is_heap() &&
            !declared_container(kernel.get_program(), queue.get_device(), declared.type)
                 .kind.empty();
        if (is_container || (declared.is_known() && !declared.is_memory)) {
            refuse("is given a heap");
        }
        if (heap->queue != queue) {
            refuse("is a heap of another queue");
        }
        heap->memory.bind(kernel, index);
        auto found = std::find_if(bound.heaps.begin(), bound.heaps.end(),
                                  [&](const auto &one) { return one.heap == heap; });
        found = found != bound.heaps.end() ? found : bound.heaps.insert(found, {heap});
        // A `const cairn_heap` is a constant pointer, whatever a driver reports.
        found->is_written |= declared.is_heap() ? !given.is_read_only : is_written();
    }

    void operator()(const heap *value) const { add_heap(heap_access::share(*value)); }

    void operator()(const container *value) const {
        set_container_arg()(kernel, index, *value);
        containers.emplace_back(is_written(), &container_access::state(*value));
    }

    void check_elements() const {
        const auto built_in = built_in_type(declared.type);
        const bool has_floats = given.component.made_of == numbers::floats;
        if (built_in && given.component.made_of != numbers::opaque &&
            (built_in->first.is_float != has_floats ||
             built_in->first.size_bytes != given.component.size_bytes)) {
            refuse("is given an array of " + std::to_string(8 * given.component.size_bytes) +
                   (has_floats ? "-bit floats" : "-bit integers") +
                   ": convert it, or pass its buffer if the kernel is to read the same bytes");
        }
    }

    void operator()(cl_mem value) const {
        if (const std::shared_ptr<heap_state> heap = heap_with(value)) {
            add_heap(heap);
            return;
        }
        if (declared.is_known() && !declared.is_memory) {
            refuse("is given a buffer");
        }
        if (declared.is_heap() && value != nullptr) {
            refuse("is given a buffer that is no heap's. A heap's buffer changes when it grows, so "
                   "pass the heap itself");
        }
        check_elements();
        kernel.set_arg(index, value);
        if (value == nullptr || !is_written()) {
            return;
        }
        const boost::compute::buffer memory(value);
        if ((memory.get_memory_flags() & CL_MEM_READ_ONLY) != 0) {
            return;
        }
        if (memory.get_memory_type() != CL_MEM_OBJECT_BUFFER) {
            refuse_if_written("an image or a pipe");
        } else {
            bound.written_buffers.push_back(memory);
        }
    }

    void operator()(const argument::setter &set) const {
        refuse_if_written("shared virtual memory or of a type that Cairn does not know");
        set(kernel, index);
    }

    void operator()(const argument::bytes &value) const {
        if (declared.is_memory) {
            refuse("is given no buffer");
        }
        const auto built_in = built_in_type(declared.type);
        // A half has no type of its own on the host, and so is passed as its bits.
        if (given.number.index() != 0 && declared.is_known() && declared.type != "half") {
            const boost::compute::program program = kernel.get_program();
            if (const auto scalar =
                    built_in && built_in->second == 1
                        ? built_in->first
                        : declared_scalar(program, queue.get_device(), declared.type)) {
                scalar->is_float ? set_float(*scalar) : set_integer(*scalar);
                return;
            }
            if (built_in || !program.source().empty()) {
                refuse("is given a number");
            }
        }
        if (built_in &&
            clash(value.made_of, built_in->first.is_float ? numbers::floats : numbers::integers)) {
            refuse("is given another type of vector");
        }
        const cl_int status =
            clSetKernelArg(kernel, static_cast<cl_uint>(index), value.size, value.data);
        if (status != CL_SUCCESS) {
            refuse("does not take a value of " + std::to_string(value.size) +
                   " bytes: " + boost::compute::opencl_error::to_string(status));
        }
    }

    std::optional<whole_number> whole() const {
        return std::visit([](auto number) { return whole_number_of(number); }, given.number);
    }

    void set_integer(scalar_type type) const {
        const std::optional<whole_number> number = whole();
        const std::uint64_t most =
            UINT64_MAX >> (64 - 8 * type.size_bytes + (type.is_signed ? 1 : 0));
        if (!number || number->magnitude > (!number->is_negative ? most
                                            : type.is_signed     ? most + 1
                                                                 : 0)) {
            refuse("cannot hold the number that it is given");
        }
        const std::uint64_t bits = number->is_negative ? 0 - number->magnitude : number->magnitude;
        kernel.set_arg(index, type.size_bytes, &bits); // The low bytes come first.
    }

    /// A fraction is rounded, but an integer must stay what it is.
    void set_float(scalar_type type) const {
        const double *fraction = std::get_if<double>(&given.number);
        const whole_number number = whole().value_or(whole_number{});
        const double wide = fraction != nullptr ? *fraction
                                                : static_cast<double>(number.magnitude) *
                                                      (number.is_negative ? -1 : 1);
        const bool is_narrow = type.size_bytes == sizeof(float);
        const bool overflows = is_narrow && std::isfinite(wide) && std::abs(wide) > FLT_MAX;
        const auto narrow = static_cast<float>(overflows ? 0 : wide);
        const auto kept = whole_number_of(is_narrow ? narrow : wide);
        if (overflows || type.size_bytes < sizeof(float) ||
            (fraction == nullptr && (!kept || kept->magnitude != number.magnitude))) {
            refuse("cannot hold the number that it is given");
        }
        kernel.set_arg(index, type.size_bytes,
                       is_narrow ? static_cast<const void *>(&narrow) : &wide);
    }
};

} // namespace

bound_arguments bind_arguments(boost::compute::kernel &kernel,
                               const boost::compute::command_queue &queue,
                               const std::vector<argument> &arguments, bool restores) {
    if (arguments.size() != kernel.arity()) {
        throw error("kernel " + kernel.name() + " takes " + std::to_string(kernel.arity()) +
                    " arguments, the heap included, not " + std::to_string(arguments.size()));
    }
    bound_arguments bound;
    std::vector<std::pair<bool, container_state *>> containers;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        stop_following(kernel, index);
        std::visit(
            argument_binder{kernel, index, queue, arguments[index], restores, bound, containers},
            arguments[index].value);
    }
    for (const auto &[is_written, given] : containers) {
        const auto home = std::find_if(
            bound.heaps.begin(), bound.heaps.end(),
            [owner = &given->heap](const auto &one) { return one.heap.get() == owner; });
        if (home == bound.heaps.end()) {
            throw error("kernel " + kernel.name() + " is given a container (" +
                        to_string(given->layout) + ") whose heap is not among its arguments");
        }
        (is_written ? home->written_tenants : home->read_tenants).push_back(given);
    }
    return bound;
}

} // namespace cairn::detail
