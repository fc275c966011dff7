/* Cairn's C interface, on plain OpenCL objects. docs/host-api.md says more of each call, under its
 * C++ name.
 *
 * A call that fails returns a status other than CAIRN_OK, and leaves its outputs alone. Calls on a
 * heap are ordered after the work already on its queue, even an out-of-order one. A heap and its
 * containers belong to one thread at a time; separate heaps may be used from separate threads. */
#ifndef CAIRN_H
#define CAIRN_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300 /* The headers' default, without their notice about it. */
#endif

#include <CL/cl.h>

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    CAIRN_OK = 0,
    CAIRN_INVALID_ARGUMENT = 1,
    CAIRN_OUT_OF_MEMORY = 2, /* in the heap, on the device or on the host */
    CAIRN_BUILD_FAILED = 3,  /* the message holds the build log */
    CAIRN_CORRUPT_HEAP = 4,
    CAIRN_FILE_ERROR = 5,
    CAIRN_BAD_SNAPSHOT = 6,
    CAIRN_DRIVER_ERROR = 7,
    CAIRN_STEP_FAILED = 8 /* see cairn_heap_run_growing */
} cairn_status;

/* The message of this thread's last failure, or "". It holds until the thread's next failure. */
const char *cairn_last_error(void);

/* Such as "0.1.0". */
const char *cairn_version(void);

/* Programs */

/* The text of cairn.cl. */
const char *cairn_source(void);

/* The compiler options for cairn.cl on a device. They hold until the thread next calls this. */
cairn_status cairn_build_options(cl_device_id device, const char **options);

/* Builds a program for the context's devices, resolving #include "cairn.cl". `options` may be null.
 * The caller releases the program. */
cairn_status cairn_build_program(cl_context context, const char *source, const char *options,
                                 cl_program *program);

/* Releases the programs that Cairn has built for its own use in a context, or for null in all. */
void cairn_release_programs(cl_context context);

/* Heaps */

typedef struct cairn_heap cairn_heap;
typedef uint32_t cairn_ref;

/* An empty heap of `size_bytes`, bookkeeping included. It retains the queue and its context. */
cairn_status cairn_heap_create(cl_command_queue queue, uint64_t size_bytes, cairn_heap **heap);

/* The same with no size: a small heap, which the host's calls may grow too. */
cairn_status cairn_heap_create_growing(cl_command_queue queue, cairn_heap **heap);

/* Null is ignored. */
void cairn_heap_destroy(cairn_heap *heap);

/* Sets a kernel's cairn_heap argument, which then follows the heap when that grows. */
cairn_status cairn_heap_set_arg(const cairn_heap *heap, cl_kernel kernel, cl_uint index);

/* The value of a kernel's cairn_heap argument, until the heap grows. It is not retained. */
cl_mem cairn_heap_buffer(const cairn_heap *heap);
uint64_t cairn_heap_size_bytes(const cairn_heap *heap);

typedef struct {
    uint64_t block_bytes;
    uint64_t live_blocks;
    uint64_t superblocks;
} cairn_class_stats;

typedef struct {
    uint64_t capacity_bytes;
    uint64_t used_bytes;
    uint64_t live_blocks;
    uint64_t failed_allocations;
    uint64_t invalid_frees;
    uint64_t large_blocks;
    uint64_t large_bytes;
    size_t class_count;
    const cairn_class_stats *classes; /* holds until the heap's stats are next read */
} cairn_stats;

cairn_status cairn_heap_stats(cairn_heap *heap, cairn_stats *stats);
cairn_status cairn_heap_failed_allocations(const cairn_heap *heap, uint64_t *count);
cairn_status cairn_heap_verify(const cairn_heap *heap);
cairn_status cairn_heap_accept_refusals(cairn_heap *heap);
cairn_status cairn_heap_reset(cairn_heap *heap);
cairn_status cairn_heap_collect(cairn_heap *heap);

/* What kernels built with -DCAIRN_CHECKED have done wrong, and their leaks: a line for each, or "".
 * The text holds until the heap's faults are next read. */
cairn_status cairn_heap_faults(cairn_heap *heap, const char **report);

/* Blocks from the host */

cairn_status cairn_heap_allocate(cairn_heap *heap, uint64_t size_bytes, cairn_ref *block);
cairn_status cairn_heap_free(cairn_heap *heap, cairn_ref block);
cairn_status cairn_heap_read(const cairn_heap *heap, cairn_ref block, void *to, size_t size_bytes,
                             uint64_t offset_bytes);
