#pragma once

#include <memory>
#include <vector>

#include <Bnd_Box.hxx>
#include <NCollection_UBTree.hxx>
#include <gp_Lin.hxx>

// Finds which of many boxes meet another, without looking at each.
namespace mechc::worker {

class BoxTree {
 public:
  explicit BoxTree(const std::vector<Bnd_Box>& boxes);

  // These return places in the list of boxes, in order.
  std::vector<size_t> Meeting(const Bnd_Box& box) const;
  std::vector<size_t> Near(const gp_Pnt& point, double reach) const;
  std::vector<size_t> Along(const gp_Lin& line) const;

 private:
  using Tree = NCollection_UBTree<size_t, Bnd_Box>;

  std::vector<size_t> Unless(const auto& is_out) const;

  std::unique_ptr<Tree> tree_ = std::make_unique<Tree>();
};

}  // namespace mechc::worker
