#include "worker/kernel/face_integral.h"

#include <array>
#include <span>

#include <BRepAdaptor_Curve2d.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <TopExp_Explorer.hxx>
#include <boost/math/quadrature/gauss.hpp>
#include <boost/math/quadrature/gauss_kronrod.hpp>

#include "worker/kernel/fixed_rules.h"

namespace mechc::worker {
namespace {

// Both errors are shares of a face's area.
constexpr double kWantedError = 1e-10;
constexpr double kMostError = 1e-7;
constexpr int kMostHalvings = 10;
constexpr double kSliverShare = 1e-6;  // A sliver has less than this share of the size squared.
constexpr double kCoordinateNoise = 1e-14;  // This is the relative rounding error of a position.

// Boost has the rule's nodes, but its own driver takes one scalar and no absolute tolerance.
template <typename Integrand>
FaceMoments Integrate(const Integrand& integrand, double from, double to, double tolerance,
                      int halvings = kMostHalvings) {
  using Kronrod = boost::math::quadrature::gauss_kronrod<double, 15>;
  using Gauss = boost::math::quadrature::gauss<double, 7>;
  const double middle = (from + to) / 2;
  const double half = (to - from) / 2;
  FaceMoments sum;
  FaceMoments difference;
  for (int node = -7; node <= 7; ++node) {
    const int i = std::abs(node);
    const FaceMoments value =
        integrand(middle + half * std::copysign(Kronrod::abscissa()[i], node));
    sum.Add(value, half * Kronrod::weights()[i]);
    if (i % 2 == 0) difference.Add(value, half * Gauss::weights()[i / 2]);
  }
  difference.Add(sum, -1);
  if (!(difference.Norm() > tolerance) || halvings == 0) {
    sum.error += difference.Norm();
    return sum;
  }
  sum = Integrate(integrand, from, middle, tolerance / 2, halvings - 1);
  sum.Add(Integrate(integrand, middle, to, tolerance / 2, halvings - 1), 1);
  return sum;
}

// Returns the ends of `spans` spans. `fill` writes them into an array, as the kernel's adaptors do.
template <typename Fill>
std::vector<double> Knots(int spans, Fill fill) {
  TColStd_Array1OfReal knots(1, spans + 1);
  fill(knots);
  return {knots.begin(), knots.end()};
}

// By Green's theorem, the integral over a face is an integral along its edges of integrals along u
// or v. Both are split at the knots, because the integrand is smooth only between knots. Positions
// are in units of the solid's size, so each integral is an area and one error serves all.
class FaceIntegral {
 public:
  FaceIntegral(const TopoDS_Face& face, const gp_XYZ& middle, double size)
      : face_(TopoDS::Face(face.Oriented(TopAbs_FORWARD))),
        surface_(face_),
        outward_(face.Orientation() == TopAbs_REVERSED ? -1 : 1),
        is_straight_(IsStraightAlongV(face)),
        middle_(middle),
        size_(size),
        knots_{Knots(surface_.NbUIntervals(GeomAbs_CN),
                     [&](auto& knots) { surface_.UIntervals(knots, GeomAbs_CN); }),
               Knots(surface_.NbVIntervals(GeomAbs_CN),
                     [&](auto& knots) { surface_.VIntervals(knots, GeomAbs_CN); })} {}

  // The tolerance follows from the area, so that is guessed first. A guess that was too large is
  // corrected.
  FaceMoments Total() {
    // On a sliver, rounding in the solid's coordinates is the larger error.
    const double least_area = kSliverShare * size_ * size_;
    const double guess = std::max(AreaOfPatch() / 4, least_area);
    FaceMoments total = AlongEdges(guess);
    const double area = std::max(std::abs(total.area), least_area);
    if (area < guess) total = AlongEdges(area);
    if (total.error <= kMostError * area) total.error = 0;
    total.area_moment *= size_;
    total.volume *= size_;
    total.volume_moment *= size_ * size_;
    total.spread *= size_ * size_ * size_;
    return total;
  }

 private:
  // Returns the rough area of the rectangle of parameters that the face lies in.
  double AreaOfPatch() const {
    const auto& [u, v] = knots_;
    double mean = 0;
    for (const auto [across, width] : kLineRule) {
      for (const auto [up, height] : kLineRule) {
        mean +=
            At(std::lerp(u.front(), u.back(), across), std::lerp(v.front(), v.back(), up)).area *
            width * height;
      }
    }
    return mean * (u.back() - u.front()) * (v.back() - v.front());
  }

