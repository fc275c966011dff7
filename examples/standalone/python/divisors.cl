#include "cairn.cl"

CAIRN_OUTPUT(numbers, uint)

/* Work-item n lists the divisors of n. Nobody counts them first. */
__kernel void find_divisors(cairn_heap heap, __global numbers *divisors) {
    const uint n = get_global_id(0);
    numbers_writer row = numbers_open(heap, divisors, n);
    for (uint d = 1; d <= n; ++d) {
        if (n % d == 0) {
            numbers_write(heap, &row, d);
        }
    }
    numbers_close(heap, &row);
}
