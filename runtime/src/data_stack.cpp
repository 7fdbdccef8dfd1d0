// Chunks of the data stack, chained as the interpreter does it, so that it can drop ours too.
#include "py2cpp/data_stack.h"

#include <algorithm>
#include <utility>

#include "support.h"

namespace py2cpp::runtime {
namespace {

constexpr size_t smallest_chunk = 16 << 10;

/// Spares two system calls each time a loop's calls cross the end of a chunk.
_PyStackChunk* spare_chunk = nullptr;

PyObjectArenaAllocator chunk_allocator() {
  PyObjectArenaAllocator allocator;
  PyObject_GetArenaAllocator(&allocator);
  return allocator;
}

_PyStackChunk* new_chunk(size_t size) {
  if (spare_chunk && spare_chunk->size >= size) return std::exchange(spare_chunk, nullptr);
  const PyObjectArenaAllocator allocator = chunk_allocator();
  while (true) {
    if (auto* chunk = static_cast<_PyStackChunk*>(allocator.alloc(allocator.ctx, size))) {
      chunk->size = size;
      return chunk;
    }
    support::spend_reserve();
  }
}

void use_chunk(Thread* thread, _PyStackChunk* chunk) {
  thread->datastack_chunk = chunk;
  thread->datastack_top = &chunk->data[chunk->top];
  thread->datastack_limit = reinterpret_cast<Object*>(reinterpret_cast<char*>(chunk) + chunk->size);
}

}  // namespace

void add_chunk(Thread* thread, Py_ssize_t words) {
  _PyStackChunk* chunk = new_chunk(std::max(smallest_chunk, 2 * words * sizeof(Object)));
  chunk->previous = thread->datastack_chunk;
  if (chunk->previous) chunk->previous->top = thread->datastack_top - chunk->previous->data;
  // A chunk goes with the frame at its start. The first must stay, so no frame starts there.
  chunk->top = chunk->previous ? 0 : 1;
  use_chunk(thread, chunk);
}

void drop_chunk(Thread* thread) {
  _PyStackChunk* chunk = thread->datastack_chunk;
  use_chunk(thread, chunk->previous);
  if (_PyStackChunk* surplus = std::exchange(spare_chunk, chunk)) {
    const PyObjectArenaAllocator allocator = chunk_allocator();
    allocator.free(allocator.ctx, surplus, surplus->size);
  }
}

}  // namespace py2cpp::runtime
