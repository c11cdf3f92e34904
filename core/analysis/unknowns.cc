#include "core/analysis/unknowns.h"

#include <algorithm>
#include <numeric>

#include <Eigen/OrderingMethods>
#include <Eigen/SparseCore>
#include <boost/pending/disjoint_sets.hpp>

namespace mechc::analysis {
namespace {

// Returns each vertex's place in an approximate minimum degree order.
Eigen::VectorXi VertexRanks(const Mesh& mesh) {
  const int count = static_cast<int>(mesh.vertices.size());
  std::vector<Eigen::Triplet<double>> links;
  links.reserve(count + 3 * mesh.cells.size());
  for (int vertex = 0; vertex < count; ++vertex) links.emplace_back(vertex, vertex, 1);
  for (const Cell& cell : mesh.cells) {
    for (int i = 0; i < 3; ++i) links.emplace_back(cell.corners[i], cell.corners[(i + 1) % 3], 1);
  }
  Eigen::SparseMatrix<double> graph(count, count);
  graph.setFromTriplets(links.begin(), links.end());
  Eigen::AMDOrdering<int>::PermutationType order;
  Eigen::AMDOrdering<int>()(graph, order);
  return order.inverse().eval().indices();
}

// Gives every node an unknown. The inner nodes come first. A side's nodes go just before the
// earlier of its two ends, which causes no more fill-in than the vertices alone would.
Unknowns AllNodes(const Mesh& mesh) {
  const Eigen::VectorXi ranks = VertexRanks(mesh);
  const auto rank = [&](const Cell& cell, int corner) { return ranks[cell.corners[corner % 3]]; };
  const auto owner = [&](const Cell& cell, int side) {
    return std::min(rank(cell, side), rank(cell, side + 1));
  };
  const int cell_count = static_cast<int>(mesh.cells.size());
  std::vector<int> starts(mesh.vertices.size() + 1, 1);
  starts[0] = (kNodes - kRimNodes) * cell_count;
  for (int i = 0; i < cell_count; ++i) {
    for (int side = 0; side < 3; ++side) {
      if (mesh.cells[i].neighbours[side] < i) starts[owner(mesh.cells[i], side) + 1] += kOrder - 1;
    }
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());

  Unknowns all{std::vector<std::array<int, kNodes>>(cell_count), starts.back()};
  std::vector<int> next = starts;
  for (int i = 0; i < cell_count; ++i) {
    const Cell& cell = mesh.cells[i];
    std::array<int, kNodes>& nodes = all.of_cell[i];
    std::iota(nodes.begin() + kRimNodes, nodes.end(), (kNodes - kRimNodes) * i);
    for (int side = 0; side < 3; ++side) {
      const int first = side * kOrder;
      nodes[first] = starts[rank(cell, side) + 1] - 1;
      const int other = cell.neighbours[side];
      if (other >= i) continue;
      for (int step = 1; step < kOrder; ++step) {
        nodes[first + step] = next[owner(cell, side)]++;
        if (other == kNone) continue;
        const int back = mesh.cells[other].SideToward(i);
        all.of_cell[other][(back + 1) * kOrder - step] = nodes[first + step];
      }
    }
  }
  return all;
}

// Nodes with the same key share an unknown, which takes the place of the last of them. Nodes whose
// key is one of `held` have none.
Unknowns Merged(Unknowns nodes, const std::vector<int>& keys, const std::vector<int>& held) {
  std::vector<int> last_node(nodes.count, kNone);
  for (const std::array<int, kNodes>& cell : nodes.of_cell) {
    for (const int node : cell) last_node[keys[node]] = std::max(last_node[keys[node]], node);
  }
  for (const int key : held) last_node[key] = kNone;
  std::vector<int> unknown_of(nodes.count, kNone);
  int count = 0;
  for (int node = 0; node < nodes.count; ++node) {
    if (last_node[keys[node]] == node) unknown_of[keys[node]] = count++;
  }
  for (std::array<int, kNodes>& cell : nodes.of_cell) {
    for (int& node : cell) node = unknown_of[keys[node]];
  }
  nodes.count = count;
  return nodes;
}

}  // namespace

Numbering NumberingOf(const Mesh& mesh, const std::vector<Branch>& forest) {
  const Unknowns nodes = AllNodes(mesh);
  boost::disjoint_sets_with_storage<> free_edges(nodes.count);
  std::vector<int> held;  // Each body has one node of a free edge here.
  size_t bodies = 0;
  for (const auto [cell, entry] : forest) {
    if (entry == kNone) ++bodies;
    for (int side = 0; side < 3; ++side) {
      if (mesh.cells[cell].neighbours[side] != kNone) continue;
      const auto node = [&, at = cell](int step) {
        return nodes.of_cell[at][(side * kOrder + step) % kRimNodes];
      };
      for (int step = 1; step <= kOrder; ++step) free_edges.union_set(node(0), node(step));
      if (held.size() < bodies) held.push_back(node(0));
    }
  }

  std::vector<int> own_keys(nodes.count);
  std::iota(own_keys.begin(), own_keys.end(), 0);
  const auto edge_of = [&](int node) { return free_edges.find_set(node); };
  return {Merged(nodes, own_keys, held),
          Merged(nodes, Mapped(own_keys, edge_of), Mapped(held, edge_of))};
}

}  // namespace mechc::analysis
