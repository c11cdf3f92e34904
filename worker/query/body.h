#pragma once

#include <climits>
#include <functional>
#include <unordered_map>

#include <gp_Trsf.hxx>

#include "worker/kernel/shapes.h"

namespace mechc::worker {

inline constexpr double kLeastVolumeMm3 = 1e-10;

// Solids, and the step that made each of their faces.
class Body {
 public:
  // What an operation made of a face. Nothing means that it is unchanged, or gone.
  using History = std::function<const TopTools_ListOfShape&(const TopoDS_Shape&)>;

  static const TopTools_ListOfShape& Unchanged(const TopoDS_Shape& face);

  // Checked, and not empty.
  Body(const TopoDS_Shape& solids, const part::Step& maker);

  // An operation's result, still to be checked. A face that came from two is the earlier one's.
  Body(const TopoDS_Shape& solids, const std::vector<const Body*>& sources, const History& history);

  // The result of an operation on this, checked and not empty. New faces are `maker`'s.
  Body Becoming(const TopoDS_Shape& solids, const History& history, const part::Step& maker) const;

  // Bodies that lie apart, as one.
  static Body Gathered(const std::vector<Body>& bodies);
  std::vector<Body> Solids() const;

  // Throws Unsound unless each solid is valid and has a volume.
  void Check();

  // It shares nothing with this, and lists its faces and edges in the same order.
  Body Copy(const gp_Trsf& move = {}) const;

  const TopoDS_Shape& shape() const { return shape_; }
  double rough_volume() const { return volume_; }
  bool empty() const { return shape_.NbChildren() == 0; }
  const part::Step& MakerOf(const TopoDS_Shape& face) const { return *makers_.at(face); }

 private:
  // Hashes and compares shapes whatever their orientation.
  struct AnyWayRound {
    size_t operator()(const TopoDS_Shape& shape) const { return shape.HashCode(INT_MAX); }
    bool operator()(const TopoDS_Shape& a, const TopoDS_Shape& b) const { return a.IsSame(b); }
  };

  explicit Body(const TopoDS_Shape& solids);
  void Claim(const part::Step& maker);

  TopoDS_Shape shape_;  // A compound of solids.
  double volume_ = 0;
  std::unordered_map<TopoDS_Shape, const part::Step*, AnyWayRound, AnyWayRound> makers_;
};

// The steps that made these faces of the body, each once, in the order that they ran.
std::vector<const part::Step*> MakersOf(const Shapes& faces, const Body& body);

}  // namespace mechc::worker
