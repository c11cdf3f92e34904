#pragma once

#include <functional>

#include <NCollection_DataMap.hxx>
#include <TopTools_ShapeMapHasher.hxx>
#include <gp_Trsf.hxx>

#include "worker/part/shapes.h"

namespace mechc::worker {

// Solids that have passed the kernel's checks, and the step that made each of their faces. Whatever
// gives a body throws Unsound if it does not pass. Only a boolean gives one with no solid.
class Body {
 public:
  // What an operation made of a face. Nothing means that it is unchanged, or gone.
  using History = std::function<const TopTools_ListOfShape&(const TopoDS_Shape&)>;

  Body(const TopoDS_Shape& solids, const part::Step& maker);

  // The result of an operation on this. Faces that come from none of its own are `maker`'s.
  Body Becoming(const TopoDS_Shape& solids, const History& history, const part::Step& maker) const;

  // It shares nothing with this, and lists its faces and edges in the same order.
  Body Copy(const gp_Trsf& move = {}) const;

  Body United(const std::vector<Body>& others) const;
  Body Intersected(const Body& other) const;
  // Sets `idle` to the place of the first tool that removes nothing, if there is one.
  Body Less(const std::vector<Body>& tools, std::optional<size_t>& idle) const;

  const TopoDS_Shape& shape() const { return shape_; }
  double rough_volume() const { return volume_; }
  bool empty() const { return shape_.NbChildren() == 0; }
  const part::Step& MakerOf(const TopoDS_Shape& face) const { return *makers_.Find(face); }

 private:
  using Makers = NCollection_DataMap<TopoDS_Shape, const part::Step*, TopTools_ShapeMapHasher>;
  class Boolean;

  explicit Body(const TopoDS_Shape& solids);
  void Check();
  void Inherit(const Body& source, const History& history);
  Body Tidied() const;

  TopoDS_Shape shape_;  // A compound of solids.
  double volume_ = 0;
  Makers makers_;
};

// The solids that lie in both, unchecked.
TopoDS_Shape Common(const Shapes& some, const Shapes& others);

}  // namespace mechc::worker
