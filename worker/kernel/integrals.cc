#include "worker/kernel/integrals.h"

#include <algorithm>
#include <array>
#include <span>

#include <BRepAdaptor_Curve2d.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRepGProp.hxx>
#include <GProp_GProps.hxx>
#include <TopExp_Explorer.hxx>
#include <boost/math/quadrature/gauss.hpp>
#include <boost/math/quadrature/gauss_kronrod.hpp>

#include "worker/io/notices.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/fixed_rules.h"

namespace mechc::worker {
namespace {

// Both errors are shares of a face's area.
constexpr double kWantedError = 1e-10;
constexpr double kMostError = 1e-7;
constexpr int kMostHalvings = 10;
constexpr double kSliverShare = 1e-6;  // A sliver has less than this share of the size squared.
constexpr double kCoordinateNoise = 1e-14;  // This is the relative rounding error of a position.

gp_Mat Products(const gp_XYZ& offset) {
  const double x = offset.X();
  const double y = offset.Y();
  const double z = offset.Z();
  return {x * x, x * y, x * z, x * y, y * y, y * z, x * z, y * z, z * z};
}

// These are a face's integrals. The volume is that of the cone from the solid's middle to the face.
// Positions are measured from that middle.
struct Moments {
  // Returns those of a small patch. `normal` has the patch's area as its length.
  static Moments Of(const gp_XYZ& place, const gp_XYZ& normal, double area) {
    const double flux = place.Dot(normal);
    return {area, place * area, flux / 3, place * (flux / 4), Products(place) * (flux / 5)};
  }

  void Add(const Moments& other, double weight) {
    area += other.area * weight;
    area_moment += other.area_moment * weight;
    volume += other.volume * weight;
    volume_moment += other.volume_moment * weight;
    spread += other.spread * weight;
    error += other.error * std::abs(weight);
  }

  double Norm() const {
    return std::max(
        {std::abs(area), area_moment.Modulus(), std::abs(volume), volume_moment.Modulus()});
  }

