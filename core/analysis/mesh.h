#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "core/analysis/graph.h"

// A mesh of triangles, whose sides may follow arcs.
namespace mechc::analysis {

// A cell's corners run counter-clockwise. Each side starts at the corner of the same index.
struct Cell {
  std::array<int, 3> corners;
  std::array<int, 3> neighbours{kNone, kNone, kNone};  // These are the cells beyond the sides.
  std::array<int, 3> segments{kNone, kNone, kNone};    // These are what the sides lie on.
  int region = kNone;

  int SideToward(int neighbour) const {
    return static_cast<int>(std::ranges::find(neighbours, neighbour) - neighbours.begin());
  }
};

struct Mesh {
  std::vector<Point> vertices;  // Those of the graph come first. Some may belong to no cell.
  std::vector<Segment> segments;
  std::vector<Cell> cells;

  Point Corner(const Cell& cell, int corner) const { return vertices[cell.corners[corner % 3]]; }
  Edge Side(const Cell& cell, int side) const;
};

// Returns the constrained Delaunay triangulation of the graph's chords and the inner points.
Mesh Triangulated(const Graph& graph, const std::vector<Point>& inner);

// Returns the cells whose scores are over `least`, the highest first.
std::vector<size_t> WorstFirst(const std::vector<double>& scores, double least);

// A branch says how a search from cell to cell first came to a cell.
struct Branch {
  int cell;
  int side;  // The search came in by this side. It is kNone at the first cell of a body.
};

// Returns every cell once, body by body, each after the cell that it was reached from.
std::vector<Branch> SpanningForest(const Mesh& mesh);

}  // namespace mechc::analysis
