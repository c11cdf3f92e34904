#pragma once

#include <algorithm>
#include <vector>

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

// Intervals of height, and the regions of space that they make over the cells of an arrangement.
// Heights are compared exactly, so those that are meant to be one must be the same number.
namespace mechc::worker::flat {

struct Span {
  auto operator<=>(const Span&) const = default;
  bool Overlaps(const Span& other) const { return low < other.high && other.low < high; }
  Span Within(const Span& other) const {
    return {std::max(low, other.low), std::min(high, other.high)};
  }

  double low, high;
};

// They rise, and no two touch.
using Spans = absl::InlinedVector<Span, 2>;

// Each list rises, and holds spans or things that are spans.
Spans Without(const auto& some, const auto& others) {
  Spans rest;
  for (Span span : some) {
    for (const Span& other : others) {
      if (!span.Overlaps(other)) continue;
      if (other.low > span.low) rest.push_back({span.low, other.low});
      span.low = std::min(other.high, span.high);
    }
    if (span.low < span.high) rest.push_back(span);
  }
  return rest;
}

Spans With(const auto& some, Span more) {
  Spans all;
  for (const Span& span : some) {
    if (span.high < more.low || span.low > more.high) {
      all.push_back(span);
    } else {
      more = {std::min(span.low, more.low), std::max(span.high, more.high)};
    }
  }
  all.insert(std::ranges::lower_bound(all, more.low, {}, &Span::low), more);
  return all;
}

bool AnyOverlaps(const auto& some, const Span& span) {
  return std::ranges::any_of(some, [&](const Span& each) { return each.Overlaps(span); });
}

// Returns the list that the map has for this key, or an empty one.
template <typename List>
const List& ListAt(const absl::flat_hash_map<size_t, List>& lists, size_t key) {
  static const List none;
  const auto found = lists.find(key);
  return found == lists.end() ? none : found->second;
}

// The space over one cell between two heights.
struct Block {
  size_t cell;
  Span span;
};

using Blocks = std::vector<Block>;

class Space {
 public:
  void Add(const Blocks& blocks) {
    for (const auto& [cell, span] : blocks) spans_[cell] = With(Over(cell), span);
  }

  const Spans& Over(size_t cell) const { return ListAt(spans_, cell); }
  bool Meets(const Block& block) const { return AnyOverlaps(Over(block.cell), block.span); }

  // Returns the parts of the blocks that lie in this space, or else those that do not.
  Blocks Within(const Blocks& blocks, bool is_inside = true) const {
    Blocks parts;
    for (const auto& [cell, span] : blocks) {
      const Spans outside = Without(std::array{span}, Over(cell));
      for (const Span& part : is_inside ? Without(std::array{span}, outside) : outside)
        parts.push_back({cell, part});
    }
    return parts;
  }
  Blocks Outside(const Blocks& blocks) const { return Within(blocks, false); }

 private:
  absl::flat_hash_map<size_t, Spans> spans_;
};

}  // namespace mechc::worker::flat
