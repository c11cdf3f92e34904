#pragma once

#include <TopTools_DataMapOfShapeListOfShape.hxx>

#include "worker/kernel/shapes.h"

// A boolean cuts its object and its tools into cells, each of which lies wholly inside or outside
// every solid. The cells tell what each tool would have done, had the tools come one by one.
namespace mechc::worker {

class Cells {
 public:
  // `images` has the pieces of each solid and face that the boolean split.
  Cells(bool cuts, const TopoDS_Shape& object, const Shapes& tools,
        const TopTools_DataMapOfShapeListOfShape& images);

  // Returns the volume that these solids of the tools add, or less than 0 if they cut, after those
  // before them. Returns nothing if any of them is not a tool's.
  std::optional<double> ChangeBy(const TopoDS_Shape& solids) const;

  // Returns whether the tools, which cut, each remove something, and leave the faces with the ids
  // that they would get from the same cuts one by one. If in doubt, this says no.
  bool CutAsInTurn() const;

 private:
  // The tools take their turns from 1.
  static constexpr int kNever = std::numeric_limits<int>::max();

  // A piece of a face is on the body's skin from one turn until another.
  struct Patch {
    TopoDS_Face face;
    TopoDS_Face whole;
    int from;
    int until;
  };

  Shapes PiecesOf(const TopoDS_Shape& shape) const;
  std::vector<Patch> Patches() const;
  static bool KeepsItsIds(const std::vector<Patch>& sheet);

  bool cuts_;
  TopoDS_Shape object_;
  TopTools_DataMapOfShapeListOfShape images_;
  TopTools_IndexedMapOfShape tools_;  // These are the tools' solids, each at the index of its turn.
  std::vector<Shapes> changed_;       // For each turn, these are the cells that it fills or clears.
  Shapes kept_;                       // These are the object's cells that no tool clears.
};

}  // namespace mechc::worker
