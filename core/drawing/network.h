#pragma once

#include <map>

#include "core/drawing/effort.h"

// Loose lines and arcs, joined where their ends are within kGapMm. Edges that are drawn over each
// other, wholly or in part, count once.
namespace mechc::drawing {

class Network {
 public:
  struct Link {
    Edge edge;
    size_t stroke;  // This is the caller's number for what drew the edge.
    size_t from_node = 0;
    size_t to_node = 0;
    // These arcs of the same stroke lie within the link's first node, and within its last.
    Loop arcs_before{};
    Loop arcs_after{};
  };

  // A chain runs through nodes that have two links. Its links all point forward.
  using Chain = std::vector<Link>;

  Network(std::vector<Link> links, Effort& effort);

  // Returns every link once, in chains that are as long as they can be.
  std::vector<Chain> Chains() const;

  size_t node_count() const { return nodes_.size(); }
  size_t LinkCountAt(size_t node) const { return links_at_[node].size(); }

  // Keeps only the links of these chains.
  void KeepOnly(const std::vector<Chain>& chains);

 private:
  size_t NodeAt(Point point);
  void Connect(const std::vector<Link>& links);
  std::vector<Link> CutAtNodes() const;

  Effort& effort_;
  std::vector<Point> nodes_;
  std::map<Point, std::vector<size_t>> cells_;  // These are the nodes in each square of a grid.
  std::vector<Link> links_;
  std::vector<std::vector<size_t>> links_at_;
};

}  // namespace mechc::drawing
