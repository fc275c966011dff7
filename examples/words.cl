#include "cairn.cl"

/* A word is kept under its hash, as the place of one of its uses in the text. */
typedef struct {
    uint start, length, count;
} word;
CAIRN_MAP(words, ulong, word)

/* Any byte of a character outside ASCII counts as a letter. */
bool is_letter(uchar c) { return c >= 128 || ((c | 32) >= 'a' && (c | 32) <= 'z'); }

bool is_same(const __global uchar *text, word one, const __global word *other) {
    bool same = one.length == other->length;
    for (uint i = 0; same && i < one.length; ++i) {
        same = text[one.start + i] == text[other->start + i];
    }
    return same;
}

/* The work-item at a word's first letter counts it. The text has a space at each end. */
__kernel void count_words(cairn_heap heap, __global words *counts, const __global uchar *text) {
    word use = {get_global_id(0) + 1, 0, 0};
    if (is_letter(text[use.start - 1]) || !is_letter(text[use.start])) {
        return;
    }
    ulong key = 14695981039346656037UL;
    for (; is_letter(text[use.start + use.length]); ++use.length) {
        key = (key ^ text[use.start + use.length]) * 1099511628211UL;
    }
    /* A word whose hash another has taken tries the next key. */
    for (__global word *entry; (entry = words_insert_or_get(heap, counts, key, use)); ++key) {
        if (is_same(text, use, entry)) {
            atomic_inc(&entry->count);
            return;
        }
    }
}