cairn_status cairn_heap_write(cairn_heap *heap, cairn_ref block, const void *from,
                              size_t size_bytes, uint64_t offset_bytes);

/* Launching and growing */

typedef enum {
    CAIRN_ARG_HEAP,      /* `value` is a cairn_heap pointer */
    CAIRN_ARG_CONTAINER, /* `value` is a cairn_container pointer */
    CAIRN_ARG_BUFFER,    /* `value` is a cl_mem, or null */
    CAIRN_ARG_SIGNED,    /* `value` points to a number of `size_bytes`, as for the next two */
    CAIRN_ARG_UNSIGNED,
    CAIRN_ARG_FLOAT,
    CAIRN_ARG_BYTES, /* as clSetKernelArg takes a vector, a struct or local memory */
    /* A cl_mem of numbers that have `size_bytes` each, which is checked against the kernel. */
    CAIRN_ARG_INTEGER_BUFFER,
    CAIRN_ARG_FLOAT_BUFFER
} cairn_arg_kind;

typedef struct {
    cairn_arg_kind kind;
    const void *value;
    size_t size_bytes;
    int is_read_only; /* not 0 if the kernel does not change it */
} cairn_arg;

typedef struct {
    cl_uint dimensions;
    size_t sizes[3];
    size_t group[3];   /* all 0 to leave the choice to the kernel or the driver */
    int is_repeatable; /* not 0 if the kernel can run again over its own partial effects */
} cairn_launch;

/* Launches a kernel with all its arguments, and again in a larger heap until no allocation fails.
 * The effects of exactly one run remain, and none after a failure. `runs` may be null. */
cairn_status cairn_heap_run(cairn_heap *heap, cl_kernel kernel, const cairn_launch *launch,
                            const cairn_arg *args, size_t arg_count, unsigned *runs);

/* Refs and containers stay valid. On failure the heap is as it was. */
cairn_status cairn_heap_grow(cairn_heap *heap, uint64_t size_bytes);
cairn_status cairn_heap_shrink(cairn_heap *heap);
cairn_status cairn_heap_set_limit(cairn_heap *heap, uint64_t size_bytes);

/* Calls step(data) until no allocation fails in it. After a run with a failure it rolls back the
 * heap, its containers, the buffers that cairn_heap_run was given and those in `restored`, and
 * grows the heap, up to `limit_bytes` unless that is 0. A step that returns other than 0, with no
 * failed allocation, is rolled back and gives CAIRN_STEP_FAILED. `runs` may be null. */
cairn_status cairn_heap_run_growing(cairn_heap *heap, int (*step)(void *data), void *data,
                                    const cl_mem *restored, size_t restored_count,
                                    uint64_t limit_bytes, unsigned *runs);

/* The count of failed allocations after the work now on the queue. Only _get waits for it. */
typedef struct cairn_pending_count cairn_pending_count;

cairn_status cairn_heap_failed_allocations_async(const cairn_heap *heap,
                                                 cairn_pending_count **pending);
cairn_status cairn_pending_count_ready(const cairn_pending_count *pending, int *ready);
cairn_status cairn_pending_count_get(const cairn_pending_count *pending, uint64_t *count);
void cairn_pending_count_destroy(cairn_pending_count *pending);

/* Snapshots */

cairn_status cairn_heap_save(const cairn_heap *heap, const char *path);

/* With `size_bytes` 0 the heap has the saved size, or the device's largest if that is less, and
 * grows for the host's calls if the saved heap did. */
cairn_status cairn_heap_load(cl_command_queue queue, const char *path, uint64_t size_bytes,
                             cairn_heap **heap);

cairn_status cairn_heap_set_root(cairn_heap *heap, const char *name, cairn_ref block);
cairn_status cairn_heap_remove_root(cairn_heap *heap, const char *name);
cairn_status cairn_heap_root(const cairn_heap *heap, const char *name, cairn_ref *block);

/* Every root's name, in ascending order. They hold until the heap's names are next read. */
cairn_status cairn_heap_root_names(cairn_heap *heap, const char *const **names, size_t *count);

/* Containers */

typedef struct cairn_container cairn_container;

