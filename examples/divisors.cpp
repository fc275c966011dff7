// Output of unknown size in one pass. This file is a whole program, with its kernel.
#include <cairn/cairn.hpp>

#include <iostream>

namespace compute = boost::compute;

const char *const source = R"(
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
})";

int main() try {
    const compute::context context(cairn::choose_device());
    compute::command_queue queue(context, context.get_device());

    const compute::program program = cairn::build_program(context, source);
    cairn::heap heap(queue);
    cairn::output<cl_uint> divisors(heap, 1024);
    heap.run(program.create_kernel("find_divisors"), 1024, heap, divisors);
    const std::vector<std::vector<cl_uint>> rows = divisors.to_vectors();

    std::cout << divisors.size() << " divisors in all; 12 has " << rows[12].size() << '\n';
    return divisors.size() == 7251 && rows[12].size() == 6 ? 0 : 1;
} catch (const std::exception &failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
