#include "host/src/heap/checked_state.hpp"

#include "host/src/heap/copying.hpp"

#include <atomic>
#include <random>

namespace cairn::detail {
namespace {

unsigned checked_word_at(unsigned word) {
    return cairn__entry_at(word / CAIRN__ENTRY_WORDS) + word % CAIRN__ENTRY_WORDS;
}

} // namespace

std::uint32_t new_salt() {
    static std::atomic<std::uint32_t> next{std::random_device()()};
    return next++;
}

bool is_checked(heap_state &state) {
    return state.read_words(checked_word_at(CAIRN__IS_CHECKED), 1)[0] != 0;
}

void wipe_superblocks(heap_state &state) {
    for (const extent &part : without_leases(
             state, {{superblock_offset(0), state.word_offset(0) - superblock_offset(0)}})) {
        fill(state.queue, state.buffer(), part.offset, part.size_bytes);
    }
}

std::vector<std::uint32_t> take_checked_words(const bookkeeping &books) {
    const bool used = books.words[checked_word_at(CAIRN__IS_CHECKED)] != 0;
    std::vector<std::uint32_t> words(used ? checked_word_count : 0);
    for (unsigned word = 0; word < words.size(); ++word) {
        words[word] = books.words[checked_word_at(word)];
    }
    return words;
}

void enter_checked_words(bookkeeping &books, const std::vector<std::uint32_t> &words) {
    books.words[salt_at()] = new_salt();
    for (unsigned word = 0; word < words.size(); ++word) {
        books.words[checked_word_at(word)] = words[word];
    }
}

} // namespace cairn::detail
