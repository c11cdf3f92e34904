// OpenCASCADE takes and frees small blocks all the time, each by calloc, which passes by the C
// library's own cache of blocks. These definitions take the place of the library's, and keep a few
// freed blocks of each size. Every block is still one of malloc's, so its limits and counts hold.

#ifndef __SANITIZE_ADDRESS__  // AddressSanitizer must see each block freed.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>

#include <Standard.hxx>
#include <Standard_OutOfMemory.hxx>
#include <malloc.h>

#include "worker/kernel/second_core.h"

namespace {

// The blocks of malloc have room for 8 bytes more than a multiple of 16.
constexpr size_t kSpareBytes = 8;
constexpr size_t kStepBytes = 16;

struct Shelf {
  size_t count;
  std::array<void*, 31> blocks;
};

// The blocks at place n have room for n steps and the spare bytes. All together are at most 4 MB.
std::array<Shelf, 128> shelves;

Shelf* ShelfAt(size_t place) {
  return place < shelves.size() && !mechc::worker::SecondCore::IsInUse() ? &shelves[place]
                                                                         : nullptr;
}

}  // namespace

Standard_Address Standard::Allocate(const Standard_Size size) {
  const size_t whole_words = (size + 3) & ~size_t{3};  // Its strings are read a word at a time.
  Shelf* shelf = ShelfAt(std::max<size_t>(1, (size + kStepBytes - 1 - kSpareBytes) / kStepBytes));
  if (shelf != nullptr && shelf->count > 0)
    return std::memset(shelf->blocks[--shelf->count], 0, whole_words);
  void* block = std::calloc(whole_words, 1);
  if (block == nullptr) throw Standard_OutOfMemory();
  return block;
}

// The parameter has the library's name for it.
void Standard::Free(void* thePtr) {
  if (thePtr == nullptr) return;
  Shelf* shelf = ShelfAt((malloc_usable_size(thePtr) - kSpareBytes) / kStepBytes);
  if (shelf == nullptr || shelf->count == shelf->blocks.size()) return std::free(thePtr);
  shelf->blocks[shelf->count++] = thePtr;
}

#endif
