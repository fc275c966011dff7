#include "host/src/heap/heap_state.hpp"
#include "tests/allocator/blocks.hpp"

namespace cairn::test {

TEST(Heap, ABadSizeThrowsInTheConstructor) {
    for (const std::uint64_t size : {std::uint64_t{0}, mib - 1}) {
        EXPECT_THAT([&] { heap(queue(), size).verify(); }, fails_with("too small"));
    }
    for (const std::uint64_t size : {heap::max_bytes + 1, UINT64_MAX}) {
        EXPECT_THAT([&] { heap(queue(), size).verify(); }, fails_with("too large"));
    }
}

TEST(Heap, EveryAllowedSizeHasAShapeThatFits) {
    for (std::uint64_t size = heap::min_bytes; size <= heap::max_bytes; size += size / 7) {
        const detail::cairn__header shape = detail::shape_for(size);
        const std::uint64_t data_end = detail::superblock_offset(shape.superblock_count);
        EXPECT_LE(data_end + detail::bookkeeping_bytes(shape), size);
        EXPECT_GE(data_end + 72 * kib, size / 100 * 98);
    }
    EXPECT_LT(detail::superblock_offset(detail::shape_for(heap::max_bytes).superblock_count) / 16,
              UINT32_MAX);
}

TEST(Heap, MovesWithItsBlocksAndResetsToNew) {
    heap first(queue(), 2 * mib);
    const requests granted = fill(first, 100, crowd());
    heap second = std::move(first);
    // NOLINTNEXTLINE(bugprone-use-after-move)
    EXPECT_THAT([&] { first.stats(); }, fails_with("moved from"));
    EXPECT_EQ(second.stats().live_blocks, granted.size());
    second.reset();
    EXPECT_EQ(second.stats().failed_allocations, 0U);
    expect_empty(second);
    EXPECT_EQ(fill(second, 100, crowd()).size(), granted.size());
}

TEST(Heap, VerifyNamesTheBrokenInvariant) {
    using namespace detail;
    heap subject(queue(), mib);
    const heap_state &state = *heap_access::share(subject);
    const unsigned live = cairn__live_bitmaps_at(state.shape);
    const unsigned top = state.shape.superblock_count - 1;
    const std::vector<std::tuple<unsigned, std::uint32_t, std::string>> damage = {
        {cairn__state_at(3), 1, "S1"},
        {live + 100, 1, "S3"},
        {cairn__retired_bitmaps_at(state.shape), 1, "S4"},
        {live + CAIRN__BITMAP_WORDS + CAIRN__RUN_LENGTHS, 5, "S5"},
        {cairn__proofs_at(state.shape, 1, 0), 1, "P1"},
        {cairn__proofs_at(state.shape, 0, 0), 1 << 16, "P2"},
        {cairn__run_proof_at(state.shape, 0, 0), 40, "P3"},
        {cairn__run_proof_at(state.shape, 2, 0), 40, "P3"},
        {CAIRN__LIVE_RUNS_AT, 0, "R1"},
        {cairn__shards_at(state.shape) + CAIRN__MEMOS_AT, 99, "H1"},
        {CAIRN__REACH_AT, 99 << CAIRN__REACH_SHIFT, "H2"}};
    for (const auto &[word, value, name] : damage) {
        subject.reset();
        allocate(subject, {{4096}});
        allocate(subject, {{64 * kib}});
        queue().enqueue_write_buffer(subject.buffer(), state.word_offset(word), 4, &value);
        EXPECT_THAT([&] { subject.verify(); }, fails_with(name));
    }
    queue().enqueue_write_buffer(subject.buffer(), 0, 4, &top);
    EXPECT_THAT([&] { subject.verify(); }, fails_with("header"));
}

TEST(BuildProgram, ALogHasTheUsersOwnLineNumbers) {
    const std::string mistake = "__kernel void k(cairn_heap h) { cairn_free(h, unknown_name); }";
    for (const char *three_lines :
         {"// first\n#include \"cairn.cl\"\n\n", "\xEF\xBB\xBF  # include <cairn.cl>\r\n\r\n\r\n",
          "#include \"cairn.cl\" /* a\n#include \"cairn.cl\"\n*/\n",
          "#define A \"/*\"\n#include \"cairn.cl\"\n#include \"cairn.cl\" // again\n",
          "#if 0\n#include \"cairn.cl\"\n#endif\n"}) {
        const auto build = [&] { build_program(queue().get_context(), three_lines + mistake); };
        EXPECT_THAT(build, testing::ThrowsMessage<build_error>(
                               testing::ContainsRegex(":4:[0-9]+:[^\n]*unknown_name")))
            << three_lines;
    }
}

TEST(BuildProgram, AMissingIncludeIsNamedOnlyIfTheLogPointsToIt) {
    const auto building = [](const char *source) {
        return [source] { build_program(queue().get_context(), source); };
    };
    EXPECT_THAT(building("__kernel void k(cairn_heap h) {}"), fails_with("no #include"));
    EXPECT_THAT(building("__kernel void k(other_type h) {}"), fails_with("):\n"));
    EXPECT_THAT(building("#include \"cairn.cl\"\n__kernel void k(cairn_typo h) {}"),
                fails_with("):\n"));
}

TEST(BuildProgram, AKernelSeesTheUsersOwnLineNumbers) {
    const boost::compute::buffer line = zeros(1);
    run(program("#include \"cairn.cl\"\n__kernel void k(__global uint *out) { *out = __LINE__; }"),
        "k", 1, line);
    EXPECT_EQ(download(line)[0], 2U);
}

TEST(BuildProgram, AKernelMayHaveNoParameter) {
    const char *source = "#include \"cairn.cl\"\n__kernel void idle(void) {}";
    EXPECT_EQ(build_program(queue().get_context(), source).create_kernel("idle").arity(), 0U);
}

TEST(Devices, AreChosenByPartOfANameInEitherCase) {
    const boost::compute::device device = queue().get_device();
    std::string name = device.name().substr(1);
    std::transform(name.begin(), name.end(), name.begin(), ::toupper);
    EXPECT_EQ(choose_device(name).name(), device.name());
    EXPECT_NE(choose_device(on_gpu() ? "GPU" : "cpu").type() & device.type(), 0U);
    EXPECT_THAT([] { choose_device("no such thing"); }, fails_with(describe(device)));
}

} // namespace cairn::test
