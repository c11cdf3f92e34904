// The support function of a figure, which says how far the figure reaches in each direction.
//
// For lines and arcs it is made of sinusoids, so each operation here is in closed form, and no
// direction is sampled. Directions are in radians from +x, from 0 to a whole turn.
#pragma once

#include <vector>

#include "core/geometry/point.h"
#include "mechc/v1/outline.pb.h"

namespace mechc::cli::sweep {

class Support {
 public:
  // The loop must run counter-clockwise and have a vertex. Its arcs are used exactly.
  static Support Of(const v1::Loop& loop);

  // Returns the greater of the two functions in each direction.
  static Support Max(const Support& a, const Support& b);

  double At(double direction) const;

  // Returns the support function of the figure turned counter-clockwise by a quarter turn.
  Support QuarterTurned() const;
  Support Scaled(double factor) const;
  // Returns the figure's width along each direction: its reach that way plus the opposite way.
  Support Width() const;

  // Returns a few directions, which include every direction where the function is least.
  std::vector<double> CandidatesForLeast() const;

 private:
  // In the directions from the previous piece's `end` to this one's, the figure reaches as far as
  // this circle does.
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
