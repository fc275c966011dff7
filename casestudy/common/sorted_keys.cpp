#include "casestudy/common/sorted_keys.hpp"

#include "casestudy/common/sorted_keys.cl.hpp"

namespace casestudy {
namespace {

// As in sorted_keys.cl.
constexpr std::size_t group_size = 256;
constexpr std::size_t tile_size = 1024;
constexpr std::size_t ways = 4;

} // namespace

sorted_keys::sorted_keys(const compute::command_queue &queue, kind keys_are, std::size_t most_keys,
                         std::size_t most_in_batch)
    : queue_(queue), is_set_(keys_are == kind::set),
      kernels_(queue, embedded::casestudy::sorted_keys_cl), sums_(queue),
      keys_(queue, as_uint(most_keys)), merged_(queue, most_keys), batch_(queue, most_in_batch),
      spare_batch_(queue, most_in_batch), places_(queue, is_set_ ? most_in_batch : 0),
      shifts_(queue, places_.size() + 1), tile_starts_(queue, parts_of(most_keys, tile_size) + 1) {
    // A driver may provide a buffer's memory only when that is first used.
    for (device_array<cl_ulong> *keys : {&keys_, &merged_, &batch_, &spare_batch_}) {
        keys->zero();
    }
    for (device_array<cl_uint> *numbers : {&places_, &shifts_, &tile_starts_}) {
        numbers->zero();
    }
    scan_to_total(sums_, shifts_);
    keys_.resize(0);
}

void sorted_keys::sort_batch() {
    const cl_uint count = as_uint(batch_.size());
    spare_batch_.resize(count);
    kernels_.run_groups("sort_tiles", parts_of(count, tile_size), group_size, batch_, count);
    for (std::size_t width = tile_size; width < count; width *= ways) {
        kernels_.run("merge_runs", count, batch_, as_uint(width), spare_batch_);
        std::swap(batch_, spare_batch_);
    }
}

void sorted_keys::start_merge() {
    sort_batch();
    const cl_uint old_count = as_uint(keys_.size());
    const cl_uint count = as_uint(batch_.size());
    if (is_set_) {
        kernels_.run("place_batch", count, keys_, old_count, batch_, places_, shifts_);
        sums_.scan(shifts_.get_buffer(), count);
    }
    const compute::buffer shifts = is_set_ ? shifts_.get_buffer() : compute::buffer();
    const std::size_t tiles = parts_of(old_count, tile_size);
    kernels_.run("move_batch", count + tiles + 1, keys_, old_count, batch_, count, places_, shifts,
                 tile_starts_, merged_);
    kernels_.run_groups("move_old", tiles, group_size, keys_, old_count, batch_, shifts,
                        tile_starts_, merged_);
}

void sorted_keys::finish_merge() {
    if (is_set_) {
        merged_.resize(static_cast<cl_uint>(keys_.size() + sums_.total())); // Deletions wrap.
    } else {
        merged_.resize(keys_.size() + batch_.size());
        queue_.finish();
    }
    std::swap(keys_, merged_);
}

std::uint64_t sorted_keys::peak_bytes() const {
    return 2 * keys_.capacity_bytes() + 2 * batch_.capacity_bytes() + places_.capacity_bytes() +
           shifts_.capacity_bytes() + tile_starts_.capacity_bytes();
}

} // namespace casestudy