  FaceMoments AlongEdges(double area) {
    // No halving reduces the rounding noise of a small solid that is far from the origin.
    tolerance_ = area * std::max(kWantedError, kCoordinateNoise * middle_.Modulus() / size_);
    FaceMoments total;
    for (TopExp_Explorer edges(face_, TopAbs_EDGE); edges.More(); edges.Next()) {
      const TopAbs_Orientation way = edges.Current().Orientation();
      if (way != TopAbs_FORWARD && way != TopAbs_REVERSED) continue;
      total.Add(AlongEdge(TopoDS::Edge(edges.Current())), way == TopAbs_FORWARD ? 1 : -1);
    }
    return total;
  }

  FaceMoments At(double u, double v) const {
    gp_Pnt point;
    gp_Vec along_u;
    gp_Vec along_v;
    surface_.D1(u, v, point, along_u, along_v);
    const gp_XYZ normal = along_u.Crossed(along_v).XYZ() * outward_;
    return FaceMoments::Of((point.XYZ() - middle_) / size_, normal, normal.Modulus());
  }

  // Where the surface is straight along v, the integrand is a polynomial in v.
  FaceMoments AlongV(const gp_Pnt2d& end) const {
    const double from = knots_[1].front();
    FaceMoments sum;
    for (const auto [share, weight] : kLineRule)
      sum.Add(At(end.X(), std::lerp(from, end.Y(), share)), weight * (end.Y() - from));
    return sum;
  }

  FaceMoments AlongU(const gp_Pnt2d& end) const {
    const auto at = [&](double u) { return At(u, end.Y()); };
    const double tolerance = tolerance_ / (knots_[1].back() - knots_[1].front());
    FaceMoments sum;
    double from = knots_[0].front();
    for (const double knot : std::span(knots_[0]).subspan(1, knots_[0].size() - 2)) {
      if (knot >= end.X()) break;
      sum.Add(Integrate(at, from, knot, tolerance), 1);
      from = knot;
    }
    if (end.X() != from) sum.Add(Integrate(at, from, end.X(), tolerance), 1);
    return sum;
  }

  // Adds where the curve crosses the surface's knots between two of its parameters.
  void AddCrossings(const BRepAdaptor_Curve2d& curve, double from, double to,
                    std::vector<double>& breaks) const {
    for (const int axis : {1, 2}) {
      const auto at = [&](double place) { return curve.Value(place).Coord(axis); };
      const std::vector<double>& knots = knots_[axis - 1];
      const double start = at(from);
      const double end = at(to);
      for (const double knot : std::span(knots).subspan(1, knots.size() - 2)) {
        if ((start - knot) * (end - knot) >= 0) continue;
        std::array ends{from, to};
        for (int i = 0; i < 40; ++i) {
          const double middle = (ends[0] + ends[1]) / 2;
          ends[(at(middle) < knot) == (start < knot) ? 0 : 1] = middle;
        }
        breaks.push_back(ends[0]);
      }
    }
  }

  FaceMoments AlongEdge(const TopoDS_Edge& edge) const {
    const BRepAdaptor_Curve2d curve(edge, face_);
    std::vector<double> breaks = Knots(curve.NbIntervals(GeomAbs_CN),
                                       [&](auto& knots) { curve.Intervals(knots, GeomAbs_CN); });
    std::erase_if(breaks, [&](double knot) {
      return knot <= curve.FirstParameter() || knot >= curve.LastParameter();
    });
    breaks.insert(breaks.begin(), curve.FirstParameter());
    breaks.push_back(curve.LastParameter());
    for (size_t i = breaks.size() - 1; i > 0; --i)
      AddCrossings(curve, breaks[i - 1], breaks[i], breaks);
    std::ranges::sort(breaks);

    const auto at = [&](double place) {
      gp_Pnt2d point;
      gp_Vec2d way;
      curve.D1(place, point, way);
      FaceMoments value;
      if (is_straight_) {
        if (way.X() != 0) value.Add(AlongV(point), -way.X());
      } else if (way.Y() != 0) {
        value.Add(AlongU(point), way.Y());
      }
      return value;
    };
    FaceMoments sum;
    for (size_t i = 1; i < breaks.size(); ++i)
      sum.Add(Integrate(at, breaks[i - 1], breaks[i], tolerance_), 1);
    return sum;
  }

  TopoDS_Face face_;
  BRepAdaptor_Surface surface_;
  double outward_;
  bool is_straight_;
  gp_XYZ middle_;
  double size_;
  std::array<std::vector<double>, 2> knots_;  // The knots along u come first, then those along v.
  double tolerance_ = 0;
};

}  // namespace

FaceMoments AdaptiveMoments(const TopoDS_Face& face, const gp_XYZ& middle, double size) {
  return FaceIntegral(face, middle, size).Total();
}

bool IsStraightAlongV(const TopoDS_Face& face) {
  const GeomAbs_SurfaceType type = BRepAdaptor_Surface(face, /*R=*/false).GetType();
  return type <= GeomAbs_Cone || type == GeomAbs_SurfaceOfExtrusion;
}

}  // namespace mechc::worker
