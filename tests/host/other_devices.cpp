// Machines with more than one platform or device.
#include <cairn/array.hpp>

#include "tests/host/made_up_drivers.hpp"
#include "tests/support/harness.hpp"

namespace cairn::test {
namespace {

constexpr const char *one_allocation =
    "#include \"cairn.cl\"\n__kernel void take(cairn_heap heap) { cairn_malloc(heap, 16); }";

constexpr const char *empty_kernel = "__kernel void nothing(int unused) {}";

/// Has a heap on `device` grow, and data go into containers and come out again.
void use_a_heap_on(const boost::compute::device &device) {
    const boost::compute::context context(device);
    boost::compute::command_queue own(context, device);
    heap subject(own, mib);
    boost::compute::kernel take(build_program(context, one_allocation), "take");
    take.set_args(subject);
    own.enqueue_1d_range_kernel(take, 0, 64, 64);
    subject.grow(2 * mib);
    EXPECT_EQ(subject.stats().live_blocks, 64U);

    const std::vector<cl_uint> values = {3, 1, 4, 1, 5, 9, 2, 6};
    array<cl_uint> numbers(subject);
    numbers.append(values.begin(), values.end());
    EXPECT_EQ(numbers.to_vector(), values);
    subject.verify();
}

} // namespace

TEST(Platforms, ABrokenOneDoesNotHideTheOthers) {
    const std::vector<boost::compute::device> sound = devices();
    const broken_platform broken(false);
    ASSERT_EQ(boost::compute::system::platforms().front().name(), "Broken CL");
    EXPECT_EQ(devices(), sound);
}

TEST(Platforms, ABrokenOneIsNamedIfItIsTheOnlyOne) {
    const broken_platform broken(true);
    EXPECT_THAT(devices, fails_with("Broken CL cannot list its devices: Out of Resources"));
}

TEST(SharedContext, UnlikeDevicesGetTheOptionsThatTheyAgreeOn) {
    const auto options_beside = [](const device_claims &claims) {
        const disguise first(device_claims{});
        const extra_device second(claims);
        return build_program(queue().get_context(), empty_kernel)
            .get_build_info<std::string>(CL_PROGRAM_BUILD_OPTIONS, queue().get_device());
    };
    EXPECT_THAT(options_beside({"Another GPU"}), testing::HasSubstr("-DCAIRN__ALLOW_MEM_FENCE"));
    // This one would get a heap, so it must not be left with mem_fence.
    EXPECT_THAT(options_beside({"Newer GPU", CL_DEVICE_TYPE_GPU, "OpenCL 2.0", "OpenCL C 2.0"}),
                testing::Not(testing::AnyOf(testing::HasSubstr("CAIRN__"),
                                            testing::HasSubstr("-cl-std=CL2.0"))));
}

TEST(SubDevice, KeepsItsReferencesThroughABuild) {
    const extra_device part({"Half a device", CL_DEVICE_TYPE_CPU});
    build_program(queue().get_context(), empty_kernel);
    EXPECT_EQ(part.references, 1);
}

TEST(SubDevice, HoldsAHeapAndKeepsItsReferences) {
    const boost::compute::device whole = queue().get_device();
    if (whole.get_info<cl_uint>(CL_DEVICE_PARTITION_MAX_SUB_DEVICES) < 2) {
        GTEST_SKIP() << "this device has no sub-devices";
    }
    const boost::compute::device part = whole.partition_equally(1).front();
    // With these, a lost reference fails the test rather than crashing it. They are never released,
    // because PoCL's threads can still read a sub-device after its queue has finished.
    for (int spare = 0; spare < 20; ++spare) {
        ASSERT_EQ(clRetainDevice(part.id()), CL_SUCCESS);
    }
    const auto before = part.get_info<cl_uint>(CL_DEVICE_REFERENCE_COUNT);
    use_a_heap_on(part);
    EXPECT_GE(part.get_info<cl_uint>(CL_DEVICE_REFERENCE_COUNT), before);
}

} // namespace cairn::test
