#pragma once

#include <climits>
#include <functional>
#include <memory>
#include <unordered_map>

#include <gp_Trsf.hxx>

#include "worker/kernel/shapes.h"
#include "worker/query/lineage.h"

// A body is some solids, and the lineage of each of their faces. That is carried through every
// operation, so that a query can select by it and a report or a rejection can name it. A body is
// cheap to copy, and no operation changes the shapes of one that it is given.
namespace mechc::worker {

inline constexpr double kLeastVolumeMm3 = 1e-10;
// Volumes that differ by less than this share are the same.
inline constexpr double kSameVolumeShare = 1e-9;

class Body {
 public:
  // Gives the faces that an operation made of a face. It gives none if that is unchanged, or gone.
  using Heirs = std::function<const TopTools_ListOfShape&(const TopoDS_Shape&)>;

  static const TopTools_ListOfShape& Unchanged(const TopoDS_Shape& face);

  Body() = default;

  // The solids are checked, and must not be empty.
  Body(const TopoDS_Shape& solids, const part::Step& maker, const Shapes& sound_faces = {});

  // Returns a body of a solid that follows from a few checked sizes, so its faces cannot be wrong.
  static Body Primitive(const TopoDS_Shape& solid, const part::Step& maker);

  // This is an operation's result, still to be checked. A face that came from two sources has
  // the lineage of both, with that of the earlier one first.
  Body(const TopoDS_Shape& solids, const std::vector<const Body*>& sources, const Heirs& heirs);

  // This is a body that was checked before. It has the lineage of each of its faces, in order.
  Body(const TopoDS_Shape& solids, std::vector<Lineage> lineages, double rough_volume);

  // Returns the checked result of an operation on this body. New faces belong to `maker`.
  Body Becoming(const TopoDS_Shape& solids, const Heirs& heirs, const part::Step& maker) const;

  // Makes one body of several that lie apart.
  static Body Gathered(const std::vector<Body>& bodies);
  std::vector<Body> Solids() const;

  // Throws Unsound unless each solid is valid and has a volume. The sound faces have passed before.
  void Check(const Shapes& sound_faces = {});

  // The copy shares nothing with this body, and lists its faces and edges in the same order.
  Body Copy(const gp_Trsf& move = {}) const;

  // The other shape must have the same volume, and list its faces in the same order.
  Body WithShape(const TopoDS_Shape& twin) const;

  // Makes each face that of a copy, by a pattern or a mirror.
  void CountAsCopy(const part::Instance& instance);

  Lineage& EditLineage(const TopoDS_Shape& face);

  const TopoDS_Shape& shape() const { return shape_; }
  double rough_volume() const { return volume_; }
  bool empty() const { return shape_.NbChildren() == 0; }

  const Lineage& LineageOf(const TopoDS_Shape& face) const { return lineages_->at(face); }
  const part::Step& MakerOf(const TopoDS_Shape& face) const {
    return *LineageOf(face).makers.front();
  }

 private:
  // Hashes and compares shapes whatever their orientation.
  struct AnyWayRound {
    size_t operator()(const TopoDS_Shape& shape) const { return shape.HashCode(INT_MAX); }
    bool operator()(const TopoDS_Shape& a, const TopoDS_Shape& b) const { return a.IsSame(b); }
  };

  using Lineages = std::unordered_map<TopoDS_Shape, Lineage, AnyWayRound, AnyWayRound>;

  explicit Body(const TopoDS_Shape& solids);
  void Claim(const part::Step& maker, const Shapes& sound_faces = {});

  TopoDS_Shape shape_ = Together({});  // This is a compound of solids.
  double volume_ = 0;
  // Copies share these until one of them is edited.
  std::shared_ptr<Lineages> lineages_ = std::make_shared<Lineages>();
};

// Returns whether the face is a flank, a crest, a root or a lead-in of a thread.
bool IsOfThread(const TopoDS_Face& face, const Body& body);

// Returns whether the body may hold both sides of a split, as solids that touch.
bool HasHalves(const Body& body);

// Returns whether the body has several solids from a file. Those may touch or overlap.
bool IsImportedAssembly(const Body& body);

// Returns the steps that made these faces of the body, each once, in the order that they ran.
std::vector<const part::Step*> MakersOf(const Shapes& faces, const Body& body);

}  // namespace mechc::worker