  double area = 0;
  gp_XYZ area_moment;
  double volume = 0;
  gp_XYZ volume_moment;
  gp_Mat spread{};
  double error = 0;
};

// Boost has the rule's nodes, but its own driver takes one scalar and no absolute tolerance.
template <typename Integrand>
Moments Integrate(const Integrand& integrand, double from, double to, double tolerance,
                  int halvings = kMostHalvings) {
  using Kronrod = boost::math::quadrature::gauss_kronrod<double, 15>;
  using Gauss = boost::math::quadrature::gauss<double, 7>;
  const double middle = (from + to) / 2;
  const double half = (to - from) / 2;
  Moments sum;
  Moments difference;
  for (int node = -7; node <= 7; ++node) {
    const int i = std::abs(node);
    const Moments value = integrand(middle + half * std::copysign(Kronrod::abscissa()[i], node));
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

// By Green's theorem, the integral over a face is an integral along its edges of integrals along u.
// Both are split at the knots, because the integrand is smooth only between knots. Positions are in
// units of the solid's size, so each integral is an area and one error serves all.
class FaceIntegral {
 public:
  FaceIntegral(const TopoDS_Face& face, const Bnd_Box& solid_bounds)
      : face_(TopoDS::Face(face.Oriented(TopAbs_FORWARD))),
        surface_(face_),
        outward_(face.Orientation() == TopAbs_REVERSED ? -1 : 1),
        middle_((solid_bounds.CornerMin().XYZ() + solid_bounds.CornerMax().XYZ()) / 2),
        size_(std::sqrt(solid_bounds.SquareExtent())),
        knots_{Knots(surface_.NbUIntervals(GeomAbs_CN),
                     [&](auto& knots) { surface_.UIntervals(knots, GeomAbs_CN); }),
               Knots(surface_.NbVIntervals(GeomAbs_CN),
                     [&](auto& knots) { surface_.VIntervals(knots, GeomAbs_CN); })} {
    GProp_GProps rough;
    BRepGProp::SurfaceProperties(face, rough);
    // On a sliver, rounding in the solid's coordinates is the larger error.
    scale_ = std::max(std::abs(rough.Mass()), kSliverShare * size_ * size_);
    // No halving reduces the rounding noise of a small solid that is far from the origin.
    tolerance_ = scale_ * std::max(kWantedError, kCoordinateNoise * middle_.Modulus() / size_);
  }

  // Returns the moments in millimetres.
  Moments Total() const {
    Moments total;
    for (TopExp_Explorer edges(face_, TopAbs_EDGE); edges.More(); edges.Next()) {
      const TopAbs_Orientation way = edges.Current().Orientation();
      if (way != TopAbs_FORWARD && way != TopAbs_REVERSED) continue;
      total.Add(AlongEdge(TopoDS::Edge(edges.Current())), way == TopAbs_FORWARD ? 1 : -1);
    }
    if (!(total.error <= kMostError * scale_)) throw Unsound("it cannot measure one of its faces");
    total.area_moment *= size_;
    total.volume *= size_;
    total.volume_moment *= size_ * size_;
    total.spread *= size_ * size_ * size_;
    return total;
  }

 private:
  Moments At(double u, double v) const {
    gp_Pnt point;
    gp_Vec along_u;
    gp_Vec along_v;
    surface_.D1(u, v, point, along_u, along_v);
    const gp_XYZ normal = along_u.Crossed(along_v).XYZ() * outward_;
    return Moments::Of((point.XYZ() - middle_) / size_, normal, normal.Modulus());
  }

  // On these surfaces the integrand is a polynomial in v, so the inner integral is taken that way.
  bool IsStraightAlongV() const {
    return surface_.GetType() <= GeomAbs_Cone || surface_.GetType() == GeomAbs_SurfaceOfExtrusion;
  }

  Moments AlongV(const gp_Pnt2d& end) const {
    const double from = knots_[1].front();
    Moments sum;
    for (const auto [share, weight] : kLineRule)
      sum.Add(At(end.X(), std::lerp(from, end.Y(), share)), weight * (end.Y() - from));
    return sum;
  }

  Moments AlongU(const gp_Pnt2d& end) const {
    const auto at = [&](double u) { return At(u, end.Y()); };
    const double tolerance = tolerance_ / (knots_[1].back() - knots_[1].front());
    Moments sum;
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

  Moments AlongEdge(const TopoDS_Edge& edge) const {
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
      Moments value;
      if (IsStraightAlongV()) {
        if (way.X() != 0) value.Add(AlongV(point), -way.X());
      } else if (way.Y() != 0) {
        value.Add(AlongU(point), way.Y());
      }
      return value;
    };
    Moments sum;
    for (size_t i = 1; i < breaks.size(); ++i)
      sum.Add(Integrate(at, breaks[i - 1], breaks[i], tolerance_), 1);
    return sum;
  }

  TopoDS_Face face_;
  BRepAdaptor_Surface surface_;
  double outward_;
  gp_XYZ middle_;
  double size_;
  std::array<std::vector<double>, 2> knots_;  // The knots along u come first, then those along v.
  double scale_;                              // Errors are shares of this area.
  double tolerance_;
};

Moments MomentsOf(const AnalyticFace& face, const gp_XYZ& middle) {
  Moments sum;
  face.ForEachNode([&](const AnalyticFace::Node& node) {
    sum.Add(Moments::Of(node.point - middle, node.normal, 1), node.area);
  });
  return sum;
}

MassProperties PropertiesOfSolid(const TopoDS_Shape& solid) {
  const std::vector<TopoDS_Face> faces = FacesOf(solid);
  const auto analytic = Mapped(faces, AnalyticFace::Of);
  // Analytic faces need only a point near the solid, which must not depend on their order.
  Bnd_Box bounds;
  for (const std::optional<AnalyticFace>& face : analytic) {
    if (!face) {
      bounds = LooseBounds(solid);
      break;
    }
    bounds.Add(face->At(face->bounds().Centre()).Location());
  }
  const gp_XYZ middle = (bounds.CornerMin().XYZ() + bounds.CornerMax().XYZ()) / 2;
  Moments sum;
  std::vector<FaceArea> areas;
  for (size_t i = 0; i < faces.size(); ++i) {
    const std::optional<AnalyticFace>& face = analytic[i];
    const Moments moments =
        face ? MomentsOf(*face, middle) : FaceIntegral(faces[i], bounds).Total();
    areas.push_back({moments.area, middle + moments.area_moment / moments.area});
    sum.Add(moments, 1);
  }
  const gp_XYZ offset = sum.volume_moment / sum.volume;
  return {sum.volume, sum.area, middle + offset, sum.spread - Products(offset) * sum.volume,
          std::move(areas)};
}

}  // namespace

void MassProperties::Include(const MassProperties& other) {
  const gp_XYZ apart = other.centroid - centroid;
  const double share = other.volume / (volume + other.volume);
  spread += other.spread + Products(apart) * (volume * share);
  centroid += apart * share;
  volume += other.volume;
  area += other.area;
}

MassProperties MassPropertiesOf(const TopoDS_Shape& solids) {
  MassProperties whole;
  for (const TopoDS_Shape& solid : PartsOf(solids, TopAbs_SOLID)) {
    const MassProperties one = PropertiesOfSolid(solid);
    whole.Include(one);
    Append(one.faces, whole.faces);
  }
  return whole;
}

}  // namespace mechc::worker
