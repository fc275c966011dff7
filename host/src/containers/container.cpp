#include <cairn/container.hpp>

#include "host/src/containers/container_state.hpp"
#include "host/src/containers/key_forms.hpp"
#include "host/src/containers/many.hpp"
#include "host/src/program/parameters.hpp"

#include <cstring>
#include <tuple>

namespace cairn {
namespace {

/// Throws if a kernel's argument is declared as something else. See CAIRN__DESCRIBE.
void check_argument(const detail::container_state &given, const boost::compute::kernel &kernel,
                    std::size_t index) {
    using namespace detail;
    const parameter declared = parameter_of(kernel, index);
    const auto differs = [&](const std::string &theirs, const std::string &ours) {
        return error(argument_name(kernel, index) + " is " +
                     (declared.is_heap() ? "cairn_heap" : declared.type) + " (" + theirs +
                     "), but the host's container differs (" + ours + ")");
    };
    if (declared.is_known() && (declared.is_heap() || !declared.is_memory)) {
        throw differs("no container", to_string(given.layout));
    }
    // An element's type is known only by the name that it was declared with.
    std::string type = declared.type;
    container_layout ours = singular(given.layout);
    for (bool is_inner = false;; is_inner = true, ours = inner_layout(ours)) {
        const auto [kind, words] =
            declared_container(kernel.get_program(), given.heap.queue.get_device(), type);
        if (kind.empty()) {
            return;
        }
        cairn__declaration facts{};
        static_assert(sizeof(facts) == sizeof(words));
        std::memcpy(&facts, words.data(), sizeof(facts));
        container_layout theirs =
            layout_with_form(kind, facts.key_bytes, facts.key_form, facts.element_bytes);
        const std::string described = (is_inner ? "with an inner " : "") + to_string(theirs);
        theirs.version = ours.version;
        theirs.inner = facts.numbers == CAIRN__OPAQUE ? ours.inner : "";
        if (theirs != ours) {
            throw differs(described, to_string(given.layout));
        }
        const bool has_floats = facts.numbers == CAIRN__FLOATS;
        if (!is_inner && facts.numbers != CAIRN__OPAQUE &&
            clash(has_floats ? numbers::floats : numbers::integers, given.made_of)) {
            throw differs(has_floats ? "floats" : "integers", has_floats ? "integers" : "floats");
        }
        if (ours.inner.empty()) {
            return;
        }
        type.assign(facts.element_type,
                    std::find(facts.element_type, std::end(facts.element_type), '\0'));
    }
}

} // namespace

detail::device_range detail::within_buffer(device_range range, std::size_t element_bytes) {
    if (range.count == 0) {
        return range;
    }
    const std::uint64_t held = range.buffer.get() ? range.buffer.size() / element_bytes : 0;
    if (range.first > held || range.count > held - range.first) {
        throw error("a range of " + std::to_string(range.count) + " elements from position " +
                    std::to_string(range.first) + " runs past the end of a buffer that holds " +
                    std::to_string(held));
    }
    return range;
}

bool operator==(const container_layout &left, const container_layout &right) {
    const auto fields = [](const container_layout &l) {
        return std::tie(l.kind, l.version, l.key_bytes, l.key_is_signed, l.element_bytes, l.inner);
    };
    return fields(left) == fields(right);
}

std::string to_string(const container_layout &layout) {
    const std::size_t slash = layout.kind.find('/');
    const std::string type = slash != std::string::npos ? layout.kind.substr(slash + 1)
                             : layout.key_is_signed     ? "signed"
                                                        : "unsigned";
    const std::string keys = type + " " + std::to_string(layout.key_bytes) + "-byte keys";
    const std::string sized = std::to_string(layout.element_bytes) + "-byte ";
    const std::string contents = layout.key_bytes == 0       ? sized + "elements"
                                 : layout.element_bytes == 0 ? keys
                                                             : keys + " and " + sized + "values";
    return layout.kind.substr(0, slash) + " of " + contents +
           (layout.version != 1 ? " in layout " + std::to_string(layout.version) : "") +
           (layout.inner.empty() ? "" : ", each a " + to_string(detail::inner_layout(layout)));
}

container::container(const heap &owner, const container_layout &layout, detail::numbers made_of,
                     std::size_t root_count)
    : handle_(std::make_unique<detail::container_handle>(detail::heap_access::share(owner), layout,
                                                         root_count)) {
    state().made_of = made_of;
}

container::container(container &&other) noexcept = default;
container &container::operator=(container &&other) noexcept = default;
container::~container() = default;

detail::container_state &container::state() const {
    if (!handle_) {
        throw error("this container was moved from");
    }
    return *handle_->state;
}

detail::container_state &container::whole() const {
    expect_no_refusals(state().heap, read_counts(state().heap));
    return state();
}

const raw_buffer &container::buffer() const { return state().roots.get(); }

const container_layout &container::layout() const { return state().layout; }

boost::compute::command_queue &container::command_queue() const { return state().heap.queue; }

void detail::set_container_arg::operator()(boost::compute::kernel &target, std::size_t index,
                                           const container &value) const {
    attempt("set argument " + std::to_string(index) + " of a kernel", [&] {
        check_argument(container_access::state(value), target, index);
        container_access::state(value).roots.bind(target, index);
    });
}

} // namespace cairn
