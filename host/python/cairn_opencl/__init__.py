"""malloc, free and containers inside OpenCL kernels, for PyOpenCL."""

from ._arguments import read_only
from ._check import CheckReport, CheckStep, check
from ._container import Container
from ._csr import Csr
from ._errors import (
    BuildError,
    CastError,
    CorruptHeapError,
    DriverError,
    Error,
    FileError,
    OutOfMemoryError,
    SnapshotError,
)
from ._heap import Heap, PendingCount
from ._keyed import Map, Set, Tree
from ._library import library as _c
from ._many import Arrays, Lists, Maps, Queues, Sets, Trees, Vectors
from ._multimap import MultiMap
from ._parameter import Parameter
from ._program import build_options, build_program, get_include, release_programs, source
from ._rows import Output
from ._sequences import Array, List, Queue
from ._stats import ClassStats, Stats
from ._worklist import WorklistProgress, run_worklist

__version__: str = _c.cairn_version().decode()

__all__ = [
    "Array",
    "Arrays",
    "BuildError",
    "CastError",
    "CheckReport",
    "CheckStep",
    "ClassStats",
    "Container",
    "CorruptHeapError",
    "Csr",
    "DriverError",
    "Error",
    "FileError",
    "Heap",
    "List",
    "Lists",
    "Map",
    "Maps",
    "MultiMap",
    "OutOfMemoryError",
    "Output",
    "Parameter",
    "PendingCount",
    "Queue",
    "Queues",
    "Set",
    "Sets",
    "SnapshotError",
    "Stats",
    "Tree",
    "Trees",
    "Vectors",
    "WorklistProgress",
    "build_options",
    "build_program",
    "check",
    "get_include",
    "read_only",
    "release_programs",
    "run_worklist",
    "source",
]
