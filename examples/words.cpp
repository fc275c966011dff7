// Counts the words of a text in a map, in one launch, without knowing how many there are.
#include <cairn/cairn.hpp>

#include "examples/words.cl.hpp"

#include <iostream>

namespace compute = boost::compute;

int main() try {
    const char *source = embedded::examples::words_cl;
    const compute::context context(cairn::choose_device());
    compute::command_queue queue(context, context.get_device());

    const std::string text = " the cat saw the dog, and the dog saw a bird ";
    const compute::program program = cairn::build_program(context, source);
    const compute::vector<cl_uchar> letters(text.begin(), text.end(), queue);
    struct word {
        cl_uint start, length, count;
    };
    cairn::heap heap(queue);
    const cairn::map<cl_ulong, word> counts(heap);
    heap.run(program.create_kernel("count_words"), text.size() - 2, heap, counts, letters);
    std::map<std::string, cl_uint> on_host;
    for (const auto &[hash, found] : counts.to_vector()) {
        on_host[text.substr(found.start, found.length)] = found.count;
    }

    for (const auto &[spelling, count] : on_host) {
        std::cout << count << ' ' << spelling << '\n';
    }
    return on_host.size() == 7 && on_host.at("the") == 3 && on_host.at("dog") == 2 ? 0 : 1;
} catch (const std::exception &failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
