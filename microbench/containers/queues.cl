#include "microbench/containers/counter.cl"

CAIRN_QUEUE(numbers, uint)

__kernel void push(cairn_heap heap, __global numbers *queue) {
    numbers_push(heap, queue, get_global_id(0));
}

__kernel void pop(cairn_heap heap, __global numbers *queue, __global uint *out) {
    uint value;
    out[get_global_id(0)] = numbers_pop(heap, queue, &value) ? value : ~0U;
}

/* Producers and consumers in one launch. No pop may find the queue empty. */
__kernel void push_and_pop(cairn_heap heap, __global numbers *queue, __global uint *out) {
    uint value = get_global_id(0);
    const bool done = numbers_push(heap, queue, value) && numbers_pop(heap, queue, &value);
    out[get_global_id(0)] = done ? value : ~0U;
}

/* Moves an element from the front to the back, again and again. */
__kernel void rotate_queue(cairn_heap heap, __global numbers *queue, uint turns) {
    for (uint value; turns-- > 0 && numbers_pop(heap, queue, &value);) {
        numbers_push(heap, queue, value);
    }
}

/* The baseline is a buffer with a counter for each end, which cannot be pushed and popped at once.
 */
__kernel void push_baseline(__global uint *tail, __global uint *slots) {
    slots[take_index(tail)] = get_global_id(0);
}

__kernel void pop_baseline(__global uint *head, __global const uint *slots, __global uint *out) {
    out[get_global_id(0)] = slots[take_index(head)];
}

/* Task n spawns 2n + 1 and 2n + 2, up to `count` tasks. */
__kernel void spawn(cairn_heap heap, __global numbers *queue, uint count, __global uint *out) {
    uint task;
    if (numbers_pop(heap, queue, &task)) {
        out[task] = task;
        for (uint child = 2 * task + 1; child < min(2 * task + 3, count); ++child) {
            numbers_push(heap, queue, child);
        }
    }
}

/* The same, in a buffer with room for every task. */
__kernel void spawn_baseline(__global uint *tail, __global uint *tasks, uint first, uint end,
                             uint count, __global uint *out) {
    if (first + get_global_id(0) < end) {
        const uint task = tasks[first + get_global_id(0)];
        out[task] = task;
        for (uint child = 2 * task + 1; child < min(2 * task + 3, count); ++child) {
            tasks[take_index(tail)] = child;
        }
    }
}
