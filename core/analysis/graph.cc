#include "core/analysis/graph.h"

#include <algorithm>
#include <map>

#include "core/geometry/arcs.h"
#include "core/geometry/distance.h"
#include "core/geometry/edge_tree.h"

namespace mechc::analysis {
namespace {

constexpr double kWeldMm = 2 * kNothingMm;

// Returns the edge, as a line if it is tiny. An arc's end may be kNothingMm off its circle, so
// halving a tiny arc might never make it smooth.
Edge LineIfTiny(const Edge& edge) {
  return edge.PathLength() < 10 * kNothingMm ? Edge{edge.from, edge.to} : edge;
}

// Gives one vertex to the corners of different loops that lie at one place.
class Welder {
 public:
  Welder(const std::vector<Loop>& loops, std::vector<Point>& vertices)
      : loops_(loops), vertices_(vertices), tree_(loops), numbers_(loops.size()) {
    for (size_t loop = 0; loop < loops.size(); ++loop) {
      for (const Edge& edge : loops[loop]) numbers_[loop].push_back(VertexAt(edge.from, loop));
    }
  }

  // Returns the vertices that lie on an edge, in order from its start to its end.
  std::vector<int> Along(size_t loop, size_t index) const {
    const Edge& edge = loops_[loop][index];
    const int last = numbers_[loop][(index + 1) % numbers_[loop].size()];
    std::vector<int> found{numbers_[loop][index]};
    const auto add_if_on_edge = [&](const EdgeTree::Item& item) {
      const int vertex = numbers_[item.loop][item.index];
      if (vertex != last && Distance(item.edge->from, edge) < kWeldMm) found.push_back(vertex);
    };
    tree_.ForEachNear(edge, kWeldMm, add_if_on_edge, loop);
    std::ranges::sort(found, {}, [&](int vertex) { return Length(vertices_[vertex] - edge.from); });
    found.push_back(last);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
  }

 private:
  int VertexAt(Point point, size_t loop) {
    const auto is_earlier_twin = [&](const EdgeTree::Item& item) {
      return item.loop < loop && Length(item.edge->from - point) < kWeldMm;
    };
    if (const auto twin = tree_.FindNear({point, point}, kWeldMm, is_earlier_twin, loop)) {
      return numbers_[twin->loop][twin->index];
    }
    vertices_.push_back(point);
    return static_cast<int>(vertices_.size() - 1);
  }

  const std::vector<Loop>& loops_;
  std::vector<Point>& vertices_;
  EdgeTree tree_;
  std::vector<std::vector<int>> numbers_;  // Each edge has the vertex that it starts at.
};

// Makes one segment of each two that run along the same curve in opposite directions.
std::vector<Segment> Paired(const std::vector<Segment>& halves) {
  std::vector<Segment> segments;
  std::multimap<std::pair<int, int>, size_t> unpaired;
  for (const Segment& half : halves) {
    const auto [first, last] = unpaired.equal_range({half.to, half.from});
    const auto twin = std::find_if(first, last, [&](const auto& entry) {
      return std::abs(Sagitta(segments[entry.second].edge) + Sagitta(half.edge)) < 2 * kWeldMm;
    });
    if (twin == last) {
      unpaired.emplace(std::pair(half.from, half.to), segments.size());
      segments.push_back(half);
    } else {
      segments[twin->second].right = half.left;
      unpaired.erase(twin);
    }
  }
  std::erase_if(segments, [](const Segment& segment) { return segment.left == segment.right; });
  return segments;
}

}  // namespace

void Graph::Split(size_t segment, double share) {
  Segment rest = segments[segment];
  segments[segment].edge = LineIfTiny(rest.edge.Between(0, share));
  rest.edge = LineIfTiny(rest.edge.Between(share, 1));
  segments[segment].to = rest.from = static_cast<int>(vertices.size());
  vertices.push_back(rest.edge.from);
  segments.push_back(rest);
}

Graph GraphOf(const std::vector<Region>& regions) {
  std::vector<Loop> loops;
  std::vector<int> region_of;
  for (int region = 0; region < std::ssize(regions); ++region) {
    loops.insert(loops.end(), regions[region].loops.begin(), regions[region].loops.end());
    region_of.resize(loops.size(), region);
  }

  Graph graph;
  const Welder welder(loops, graph.vertices);
  std::vector<Segment> halves;
  for (size_t loop = 0; loop < loops.size(); ++loop) {
    for (size_t index = 0; index < loops[loop].size(); ++index) {
      const std::vector<int> stops = welder.Along(loop, index);
      for (size_t i = 1; i < stops.size(); ++i) {
        const Edge piece =
            Stretch(loops[loop][index], graph.vertices[stops[i - 1]], graph.vertices[stops[i]]);
        halves.push_back({LineIfTiny(piece), stops[i - 1], stops[i], region_of[loop], kNone});
      }
    }
  }
  graph.segments = Paired(halves);
  return graph;
}

}  // namespace mechc::analysis
