// Cairn's whole C++ interface.
#pragma once

#include <cairn/array.hpp>
#include <cairn/check.hpp>
#include <cairn/device.hpp>
#include <cairn/error.hpp>
#include <cairn/form.hpp>
#include <cairn/heap.hpp>
#include <cairn/heap_view.hpp>
#include <cairn/list.hpp>
#include <cairn/many.hpp>
#include <cairn/map.hpp>
#include <cairn/multimap.hpp>
#include <cairn/output.hpp>
#include <cairn/prefix_sums.hpp>
#include <cairn/program.hpp>
#include <cairn/queue.hpp>
#include <cairn/tree.hpp>
#include <cairn/worklist.hpp>
