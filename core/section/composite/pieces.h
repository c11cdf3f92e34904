#pragma once

#include "core/section/composite/materials.h"
#include "core/section/composite/stacking.h"
#include "core/section/specification.h"

// This makes the pieces of a composite. The solids that have one material and one level are united,
// cut and rounded as a plain custom section's are, and each body that results is a piece.
namespace mechc::custom {

struct SolidPiece {
  size_t material;
  std::vector<Loop> loops;
  std::vector<Ring> sharp;  // These are the rings before rounding, with the drawing's figures.

  // Returns the figure that drew the piece's nearest side to this place.
  size_t FigureAt(Point place) const;
};

// `figures` are the drawing's. The result is of no use if a fault was added. Throws TooIntricate.
std::vector<SolidPiece> PiecesOf(const Drawing& drawing, const std::vector<Ring>& figures,
                                 const Materials& materials, const Specification& spec,
                                 Rejection& rejection, const Checkpoint& checkpoint);

// The overlap's sheets must be figures of the drawing.
Violation OverlapFault(const Drawing& drawing, const Overlap& overlap);

}  // namespace mechc::custom
