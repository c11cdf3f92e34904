#pragma once

#include <vector>

#include "core/geometry/point.h"
#include "mechc/v1/outline.pb.h"

namespace mechc::cli::sweep {

// The support function of a figure: how far it reaches in each direction. For lines and arcs it is
// made of sinusoids, so each operation here is in closed form, and no direction is sampled.
// Directions are in radians from +x, from 0 to a whole turn.
class Support {
 public:
  // Of the loop with its true arcs. It must run counter-clockwise and have a vertex.
  static Support Of(const v1::Loop& loop);

  // The greater of the two in each direction.
  static Support Max(const Support& a, const Support& b);

  double At(double direction) const;

  // Of the figure turned counter-clockwise by a quarter turn.
  Support QuarterTurned() const;
  Support Scaled(double factor) const;
  // The figure's width along each direction: its reach that way and the opposite way.
  Support Width() const;

  // A few directions, among which are all those in which it is least.
  std::vector<double> CandidatesForLeast() const;

 private:
  // From the end of the piece before it, the figure reaches as far as this circle does.
  struct Piece {
    double end;
    Point centre;
    double radius = 0;

    double At(double direction) const;
  };

  static Support OfEdge(Point from, Point to, double bulge);
  static Support OfEdges(const v1::Loop& loop, int first, int count);
  // Calls `visit(start, end, of_a, of_b)` for each range over which neither changes its piece.
  static void ForEachRange(const Support& a, const Support& b, const auto& visit);

  // Continues the function as far as `end`.
  void Extend(double end, Point centre, double radius);

  std::vector<Piece> pieces_;
};

}  // namespace mechc::cli::sweep
