#pragma once

#include <climits>
#include <functional>
#include <unordered_map>

#include <gp_Trsf.hxx>

#include "core/history/history.h"
#include "worker/kernel/shapes.h"

// A body is some solids, and the steps that made each of their faces. Those are carried through
// every operation, so that a query can select by them and a report or a rejection can name them.
namespace mechc::worker {

inline constexpr double kLeastVolumeMm3 = 1e-10;
// Volumes that differ by less than this share are the same.
inline constexpr double kSameVolumeShare = 1e-9;

class Body {
 public:
  // A copied or merged face has several makers. A report names the first.
  using Makers = std::vector<const part::Step*>;

  // Gives the faces that an operation made of a face. It gives none if that is unchanged, or gone.
  using Heirs = std::function<const TopTools_ListOfShape&(const TopoDS_Shape&)>;

  static const TopTools_ListOfShape& Unchanged(const TopoDS_Shape& face);

  Body() = default;

  // The solids are checked, and must not be empty.
  Body(const TopoDS_Shape& solids, const part::Step& maker);

  // This is an operation's result, still to be checked. A face that came from two sources has
  // the makers of both, with those of the earlier one first.
  Body(const TopoDS_Shape& solids, const std::vector<const Body*>& sources, const Heirs& heirs);

  // This is a body that was checked before. It has the makers of each of its faces, in order.
  Body(const TopoDS_Shape& solids, const std::vector<Makers>& makers, double rough_volume);

  // Returns the checked result of an operation on this body. New faces belong to `maker`.
  Body Becoming(const TopoDS_Shape& solids, const Heirs& heirs, const part::Step& maker) const;

  // Makes one body of several that lie apart.
  static Body Gathered(const std::vector<Body>& bodies);
  std::vector<Body> Solids() const;

  // Throws Unsound unless each solid is valid and has a volume.
  void Check();

  // The copy shares nothing with this body, and lists its faces and edges in the same order.
  Body Copy(const gp_Trsf& move = {}) const;

  // The other shape must have the same volume, and list its faces in the same order.
  Body WithShape(const TopoDS_Shape& twin) const;

  // Counts the step as one more maker of a face, or of all faces.
  void Credit(const TopoDS_Shape& face, const part::Step& maker);
  void Credit(const part::Step& maker);

  const TopoDS_Shape& shape() const { return shape_; }
  double rough_volume() const { return volume_; }
  bool empty() const { return shape_.NbChildren() == 0; }

  const Makers& AllMakersOf(const TopoDS_Shape& face) const { return makers_.at(face); }
  const part::Step& MakerOf(const TopoDS_Shape& face) const { return *makers_.at(face).front(); }

 private:
  // Hashes and compares shapes whatever their orientation.
  struct AnyWayRound {
    size_t operator()(const TopoDS_Shape& shape) const { return shape.HashCode(INT_MAX); }
    bool operator()(const TopoDS_Shape& a, const TopoDS_Shape& b) const { return a.IsSame(b); }
  };

  explicit Body(const TopoDS_Shape& solids);
  void Claim(const part::Step& maker);

  TopoDS_Shape shape_ = Together({});  // This is a compound of solids.
  double volume_ = 0;
  std::unordered_map<TopoDS_Shape, Makers, AnyWayRound, AnyWayRound> makers_;
};

// Returns whether the face is a flank, a crest, a root or a lead-in of a thread.
bool IsOfThread(const TopoDS_Face& face, const Body& body);

// Returns whether the body may hold both sides of a split, as solids that touch.
bool HasHalves(const Body& body);

// Returns the steps that made these faces of the body, each once, in the order that they ran.
std::vector<const part::Step*> MakersOf(const Shapes& faces, const Body& body);

}  // namespace mechc::worker
