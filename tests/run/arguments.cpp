// How heap.run sets and checks a kernel's arguments.
#include "tests/run/arguments.cl.hpp"
#include "tests/run/work.hpp"

#include <boost/compute/image/image2d.hpp>

namespace cairn::test {

struct Arguments : testing::Test {
    struct pair {
        cl_uint a, b;
    };

    static boost::compute::kernel kernel(const char *name) {
        return {program(embedded::tests::arguments_cl), name};
    }

    template <class Small, class Large, class Narrow, class Named>
    std::vector<float> echo(Small small, Large large, Narrow narrow, Named named) {
        subject.run(kernel("echo"), 1, out, small, large, narrow, named, pair{1, 2},
                    cl_float2{{3, 4}}, boost::compute::local_buffer<cl_uint>(1));
        return download<float>(out);
    }

    heap subject{queue()};
    boost::compute::buffer out = zeros<float>(6);
};

TEST_F(Arguments, AScalarIsConvertedToItsDeclaredType) {
    EXPECT_THAT(echo(-128, 0x1p41, 0.1, 7), testing::ElementsAre(-128, 2, 0.1F, 7, 2, 4));
    EXPECT_THAT(echo(true, std::int64_t{3} << 40, -5, 0.5),
                testing::ElementsAre(1, 3, -5, 0.5F, 2, 4));
}

TEST_F(Arguments, AScalarThatWouldChangeIsRefused) {
    EXPECT_THAT([&] { echo(128, 0, 0, 0); },
                fails_with("argument 1 of kernel echo (char) cannot hold"));
    EXPECT_THAT([&] { echo(0.5, 0, 0, 0); }, fails_with("argument 1"));
    EXPECT_THAT([&] { echo(0, -1, 0, 0); }, fails_with("argument 2"));
    EXPECT_THAT([&] { echo(0, 0, 1e300, 0); }, fails_with("argument 3"));
    EXPECT_THAT([&] { echo(0, 0, 0, (1 << 24) + 1); }, fails_with("argument 4"));
    EXPECT_THAT([&] { echo(0, out, 0, 0); }, fails_with("is given a buffer"));
    EXPECT_THAT([&] { echo(pair{}, 0, 0, 0); }, fails_with("a value of 8 bytes"));
    EXPECT_THAT([&] { subject.run(kernel("mark"), 1, 5L); }, fails_with("is given no buffer"));
    EXPECT_THAT([&] { subject.run(kernel("mark"), 1); }, fails_with("takes 1 arguments"));
}

TEST_F(Arguments, AVectorOfOtherNumbersIsRefused) {
    const auto mark = [&](auto element) {
        const boost::compute::vector<decltype(element)> cells(4, queue().get_context());
        return subject.run(kernel("mark"), 1, cells);
    };
    EXPECT_THAT([&] { mark(cl_float{}); }, fails_with("(uint) is given an array of 32-bit floats"));
    EXPECT_THAT([&] { mark(boost::compute::ulong2_{}); }, fails_with("64-bit integers"));
    EXPECT_EQ(mark(cl_int{}), 1U);
    EXPECT_EQ(mark(cl_uint4{}), 1U);
    EXPECT_EQ(mark(pair{}), 1U);
}

TEST_F(Arguments, TheRangeIsLaunchedExactly) {
    const boost::compute::buffer cells = zeros(24);
    EXPECT_EQ(subject.run(kernel("mark"), 0, cells), 0U);
    EXPECT_EQ(subject.run(kernel("mark"), {3, 0}, cells), 0U);
    EXPECT_EQ(subject.run(kernel("mark"), range(4, 3, 2).in_groups(2, 3, 1), cells), 1U);
    subject.run(kernel("mark_in_fours"), 24, cells);
    EXPECT_THAT(download(cells), all_are(2 + 4));
    subject.run(kernel("mark"), 23, cells);
    EXPECT_GT(download(cells)[22], 6U);
    EXPECT_EQ(download(cells)[23], 6U);
    EXPECT_THAT([&] { subject.run(kernel("mark"), -1, cells); }, fails_with("negative"));
    EXPECT_THAT([&] { range(4, 4).in_groups(2); }, fails_with("as many sizes"));
}

TEST_F(Arguments, AContainerNeedsItsHeapAndItsKindOfNumber) {
    const heap other(queue());
    const arrays<cl_uint> integers(subject, 1);
    const array<cl_float4> floats(subject);
    const map<cl_uint, float> weights(subject);
    boost::compute::kernel take = kernel("take");
    EXPECT_EQ(subject.run(take, 1, subject, integers, floats, weights), 1U);
    EXPECT_THAT([&] { subject.run(take, 1, other, integers, floats, weights); },
                fails_with("whose heap is not among"));
    EXPECT_THAT([&] { subject.run(take, 1, integers, subject, floats, weights); },
                fails_with("no container"));
    EXPECT_THAT([&] { subject.run(take, 1, subject, subject, floats, weights); },
                fails_with("is given a heap"));
    EXPECT_THAT([&] { subject.run(take, 1, out, integers, floats, weights); },
                fails_with("no heap's"));

    const auto clashes = fails_with("integers");
    EXPECT_THAT([&] { take.set_arg(1, arrays<cl_float>(subject, 1)); }, clashes);
    EXPECT_THAT([&] { take.set_arg(2, array<cl_uint4>(subject)); }, clashes);
    EXPECT_THAT([&] { take.set_arg(2, array<boost::compute::int4_>(subject)); }, clashes);
    EXPECT_THAT([&] { take.set_arg(3, map<cl_uint, cl_int>(subject)); }, clashes);
    EXPECT_NO_THROW(take.set_arg(1, array<cl_int>(subject)));
    EXPECT_NO_THROW(take.set_arg(2, array<std::array<char, 16>>(subject)));
}

TEST_F(Arguments, OnlyWhatAKernelMayWriteIsCopied) {
    const auto ones = [] { return upload(std::vector<cl_uint>{1}); };
    const boost::compute::buffer to = ones();
    const std::vector<boost::compute::buffer> inputs{ones(), ones(), ones()};
    const auto step = [&] {
        subject.run(kernel("copy"), 1, subject, to, read_only(inputs[0]), inputs[1], inputs[2]);
        for (const boost::compute::buffer &input : inputs) {
            queue().enqueue_copy_buffer(to, input, 0, 0, to.size());
        }
        throw std::logic_error("the step's own");
    };
    EXPECT_THROW(subject.run_growing(step), std::logic_error);
    EXPECT_THAT(download(to), all_are(1));
    for (const boost::compute::buffer &input : inputs) {
        EXPECT_THAT(download(input), all_are(3));
    }
}

TEST_F(Arguments, WithNoArgumentInformationEveryBufferIsCopied) {
    const auto bare = boost::compute::program::build_with_source(
        "__kernel void add(__global uint *sum, uint amount) { *sum += amount; }",
        queue().get_context());
    const boost::compute::buffer sum = zeros(1);
    const auto step = [&] {
        subject.run(bare.create_kernel("add"), 1, sum, 5U);
        subject.allocate(5 * mib);
    };
    subject = heap(queue(), mib);
    EXPECT_GT(subject.run_growing(step), 1U);
    EXPECT_THAT(download(sum), all_are(5));
}

TEST_F(Arguments, AnImageThatMayBeWrittenIsRefused) {
    if (!queue().get_device().get_info<bool>(CL_DEVICE_IMAGE_SUPPORT)) {
        GTEST_SKIP() << "the device has no images";
    }
    const auto &built = program("__kernel void paint(__write_only image2d_t image) { "
                                "write_imageui(image, (int2)0, (uint4)1); }\n"
                                "__kernel void look(__read_only image2d_t image, __global int "
                                "*width) { *width = get_image_width(image); }");
    const boost::compute::image2d image(queue().get_context(), 4, 4,
                                        boost::compute::image_format(CL_RGBA, CL_UNSIGNED_INT8));
    EXPECT_THAT([&] { subject.run(built.create_kernel("paint"), 1, image); },
                fails_with("cannot be restored"));
    subject.run(built.create_kernel("look"), 1, image, out);
    EXPECT_EQ(download(out)[0], 4U);
}

} // namespace cairn::test