typedef enum {
    CAIRN_KIND_OUTPUT,
    CAIRN_KIND_ARRAY,
    CAIRN_KIND_ARRAYS, /* a buffer of many */
    CAIRN_KIND_LIST,
    CAIRN_KIND_QUEUE,
    CAIRN_KIND_MAP,
    CAIRN_KIND_SET,
    CAIRN_KIND_TREE,
    CAIRN_KIND_MULTIMAP,
    CAIRN_KIND_VECTORS, /* this and the rest are buffers of many too */
    CAIRN_KIND_LISTS,
    CAIRN_KIND_QUEUES,
    CAIRN_KIND_MAPS,
    CAIRN_KIND_SETS,
    CAIRN_KIND_TREES
} cairn_kind;

typedef enum {
    CAIRN_NUMBERS_NONE, /* a struct, or a type that is not to be compared with the kernel's */
    CAIRN_NUMBERS_SIGNED,
    CAIRN_NUMBERS_UNSIGNED,
    CAIRN_NUMBERS_FLOAT
} cairn_numbers;

/* The type of a key or an element. It is all zero where a kind has none. */
typedef struct {
    uint32_t size_bytes;
    cairn_numbers numbers;
    uint32_t components; /* of a vector, and otherwise 0 or 1 */
} cairn_type;

typedef struct {
    cairn_kind kind;
    cairn_type key;
    cairn_type element; /* of a map, the value */
} cairn_layout;

/* An empty container. `rows` is ignored unless it is an output or a buffer of many. */
cairn_status cairn_container_create(cairn_heap *heap, const cairn_layout *layout, size_t rows,
                                    cairn_container **container);

/* A handle for the container that has a name, and no other handle. */
cairn_status cairn_container_open(cairn_heap *heap, const char *name, const cairn_layout *layout,
                                  cairn_container **container);
cairn_status cairn_heap_set_root_container(cairn_heap *heap, const char *name,
                                           const cairn_container *container);

/* Frees its blocks, unless it has a name. It may come before or after the heap's destruction. Null
 * is ignored. */
void cairn_container_destroy(cairn_container *container);

/* Sets a kernel's argument, and fails if the kernel declares another container or type. */
cairn_status cairn_container_set_arg(const cairn_container *container, cl_kernel kernel,
                                     cl_uint index);

/* The value of that argument. It is not retained. */
cl_mem cairn_container_buffer(const cairn_container *container);

/* The number of rows of an output or of a buffer of many, and otherwise 1. */
size_t cairn_container_rows(const cairn_container *container);

/* The number of elements or entries, in all its rows. */
cairn_status cairn_container_size(const cairn_container *container, size_t *size);
cairn_status cairn_container_clear(cairn_container *container);
cairn_status cairn_container_verify(const cairn_container *container);

/* Each of the remaining calls fails for a kind whose C++ class lacks it. */

cairn_status cairn_container_capacity(const cairn_container *container, size_t *capacity);
cairn_status cairn_container_reserve(cairn_container *container, size_t count);
cairn_status cairn_container_resize(cairn_container *container, size_t rows);

/* compact() of a container with keys, and sweep() of a list. */
cairn_status cairn_container_compact(cairn_container *container);
cairn_status cairn_container_release(cairn_container *container);

/* Keys or elements in a buffer. Both numbers count elements. */
typedef struct {
    cl_mem buffer;
    uint64_t first;
    uint64_t count;
} cairn_range;

/* append(), push_front(), push() or insert(), whichever the kind has. The keys of arrays are row
 * numbers of type cl_uint. `keys` or `values` is null where the kind has none. `inserted` may be
 * null, as may the counts that the calls below give. */
cairn_status cairn_container_insert(cairn_container *container, const cairn_range *keys,
                                    const cairn_range *values, size_t *inserted);

/* Gives one key of a map or a tree a value of any type, whether or not the key is present. */
cairn_status cairn_container_set(cairn_container *container, const void *key, const void *value);

typedef enum {
    CAIRN_UPDATE_ADD,
    CAIRN_UPDATE_ASSIGN,
    CAIRN_UPDATE_MIN,
    CAIRN_UPDATE_MAX
} cairn_update;

/* add(), assign(), update_min() or update_max() of a map whose values are scalars of 4 or 8 bytes.
 * There is an amount for each key, or one for all. */
cairn_status cairn_container_update(cairn_container *container, cairn_update what,
                                    const cairn_range *keys, const cairn_range *amounts,
                                    size_t *inserted);

