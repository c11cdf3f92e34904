#pragma once

#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

namespace mechc::drawing {

// These are sets of numbers, each of which is known by one of its members.
class Groups {
 public:
  explicit Groups(size_t count) : leaders_(count) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  size_t LeaderOf(size_t member) {
    while (leaders_[member] != member) member = leaders_[member] = leaders_[leaders_[member]];
    return member;
  }

  // Returns whether they were in different sets.
  bool Unite(size_t a, size_t b) {
    const size_t leader = LeaderOf(b);
    return std::exchange(leaders_[LeaderOf(a)], leader) != leader;
  }

 private:
  std::vector<size_t> leaders_;
};

}  // namespace mechc::drawing
