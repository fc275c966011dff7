#include "tests/explorer/device/elements.hpp"

namespace cairn::explorer::device {

#include "allocator/heap.cl"
#include "structures/array/array.cl"
#include "structures/list/list.cl"
#include "structures/queue/queue.cl"

CAIRN_QUEUE(fifo, small_element)
CAIRN_LIST(chain, small_element)
CAIRN_ARRAY(log, large_element)

namespace {

/// Makes a new queue like one that has been long, and has used this many tickets of its segment.
void age(cairn_heap heap, fifo *root, uint tickets) {
    const cairn__segment_shape shape = cairn__shape_of(CAIRN__LAST_ORDER, sizeof(small_element));
    auto *segment = static_cast<cairn__segment *>(
        cairn_calloc(heap, 1, cairn__segment_head_bytes(shape) + sizeof(small_element)));
    *segment = {1, 1, 0, CAIRN__LAST_ORDER};
    root->root.head = root->root.tail = cairn_ref_of(heap, segment);
    for (auto item = small_element::of(0); --tickets > 0;) {
        fifo_push(heap, root, item);
        fifo_pop(heap, root, &item);
    }
}

} // namespace

ulong queue(void *heap_address, void *root_address, const call &made, ulong * /*listed*/) {
    const auto heap = static_cast<cairn_heap>(heap_address);
    const auto root = static_cast<fifo *>(root_address);
    auto item = small_element::of(made.value);
    switch (made.what) {
    case verb::push_back:
        return answer_of_append(fifo_push(heap, root, item));
    case verb::pop:
        return fifo_pop(heap, root, &item) ? item.value() : no;
    case verb::reserve:
        age(heap, root, static_cast<uint>(made.key));
        return yes;
    default:
        fifo_destroy(heap, root);
        return yes;
    }
}

namespace {

struct named_chain {
    chain nodes;
    cairn_ref node_of[most_values + 1];
};

ulong walk_list(cairn_heap heap, chain *root, ulong *listed) {
    ulong count = 0;
    for (cairn_ref node = chain_first(heap, root); node != 0 && count < most_values;
         node = chain_next(heap, root, node)) {
        listed[count++] = chain_value(heap, node)->value();
    }
    return count;
}

ulong push_several(cairn_heap heap, log *root, const call &made) {
    large_element items[8];
    for (uint index = 0; index < made.key; ++index) {
        items[index] = large_element::of(made.value);
    }
    return log_push_n(heap, root, items, static_cast<uint>(made.key));
}

ulong answer_of_index(ulong index) { return index != CAIRN_NO_INDEX ? index : heap_full; }

} // namespace

ulong list(void *heap_address, void *root_address, const call &made, ulong *listed) {
    const auto heap = static_cast<cairn_heap>(heap_address);
    auto &[root, node_of] = *static_cast<named_chain *>(root_address);
    auto item = small_element::of(made.value);
    switch (made.what) {
    case verb::push_front:
        node_of[made.value] = chain_push_front(heap, &root, item);
        return answer_of_append(node_of[made.value] != 0);
    case verb::insert_anywhere:
        return answer_of_append(chain_insert(heap, &root, item) != 0);
    case verb::insert_after:
        return answer_of(chain_insert_after(heap, &root, node_of[made.key], item) != 0);
    case verb::remove:
        return answer_of(chain_remove(heap, &root, node_of[made.key]));
    case verb::pop:
        return chain_pop_front(heap, &root, &item) ? item.value() : no;
    case verb::size:
        return chain_size(&root);
    case verb::walk:
        return walk_list(heap, &root, listed);
    default:
        chain_destroy(heap, &root);
        return yes;
    }
}

ulong array(void *heap_address, void *root_address, const call &made, ulong * /*listed*/) {
    const auto heap = static_cast<cairn_heap>(heap_address);
    const auto root = static_cast<log *>(root_address);
    const auto number = static_cast<uint>(made.key);
    switch (made.what) {
    case verb::push:
        return answer_of_append(log_push(heap, root, large_element::of(made.value)));
    case verb::push_n:
        return answer_of_index(push_several(heap, root, made));
    case verb::extend:
        return answer_of_index(log_extend(heap, root, number));
    case verb::reserve:
        return answer_of_append(log_reserve(heap, root, number));
    case verb::size:
        return log_size(root);
    case verb::read:
        return log_at(heap, root, number)->value();
    default:
        log_destroy(heap, root);
        return yes;
    }
}

} // namespace cairn::explorer::device
