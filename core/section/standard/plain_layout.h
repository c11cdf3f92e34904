#pragma once

#include <optional>
#include <vector>

#include "core/section/specification.h"

// The outlines of the plain profiles, before their corners are rounded.
// core/script/python/profiles/plain.py has the same in Python.
namespace mechc {

// No wall, gap or outstand of a plain profile is smaller than this.
inline constexpr double kSmallestPlainMm = 0.1;

struct PlainCorner {
  Point at;
  // It is the position of the parameter that rounds the corner, or kFullRadius.
  std::optional<size_t> radius{};
};

// A circle is a square whose corners have this radius, which is half of a side.
inline constexpr size_t kFullRadius = kMostParameters;

// The material lies to the left of a ring. The outline comes first, and then any bore.
using PlainRing = std::vector<PlainCorner>;

// These are positions in the lists of parameters.
namespace flanged {
enum : size_t { kDepth, kWidth, kWeb, kFlange, kRoot, kToe, kSlope, kFromToe };
}
namespace angle {
enum : size_t { kDepth, kWidth, kThickness, kRoot, kToe };
}
namespace tube {
enum : size_t { kDepth, kWidth, kWall, kOuter, kInner };
}
namespace round_bar {
enum : size_t { kDiameter, kWall };
}

// Each returns no ring if it rejects a size that leaves no room for another.
std::vector<PlainRing> LayOutI(const Specification& spec, Rejection& rejection);
std::vector<PlainRing> LayOutChannel(const Specification& spec, Rejection& rejection);
std::vector<PlainRing> LayOutTee(const Specification& spec, Rejection& rejection);
std::vector<PlainRing> LayOutAngle(const Specification& spec, Rejection& rejection);
std::vector<PlainRing> LayOutTube(const Specification& spec, Rejection& rejection);
std::vector<PlainRing> LayOutPipe(const Specification& spec, Rejection& rejection);
std::vector<PlainRing> LayOutRod(const Specification& spec, Rejection& rejection);

}  // namespace mechc
