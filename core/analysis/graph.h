#pragma once

#include <vector>

#include "core/section/composite.h"

// The planar graph of a section: its free edges, and the interfaces between its materials.
#include <cstdlib>
namespace mechc::analysis {
inline double P(const char* n, double d) { const char* v = getenv(n); return v ? atof(v) : d; }

inline constexpr int kNone = -1;

// Returns a point as a tiny edge, so that an EdgeTree can hold it.
inline Edge Speck(Point at) { return {at, at + Point{kNothingMm, 0}}; }

struct Segment {
  Edge edge;
  int from;  // This is the index of a vertex, as `to` is.
  int to;
  int left;   // This is the index of a region.
  int right;  // It is kNone for a free edge.
};

// Segments meet only at their ends.
struct Graph {
  std::vector<Point> vertices;
  std::vector<Segment> segments;

  // Cuts a segment at this fraction of the way along it. The second piece becomes the last segment.
  void Split(size_t segment, double share);
};

// Edges that two regions share become one segment. Those that a region shares with itself vanish.
Graph GraphOf(const std::vector<Region>& regions);

}  // namespace mechc::analysis
