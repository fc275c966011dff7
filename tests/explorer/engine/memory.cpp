#include "tests/explorer/engine/memory.hpp"

#include <boost/align/align_up.hpp>

#include <algorithm>

namespace cairn::explorer {
namespace {

constexpr std::size_t buffer_alignment = 128;

/// Fresh memory is not zero, and makes no valid ref.
constexpr std::uint32_t junk = 0xA5A5A5A5;

std::uint32_t value_after(const instruction &step, std::uint32_t old) {
    switch (step.what) {
    case operation::add:
        return old + step.operand;
    case operation::sub:
        return old - step.operand;
    case operation::min:
        return std::min(old, step.operand);
    case operation::max:
        return std::max(old, step.operand);
    case operation::bit_or:
        return old | step.operand;
    case operation::bit_and:
        return old & step.operand;
    default:
        return step.operand;
    }
}

} // namespace

memory::memory(std::size_t word_count)
    : storage_(word_count + buffer_alignment, junk),
      words_(static_cast<std::uint32_t *>(
          boost::alignment::align_up(storage_.data(), buffer_alignment))),
      cell_numbers_(word_count) {}

std::optional<std::size_t> memory::find(const volatile void *address) const {
    const std::size_t index =
        (reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(words_)) / 4;
    return index < cell_numbers_.size() ? std::optional(index) : std::nullopt;
}

void memory::join(clock &into, const clock &other) {
    for (unsigned lane = 0; lane < max_lanes; ++lane) {
        into[lane] = std::max(into[lane], other[lane]);
    }
}

memory::cell &memory::cell_at(std::size_t index) {
    std::uint32_t &number = cell_numbers_[index];
    if (number == 0) {
        number = static_cast<std::uint32_t>(++cell_count_);
        cells_.resize(std::max(cells_.size(), cell_count_));
        cells_[number - 1].index = index;
        cells_[number - 1].kept = words_[index];
        cells_[number - 1].launch = 0;
    }
    cell &found = cells_[number - 1];
    if (found.launch != launch_) {
        found.launch = launch_;
        found.last = {};
        found.versions.clear();
    }
    return found;
}

memory::cell &memory::note(unsigned lane, std::size_t index, access kind) {
    static constexpr bool conflicts[access_kinds][access_kinds] = {{false, true, false, true},
                                                                   {true, true, true, true},
                                                                   {false, true, false, false},
                                                                   {true, true, false, false}};
    cell &word = cell_at(index);
    const clock &known = views_[lane].known;
    // As in PTX, an atomic write is ordered before whatever follows a read of its value.
    clock must_know = known;
    for (unsigned other = 0; other < access_kinds; ++other) {
        if (conflicts[kind][other] && !(other == atomic_write && knows_value(lane, word))) {
            join(must_know, word.last[other]);
        }
    }
    if (must_know != known && !race_) {
        race_ = index;
    }
    word.last[kind][lane] = known[lane];
    if (kind == plain_write) {
        word.versions.clear();
        word.last[atomic_write] = {}; // Whatever follows this write follows those too.
    } else if (kind != plain_read && word.versions.empty()) {
        word.versions.push_back({words_[index], 0, {}, {}});
    }
    return word;
}

void memory::observe(unsigned lane, version &seen, ordering order) {
    view &self = views_[lane];
    join(order == ordering::acquire ? self.known : self.pending, seen.released);
    self.acquired_at = order == ordering::acquire ? now_ : self.acquired_at;
    if (seen.first_seen[lane] == 0) {
        seen.first_seen[lane] = self.known[lane];
    }
}

bool memory::knows(unsigned lane, const version &newer) const {
    for (unsigned other = 0; other < max_lanes; ++other) {
        if (newer.first_seen[other] != 0 && newer.first_seen[other] <= views_[lane].known[other]) {
            return true;
        }
    }
    return false;
}

bool memory::knows_value(unsigned lane, const cell &word) const {
    for (auto each = word.versions.rbegin();
         each != word.versions.rend() && each->value == words_[word.index]; ++each) {
        if (knows(lane, *each)) {
            return true;
        }
    }
    return false;
}

std::uint32_t memory::load(unsigned lane, std::size_t index, ordering order, chooser &choices) {
    std::vector<version> &versions = note(lane, index, atomic_read).versions;
    const std::uint64_t horizon = order == ordering::cached ? 0 : views_[lane].call_began;
    std::size_t oldest = versions.size() - 1;
    while (versions[oldest].written > horizon && !knows(lane, versions[oldest])) {
        --oldest;
    }
    const auto options = static_cast<unsigned>(versions.size() - oldest);
    const unsigned age = options > 1 ? choices.choose(choice::stale_read, options) : 0;
    const auto seen = versions.rbegin() + age;
    if (age != 0 && std::prev(seen)->written <= views_[lane].acquired_at) {
        kept_one_time_ = false;
    }
    observe(lane, *seen, order);
    return seen->value;
}

std::uint32_t memory::modify(unsigned lane, std::size_t index, const instruction &step) {
    const std::uint32_t old = words_[index];
    const bool writes = step.what != operation::cas || old == step.expected;
    version written{value_after(step, old), ++now_, views_[lane].released, {}};
    // A plain read cannot tell that the same value was written again.
    const access kind = writes && written.value != old ? atomic_write : atomic_read;
    std::vector<version> &versions = note(lane, index, kind).versions;
    // A read-modify-write carries on the releases before it, and a store does not.
    if (step.what != operation::store) {
        observe(lane, versions.back(), step.order);
        join(written.released, versions.back().released);
    }
    if (writes) {
        written.first_seen[lane] = views_[lane].known[lane];
        versions.push_back(written);
        words_[index] = written.value;
    }
    return old;
}

void memory::touch(unsigned lane, std::size_t index, bool writes) {
    note(lane, index, writes ? plain_write : plain_read);
}

void memory::fence(unsigned lane, ordering order) {
    view &self = views_[lane];
    join(self.known, self.pending);
    self.acquired_at = now_;
    if (order != ordering::acquire) {
        self.released = self.known;
        ++self.known[lane];
    }
}

void memory::synchronise(unsigned lane_set) {
    clock all{};
    for (unsigned rest = lane_set; rest != 0; rest &= rest - 1) {
        join(all, views_[__builtin_ctz(rest)].known);
    }
    for (unsigned rest = lane_set; rest != 0; rest &= rest - 1) {
        const int lane = __builtin_ctz(rest);
        views_[lane].known = all;
        ++views_[lane].known[lane];
    }
}

void memory::settle() {
    ++launch_;
    race_.reset();
    kept_one_time_ = true;
    for (unsigned lane = 0; lane < max_lanes; ++lane) {
        views_[lane] = {};
        views_[lane].known[lane] = 1;
    }
}

void memory::keep() {
    for (; cell_count_ > 0; --cell_count_) {
        cell_numbers_[cells_[cell_count_ - 1].index] = 0;
    }
}

void memory::restore() {
    for (std::size_t number = 0; number < cell_count_; ++number) {
        words_[cells_[number].index] = cells_[number].kept;
    }
    keep();
}

} // namespace cairn::explorer
