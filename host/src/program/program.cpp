#include <cairn/program.hpp>

#include "cairn.cl.hpp"
#include "host/src/program/driver_errors.hpp"
#include "host/src/program/resolve_include.hpp"

#include <boost/algorithm/string/predicate.hpp>

#include <algorithm>
#include <sstream>

namespace cairn {
namespace {

/// context.get_devices() would release sub-devices that it has not retained.
std::vector<boost::compute::device> devices_of(const boost::compute::context &context) {
    const auto ids = context.get_info<std::vector<cl_device_id>>(CL_CONTEXT_DEVICES);
    return {ids.begin(), ids.end()};
}

/// One build serves all the devices, so it gets the options that they agree on. If those leave one
/// of them with no fence, cairn.cl says so.
std::string common_build_options(const std::vector<boost::compute::device> &devices) {
    std::string common;
    std::istringstream first(build_options(devices.front()));
    for (std::string option; first >> option;) {
        const auto agrees = [&](const auto &device) {
            return (build_options(device) + ' ').find(option + ' ') != std::string::npos;
        };
        if (std::all_of(devices.begin() + 1, devices.end(), agrees)) {
            common += option + ' ';
        }
    }
    return common;
}

} // namespace

const std::string &source() {
    static const std::string text = embedded::cairn_cl;
    return text;
}

boost::compute::program build_program(const boost::compute::context &context,
                                      const std::string &source, const std::string &options) {
    return detail::attempt("build the program", [&] {
        const detail::resolved_source resolved = detail::resolve_include(source, cairn::source());
        boost::compute::program program;
        const auto build = [&](const char *arg_info) {
            program = boost::compute::program::create_with_source(resolved.text, context);
            const auto all = common_build_options(devices_of(context)) + arg_info + options;
            return clBuildProgram(program, 0, nullptr, all.c_str(), nullptr, nullptr);
        };
        cl_int status = build("-cl-kernel-arg-info ");
        // With that option NVIDIA's compiler writes bad PTX for a kernel that has no parameter.
        if (status != CL_SUCCESS &&
            program.build_log().find("Parsing error near '}'") != std::string::npos) {
            status = build("");
        }
        if (status != CL_SUCCESS) {
            const bool lacks_include =
                !resolved.has_library && boost::icontains(program.build_log(), "cairn_");
            throw build_error("the kernel source does not compile (" +
                              boost::compute::opencl_error::to_string(status) + ")" +
                              (lacks_include ? ", and has no #include \"cairn.cl\"" : "") + ":\n" +
                              detail::with_user_lines(program.build_log(), resolved));
        }
        return program;
    });
}

} // namespace cairn
