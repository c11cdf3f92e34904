#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/frame/space.h"

// How a piece lies on the printer's bed.
namespace mechc::pieces {

using frame::Axes;
using frame::Xyz;

// This is the printer's width, depth and height. If it is unset, nothing is too large.
using Bed = std::optional<Xyz>;

struct Pose {
  Axes bed;  // These are the bed's axes, in the piece's own, at the low corner of the piece's box.
  Xyz size;
  bool needs_support = false;

  // Returns the greatest share of the bed's width, depth or height that it takes.
  double Fill(const Bed& printer) const;
  bool Fits(const Bed& printer) const { return Fill(printer) <= 1 + kToleranceMm; }
};

// A flat face of a piece, or some faces that look the same way.
struct Facet {
  Xyz normal, centre;
  double area;
};

// Stands the points with the z of `upright` upward. If they do not then fit the bed, they are
// turned about it until they do, or else as near as they come.
Pose Standing(std::span<const Xyz> points, const Axes& upright, const Bed& bed);

// Lays the piece on one of its facets: among the ways that fit the bed, the one that needs the
// least support. If none fits, it is the one that comes nearest.
Pose WithLeastSupport(std::span<const Xyz> points, std::span<const Facet> facets, const Bed& bed);

}  // namespace mechc::pieces
