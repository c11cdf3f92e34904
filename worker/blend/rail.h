#pragma once

#include <gp_Circ.hxx>
#include <gp_Trsf.hxx>

#include "worker/blend/wedge.h"

// A rail is a straight or circular crease whose wedge is the same all along it. Places on it are
// distances in mm from the crease's start, and may lie beyond its ends.
namespace mechc::worker {

class Rail {
 public:
  // Returns nothing if the crease is no rail.
  static std::optional<Rail> Of(const Crease& crease);

  double length() const { return length_; }
  const Wedge& wedge() const { return wedge_; }  // This is the wedge at the start.
  const std::optional<gp_Circ>& circle() const { return circle_; }

  // Returns how much further the rail could run before it met its own start.
  double Gap() const;

  // Returns the place whose wedge lies in one plane with the point. It is the one nearest the
  // middle.
  double PlaceBeside(const gp_Pnt& point) const;

  // Returns the motion from the start to this place.
  gp_Trsf To(double place) const;

  // Returns how a point that rides the rail moves for each mm, where that point now is.
  gp_Vec Velocity(const gp_Pnt& point) const;

  // Returns the solid that an outline at the start traces between two places. Whatever lies beyond
  // a circle's axis is left out.
  TopoDS_Shape Swept(const Chain& outline, double from, double to) const;

 private:
  Rail(const Wedge& wedge, const std::optional<gp_Circ>& circle, double length)
      : wedge_(wedge), circle_(circle), length_(length) {}

  Wedge wedge_;
  std::optional<gp_Circ> circle_;  // The crease runs counter-clockwise about its axis.
  double length_;
};

bool AreRails(const std::vector<Crease>& creases);

}  // namespace mechc::worker