/* Writes a value for each key, which is `*missing` if the key is absent, or zero if that is null.
 * For an array it is gather(), and the keys are indices of type cl_uint. */
cairn_status cairn_container_find(const cairn_container *container, const cairn_range *keys,
                                  cl_mem values, const void *missing, size_t *found);

/* Writes a cl_uchar for each key: 1 if it is present, and 0 if not. */
cairn_status cairn_container_contains(const cairn_container *container, const cairn_range *keys,
                                      cl_mem flags, size_t *found);
cairn_status cairn_container_erase(cairn_container *container, const cairn_range *keys,
                                   size_t *erased);

/* Writes a cl_uint for each key of a multimap: the number of its values. */
cairn_status cairn_container_count(const cairn_container *container, const cairn_range *keys,
                                   cl_mem counts);

/* A container's contents, in buffers that may be larger. Those that its kind lacks are null. */
typedef struct {
    cl_mem offsets; /* rows + 1 of cl_uint: row i lies from offsets[i] to offsets[i + 1] */
    cl_mem keys;
    cl_mem values;
    size_t count; /* of keys and of values */
} cairn_contents;

/* flatten() or copy_to(). It writes to those buffers of `spare` that are large enough, and to new
 * ones otherwise. `spare` may be null. The caller releases the buffers of `contents`, which are
 * retained for it in either case. Work enqueued later sees them complete. */
cairn_status cairn_container_copy(const cairn_container *container, const cairn_contents *spare,
                                  cairn_contents *contents);

/* The same with a row for each key, which holds that key's values in a multimap. */
cairn_status cairn_container_join(const cairn_container *container, const cairn_range *keys,
                                  const cairn_contents *spare, cairn_contents *contents);

/* Puts each row's values, which are scalars, in ascending order. */
cairn_status cairn_sort_rows(cl_command_queue queue, const cairn_contents *contents, size_t rows,
                             const cairn_type *element);

typedef struct {
    uint64_t rounds;
    uint64_t tasks;   /* that those rounds began with */
    uint64_t pending; /* in the queue */
} cairn_worklist_progress;

/* Runs a kernel in rounds, on one work-item for each task in a queue, until none is left or, unless
 * it is 0, `most_rounds` have run. Each round is a cairn_heap_run. `progress` may be null. */
cairn_status cairn_heap_run_worklist(cairn_heap *heap, cairn_container *tasks, cl_kernel kernel,
                                     const cairn_arg *args, size_t arg_count, uint64_t most_rounds,
                                     cairn_worklist_progress *progress);

/* Short forms for containers of CAIRN_KIND_ARRAYS, whose elements are known by their size alone */

typedef cairn_container cairn_arrays;

cairn_status cairn_arrays_create(cairn_heap *heap, uint32_t element_bytes, size_t count,
                                 cairn_arrays **arrays);
cairn_status cairn_arrays_open(cairn_heap *heap, const char *name, uint32_t element_bytes,
                               cairn_arrays **arrays);
cairn_status cairn_heap_set_root_arrays(cairn_heap *heap, const char *name,
                                        const cairn_arrays *arrays);
void cairn_arrays_destroy(cairn_arrays *arrays);
cl_mem cairn_arrays_buffer(const cairn_arrays *arrays);
size_t cairn_arrays_count(const cairn_arrays *arrays);
cairn_status cairn_arrays_set_arg(const cairn_arrays *arrays, cl_kernel kernel, cl_uint index);
cairn_status cairn_arrays_clear(cairn_arrays *arrays);
cairn_status cairn_arrays_flatten(const cairn_arrays *arrays, cl_mem *offsets, cl_mem *values,
                                  size_t *value_count);

/* Whether Cairn is sound on a device */

typedef struct {
    const char *name;
    int has_passed;
    const char *detail; /* what was done, or what went wrong */
    double seconds;
} cairn_check_step;

typedef struct {
    int has_passed; /* every step has */
    size_t step_count;
    const cairn_check_step *steps; /* they hold until the thread next calls cairn_check */
} cairn_check_report;

/* Runs the steps of `cairn check` in this process. A step that fails is in the report, and the
 * status is still CAIRN_OK. `build_options` may be null. */
cairn_status cairn_check(cl_device_id device, uint32_t seed, double stress_seconds,
                         const char *build_options, cairn_check_report *report);

#ifdef __cplusplus
}
#endif

#endif
