"""Counts the words of a text in a map, in one launch, without knowing how many there are.

Usage: words.py [FILE]. With no file it reads cairn.cl. PYOPENCL_CTX picks the device.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array

import cairn_opencl as cairn

SOURCE = Path(__file__).with_name("words.cl").read_text()


def count_words(queue: cl.CommandQueue, text: bytes) -> Counter[bytes]:
    text = b" " + text + b" "
    if len(text) >= 2**32:
        sys.exit("The text must be shorter than 4 GiB.")
    program = cairn.build_program(queue.context, SOURCE)
    letters = cl_array.to_device(queue, np.frombuffer(text, np.uint8))
    word = np.dtype([("start", np.uint32), ("length", np.uint32), ("count", np.uint32)])
    heap = cairn.Heap(queue)
    counts = cairn.Map(heap, np.uint64, word)
    heap.run(program.count_words, len(text) - 2, heap, counts, letters)
    return Counter({text[at : at + length]: count for at, length, count in counts.values()})


def main() -> None:
    try:
        text = Path(sys.argv[1]).read_bytes() if len(sys.argv) > 1 else cairn.source().encode()
    except OSError as failure:
        sys.exit(str(failure))
    queue = cl.CommandQueue(cl.create_some_context(interactive=False))
    counts = count_words(queue, text)
    if counts != Counter(re.findall(rb"[A-Za-z\x80-\xff]+", text)):
        sys.exit("The device's counts differ from the host's.")
    print(f"{counts.total()} words, {len(counts)} of them different")
    for word, count in counts.most_common(5):
        print(f"{count:8} {word.decode(errors='replace')}")


if __name__ == "__main__":
    main()
