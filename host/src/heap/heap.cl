/* The kernels behind cairn::heap's calls. */
#define CAIRN__CHECKED_FUNCTIONS
#include "allocator/together.cl"

__kernel void collect(cairn_heap heap) {
    const cairn__books books = cairn__open(heap);
    if (get_global_id(0) < books.shape.superblock_count) {
        if (cairn__is_checked(books)) {
            cairn__release_held(heap, books, (uint)get_global_id(0), true);
        }
        cairn__collect_superblock(books, (uint)get_global_id(0));
    }
}

/* This and the next are launched as one work-group. */
__kernel void allocate(cairn_heap heap, ulong size_bytes, __global cairn_ref *block) {
    __local uint word;
    const cairn_ref ref = cairn__allocate_together(heap, &word, 1, size_bytes);
    if (get_local_id(0) == 0) {
        *block = ref;
    }
}

__kernel void release(cairn_heap heap, ulong block, __global uint *was_live) {
    __local uint word;
    __global void *pointer = cairn_ptr(heap, (cairn_ref)block);
    const bool is_checked = cairn__is_checked(cairn__open(heap));
    if (get_local_id(0) == 0 && is_checked) {
        *was_live = cairn__checked_size(heap, pointer) != 0;
        cairn__checked_free(heap, pointer, CAIRN__FATE_HELD, 0);
    } else if (get_local_id(0) == 0) {
        *was_live = cairn_usable_size(heap, pointer) != 0;
    }
    cairn__free_together(heap, &word, is_checked ? 0 : (cairn_ref)block);
}

/* Logs what is wrong with the checked blocks, and each live one as a leak. The heap is only read.
 * One work-item for each word of the live bitmaps. */
__kernel void audit(cairn_heap heap, __global uint *findings) {
    const cairn__books books = cairn__open(heap);
    const cairn__log log = {findings, CAIRN__AUDIT_LOG_ENTRIES};
    const uint superblock = (uint)(get_global_id(0) / CAIRN__BITMAP_WORDS);
    const uint index = (uint)(get_global_id(0) % CAIRN__BITMAP_WORDS);
    const uint size_class = cairn__state_class(cairn__read_state(books, superblock, false));
    uint bits = index * 32 < cairn__class_slots(size_class)
                    ? cairn__load(cairn__live_bitmap(books, superblock, size_class) + index)
                    : 0;
    for (; bits != 0; bits &= bits - 1) {
        const uint slot = index * 32 + cairn__first_bit(bits);
        const cairn__frame frame =
            cairn__frame_of(heap, books, cairn__block_at(books, superblock, slot));
        const __global cairn__record *record = cairn__record_of(books, frame);
        if (record) {
            cairn__examine_frame(books, log, frame, *record);
        }
        if (record && record->fate == CAIRN__FATE_LIVE) {
            cairn__report(log,
                          cairn__fault_in(CAIRN__LEAK, frame.start, *record, record->front_bytes));
        }
    }
}
