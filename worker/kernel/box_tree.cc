#include "worker/kernel/box_tree.h"

#include <algorithm>

#include <NCollection_UBTreeFiller.hxx>

namespace mechc::worker {

BoxTree::BoxTree(const std::vector<Bnd_Box>& boxes) {
  NCollection_UBTreeFiller<size_t, Bnd_Box> filler(*tree_);
  for (size_t i = 0; i < boxes.size(); ++i) filler.Add(i, boxes[i]);
  filler.Fill();
}

std::vector<size_t> BoxTree::Unless(const auto& is_out) const {
  using Test = decltype(is_out);
  struct Collector : Tree::Selector {
    explicit Collector(Test test) : rejects(test) {}
    bool Reject(const Bnd_Box& box) const override { return rejects(box); }
    bool Accept(const size_t& place) override {
      places.push_back(place);
      return true;
    }

    Test rejects;
    std::vector<size_t> places;
  } collector(is_out);
  tree_->Select(collector);
  std::ranges::sort(collector.places);
  return std::move(collector.places);
}

std::vector<size_t> BoxTree::Meeting(const Bnd_Box& box) const {
  return Unless([&](const Bnd_Box& other) { return box.IsOut(other); });
}

std::vector<size_t> BoxTree::Along(const gp_Lin& line) const {
  return Unless([&](const Bnd_Box& box) { return box.IsOut(line); });
}

std::vector<size_t> BoxTree::Near(const gp_Pnt& point, double reach) const {
  Bnd_Box around(point, point);
  around.Enlarge(reach);
  return Meeting(around);
}

}  // namespace mechc::worker
