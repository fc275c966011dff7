#include "tests/maps/script.hpp"

#include "tests/maps/script.cl.hpp"

namespace cairn::test {
namespace {

template <class Key> contents tags_in(const set<Key> &keys) {
    contents all;
    for (const Key key : keys.to_vector()) {
        all[key] = 0;
    }
    return all;
}

template <class Container> contents tags_in(const Container &entries) {
    contents all;
    const auto copied = entries.to_vector();
    for (const auto &[key, value] : copied) {
        all[key] = value.bytes[0] | value.bytes[1] << 8 | value.bytes[2] << 16;
    }
    const auto by_key = [](const auto &left, const auto &right) {
        return left.first < right.first;
    };
    EXPECT_TRUE(entries.layout().kind != "tree" ||
                std::is_sorted(copied.begin(), copied.end(), by_key));
    return all;
}

template <class Container> class subject_of final : public subject {
  public:
    explicit subject_of(const heap &owner) : container_(owner) {}
    const container &get() const override { return container_; }
    void compact() override { container_.compact(); }
    void clear() override { container_.clear(); }

    contents read() const override {
        container_.verify();
        contents all = tags_in(container_);
        EXPECT_EQ(container_.size(), all.size()) << "a key is stored twice";
        return all;
    }

  private:
    Container container_;
};

template <class Container> variant variant_of(const std::string &name) {
    return {name, [](const heap &owner) { return std::make_unique<subject_of<Container>>(owner); }};
}

std::string script_options(const container_layout &layout) {
    const std::map<std::string, std::string> kinds{
        {"map", "MAP"}, {"set", "SET"}, {"tree", "TREE"}};
    return "-DSUBJECT_" + kinds.at(layout.kind) + " -DKEY=" + (layout.key_is_signed ? "" : "u") +
           (layout.key_bytes == 8 ? "long" : "int") +
           " -DVALUE_BYTES=" + std::to_string(layout.element_bytes);
}

/// The library keeps its internal programs for as long as a heap that has used them lives.
void keep_internal_programs() {
    static const heap *const keeper = [] {
        auto *const kept = new heap(queue(), mib);
        map<cl_uint, cl_uint>(*kept).verify();
        return kept;
    }();
    (void)keeper;
}

cl_uint mix(cl_uint word) {
    word = (word ^ word >> 16) * 0x85ebca6bU;
    word = (word ^ word >> 13) * 0xc2b2ae35U;
    return word ^ word >> 16;
}

cl_uint unmix(cl_uint word) {
    word = (word ^ word >> 16) * 0x7ed1b41dU;
    word = (word ^ word >> 13 ^ word >> 26) * 0xa5cb9243U;
    return word ^ word >> 16;
}

} // namespace

// Between them these have each form of bucket, and each width and sign of key.
const std::vector<variant> &variants() {
    static const std::vector<variant> all{variant_of<map<cl_uint, tagged<4>>>("map_uint"),
                                          variant_of<map<cl_long, tagged<32>>>("map_long"),
                                          variant_of<set<cl_int>>("set_int"),
                                          variant_of<tree<cl_int, tagged<3>>>("tree_int"),
                                          variant_of<tree<cl_ulong, tagged<24>>>("tree_ulong")};
    return all;
}

std::vector<variant> trees() { return {variants().end() - 2, variants().end()}; }

const std::vector<variant> &wide_trees() {
    static const std::vector<variant> all{variant_of<tree<cl_int, tagged<32>>>("tree_32_bytes"),
                                          variant_of<tree<cl_int, tagged<128>>>("tree_128_bytes")};
    return all;
}

cl_ulong subject::key(cl_ulong bits) const {
    const container_layout &layout = get().layout();
    if (layout.key_bytes == 8) {
        return bits;
    }
    return layout.key_is_signed ? static_cast<cl_ulong>(static_cast<cl_int>(bits))
                                : static_cast<cl_uint>(bits);
}

std::vector<outcome> subject::run(const heap &owner, const script &operations,
                                  std::size_t work_items) const {
    const auto outcomes = zeros<outcome>(operations.size());
    test::run(program(embedded::tests::script_cl, script_options(get().layout())), "run_script",
              on_gpu() ? grid(work_items) : grid(work_items, 1), owner, get().buffer(),
              upload(operations), static_cast<cl_uint>(operations.size()), outcomes, zeros(1));
    return download<outcome>(outcomes);
}

void keyed_test::start(std::uint64_t heap_bytes) {
    keep_internal_programs();
    heap_ = std::make_unique<heap>(queue(), heap_bytes);
    subject_ = GetParam().make(*heap_);
}

void keyed_test::TearDown() {
    subject_.reset();
    if (heap_) {
        heap_->collect();
        expect_empty(*heap_);
    }
}

std::vector<outcome> keyed_test::run_together(const script &operations) const {
    return subject_->run(*heap_, operations, scaled(2, (operations.size() + 63) / 64 * 64));
}

// The hash is part of the stored form, so this copy of it may never need to change.
cl_ulong key_with_hash(cl_uint hash, cl_uint high) {
    return cl_ulong{high} << 32 | (unmix(hash) ^ mix(high) ^ 0x9e3779b9U);
}

} // namespace cairn::test
