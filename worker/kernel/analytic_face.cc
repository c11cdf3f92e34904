#include "worker/kernel/analytic_face.h"

#include <algorithm>
#include <array>

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRepGProp.hxx>
#include <BRep_Tool.hxx>
#include <GProp_GProps.hxx>
#include <Geom2dAdaptor_Curve.hxx>
#include <Geom2d_BSplineCurve.hxx>
#include <TopExp_Explorer.hxx>

#include "worker/kernel/fixed_rules.h"

namespace mechc::worker {
namespace {

// Along a parallel or a meridian, the other parameter changes by no more than this.
constexpr double kMostParameterDrift = 1e-10;

Point AsPoint(const gp_Pnt2d& point) { return {point.X(), point.Y()}; }

// Returns the vector, turned by the angle whose cosine and sine are given.
Point TurnedBy(Point vector, Point angle) { return vector * angle.x + Left(vector) * angle.y; }

// Returns the angle from one direction to another, within half a turn of `near`.
double AngleNear(double near, Point from, Point to) {
  return near + std::remainder(std::atan2(Cross(from, to), Dot(from, to)) - near, kWholeTurn);
}

}  // namespace

bool AnalyticFace::Side::Spans(Point direction) const {
  return IsWholeTurn(sweep) || std::abs(AngleNear(sweep / 2, from - centre, direction) -
                                        sweep / 2) <= std::abs(sweep / 2);
}

bool AnalyticFace::Side::IsWithin(double reach, Point place) const {
  if (sweep != 0) {
    return std::abs(Length(place - centre) - radius) <= reach &&
           (Spans(place - centre) || std::min(Length(place - from), Length(place - to)) <= reach);
  }
  const Point way = to - from;
  const double along = Dot(place - from, way);
  const Point foot = along <= 0 ? from : from + way * std::min(1.0, along / Dot(way, way));
  return Length(place - foot) <= reach;
}

double AnalyticFace::Side::AngleSeenFrom(Point place) const {
  const bool is_in_circle = Dot(place - centre, place - centre) < radius * radius;
  if (IsWholeTurn(sweep)) return is_in_circle ? sweep : 0;
  // From inside its circle, an arc spans half its sweep and up to half a turn more.
  const double near = is_in_circle ? sweep / 2 + std::copysign(kWholeTurn / 4, sweep) : 0;
  return AngleNear(near, from - place, to - place);
}

std::optional<AnalyticFace> AnalyticFace::Of(const TopoDS_Face& face) {
  AnalyticFace analytic;
  if (!analytic.ReadSurface(face)) return std::nullopt;
  const TopoDS_Face forward = TopoDS::Face(face.Oriented(TopAbs_FORWARD));
  analytic.sides_.reserve(4);
  for (TopExp_Explorer edges(forward, TopAbs_EDGE); edges.More(); edges.Next()) {
    const TopoDS_Edge& edge = TopoDS::Edge(edges.Current());
    const TopAbs_Orientation way = edge.Orientation();
    if (way != TopAbs_FORWARD && way != TopAbs_REVERSED) return std::nullopt;
    std::optional<Side> side =
        analytic.type_ == GeomAbs_Plane ? analytic.OnPlane(edge) : OnRound(edge, forward);
    if (!side) return std::nullopt;
    if (way == TopAbs_REVERSED)
      side = {side->to, side->from, side->centre, side->radius, -side->sweep};
    analytic.Add(*side);
  }
  if (analytic.sides_.empty()) return std::nullopt;
  return analytic;
}

bool AnalyticFace::ReadSurface(const TopoDS_Face& face) {
  const BRepAdaptor_Surface surface(face, /*R=*/false);
  type_ = surface.GetType();
  if (type_ == GeomAbs_Plane) {
    axes_ = surface.Plane().Position();
  } else if (type_ == GeomAbs_Cylinder) {
    const gp_Cylinder cylinder = surface.Cylinder();
    axes_ = cylinder.Position();
    radius_ = cylinder.Radius();
  } else if (type_ == GeomAbs_Cone) {
    const gp_Cone cone = surface.Cone();
    axes_ = cone.Position();
    radius_ = cone.RefRadius();
    slope_ = Left(CosAndSin(-cone.SemiAngle()));
  } else if (type_ == GeomAbs_Sphere) {
    const gp_Sphere sphere = surface.Sphere();
    axes_ = sphere.Position();
    tube_ = sphere.Radius();
  } else if (type_ == GeomAbs_Torus) {
    const gp_Torus torus = surface.Torus();
    axes_ = torus.Position();
    radius_ = torus.MajorRadius();
    tube_ = torus.MinorRadius();
  } else {
    return false;
  }
  outward_ = axes_.Direct() == (face.Orientation() == TopAbs_REVERSED) ? -1 : 1;
  return true;
}

std::optional<AnalyticFace::Side> AnalyticFace::OnPlane(const TopoDS_Edge& edge) const {
  constexpr double kLeastCosine = 1 - 1e-13;  // A circle that leans more projects to an ellipse.
  const auto place_of = [this](const gp_Pnt& point) {
    const gp_XYZ offset = point.XYZ() - axes_.Location().XYZ();
    return Point{offset.Dot(axes_.XDirection().XYZ()), offset.Dot(axes_.YDirection().XYZ())};
  };
  const BRepAdaptor_Curve curve(edge);
  if (!curve.Is3DCurve() || curve.GetType() > GeomAbs_Circle) return std::nullopt;
  const double range = curve.LastParameter() - curve.FirstParameter();
  Side side{place_of(curve.Value(curve.FirstParameter())),
            place_of(curve.Value(curve.LastParameter()))};
  if (curve.GetType() == GeomAbs_Line) return side;
  const gp_Circ circle = curve.Circle();
  const double cosine = circle.Axis().Direction().DotCross(axes_.XDirection(), axes_.YDirection());
  if (std::abs(cosine) < kLeastCosine) return std::nullopt;
  side.centre = place_of(circle.Location());
  side.radius = circle.Radius();
  side.sweep = std::copysign(range, cosine);
  return side;
}

std::optional<AnalyticFace::Side> AnalyticFace::OnRound(const TopoDS_Edge& edge,
                                                        const TopoDS_Face& face) {
  double first = 0;
  double last = 0;
  const Handle(Geom2d_Curve) pcurve = BRep_Tool::CurveOnSurface(edge, face, first, last);
  if (pcurve.IsNull()) return std::nullopt;
  const Geom2dAdaptor_Curve curve(pcurve);
  const Side side{AsPoint(pcurve->Value(first)), AsPoint(pcurve->Value(last))};
  Box hull;
  hull.Include(side.from);
  hull.Include(side.to);
  if (curve.GetType() == GeomAbs_BSplineCurve) {
    for (const gp_Pnt2d& pole : curve.BSpline()->Poles()) hull.Include(AsPoint(pole));
  } else if (curve.GetType() != GeomAbs_Line) {
    return std::nullopt;
  }
  const Point size = hull.Size();
  if (std::min(size.x, size.y) > kMostParameterDrift) return std::nullopt;
  return side;
}

void AnalyticFace::Add(const Side& side) {
  sides_.push_back(side);
  bounds_.Include(side.from);
  bounds_.Include(side.to);
  if (side.sweep == 0) return;
  for (const Point axis : {Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -1}}) {
    if (side.Spans(axis)) bounds_.Include(side.centre + axis * side.radius);
  }
}

gp_XYZ AnalyticFace::InPlane(Point vector) const {
  return axes_.XDirection().XYZ() * vector.x + axes_.YDirection().XYZ() * vector.y;
}

AnalyticFace::Meridian AnalyticFace::MeridianAt(Point v) const {
  if (type_ <= GeomAbs_Cone) return {Point{radius_, 0} + slope_ * v.x, slope_};
  return {Point{radius_, 0} + v * tube_, Left(v)};
}

AnalyticFace::Node AnalyticFace::NodeAt(Point spoke, const Meridian& meridian,
                                        double weight) const {
  const gp_XYZ out = InPlane(spoke);
  const gp_XYZ& up = axes_.Direction().XYZ();
  const auto [distance, height] = meridian.place;
  return {axes_.Location().XYZ() + out * distance + up * height,
          (out * meridian.way.y - up * meridian.way.x) * (distance < 0 ? -outward_ : outward_),
          weight * std::abs(distance) * (type_ <= GeomAbs_Cone ? 1 : tube_)};
}

// A flat face is the sum of the signed fans from one point to each of its sides.
void AnalyticFace::VisitFan(const Side& side, absl::FunctionRef<void(const Node&)> visit) const {
  const Point apex = IsWholeTurn(side.sweep) ? side.centre : bounds_.Centre();
  const gp_XYZ origin = axes_.Location().XYZ() + InPlane(apex);
  const gp_XYZ normal = axes_.Direction().XYZ() * outward_;
  const auto visit_ray = [&](Point ray, Point step) {
    for (const auto [share, weight] : kFanRule)
      visit({origin + InPlane(ray * share), normal, Cross(ray, step) * weight});
  };
  if (side.sweep == 0) {
    const Point way = side.to - side.from;
    for (const auto [share, weight] : kLineRule)
      visit_ray(side.from - apex + way * share, way * weight);
    return;
  }
  ForEachAngle(0, side.sweep, [&](Point angle, double weight) {
    const Point spoke = TurnedBy(side.from - side.centre, angle);
    visit_ray(side.centre - apex + spoke, Left(spoke) * weight);
  });
}

// A round face is the sum of the signed strips from its lowest parallel to each of its others.
void AnalyticFace::VisitStrip(const Side& side, absl::FunctionRef<void(const Node&)> visit) const {
  const double sweep = side.from.x - side.to.x;
  const double height = (side.from.y + side.to.y) / 2 - bounds_.min.y;
  if (sweep == 0 || height == 0) return;
  ForEachAngle(side.to.x, sweep, [&](Point spoke, double width) {
    const auto visit_at = [&](Point v, double weight) {
      visit(NodeAt(spoke, MeridianAt(v), width * weight));
    };
    if (type_ > GeomAbs_Cone) return ForEachAngle(bounds_.min.y, height, visit_at);
    for (const auto [share, weight] : kLineRule)
      visit_at({bounds_.min.y + height * share, 0}, height * weight);
  });
}

void AnalyticFace::ForEachNode(absl::FunctionRef<void(const Node&)> visit) const {
  for (const Side& side : sides_)
    type_ == GeomAbs_Plane ? VisitFan(side, visit) : VisitStrip(side, visit);
}

FaceArea AnalyticFace::Area() const {
  const gp_XYZ middle = At(bounds_.Centre()).Location().XYZ();
  double area = 0;
  gp_XYZ moment;
  ForEachNode([&](const Node& node) {
    area += node.area;
    moment += (node.point - middle) * node.area;
  });
  return {area, area == 0 ? middle : middle + moment / area};
}

double AnalyticFace::VolumeFrom(const gp_XYZ& apex) const {
  double flux = 0;
  ForEachNode([&](const Node& node) { flux += (node.point - apex).Dot(node.normal) * node.area; });
  return flux / 3;
}

// The winding number is a sum of angles, so a small gap between two edges cannot change it.
bool AnalyticFace::Holds(Point place, double margin) const {
  double angle = 0;
  for (const Side& side : sides_) {
    if (side.IsWithin(margin, place)) return false;
    angle += side.AngleSeenFrom(place);
  }
  return angle > kWholeTurn / 2;
}

gp_Ax1 AnalyticFace::At(Point place) const {
  if (type_ == GeomAbs_Plane)
    return {axes_.Location().XYZ() + InPlane(place), axes_.Direction().XYZ() * outward_};
  const Point v = type_ <= GeomAbs_Cone ? Point{place.y, 0} : CosAndSin(place.y);
  const Node node = NodeAt(CosAndSin(place.x), MeridianAt(v), 0);
  return {node.point, node.normal};
}

const std::optional<AnalyticFace>& AnalyticFaces::Of(const TopoDS_Face& face) {
  if (const std::optional<AnalyticFace>* known = read_.Seek(face)) return *known;
  return *read_.Bound(face, std::nullopt) = AnalyticFace::Of(face);
}

FaceArea RoughAreaOf(const TopoDS_Face& face, const std::optional<AnalyticFace>& analytic) {
  if (analytic) return analytic->Area();
  GProp_GProps properties;
  BRepGProp::SurfaceProperties(face, properties);
  return {properties.Mass(), properties.CentreOfMass().XYZ()};
}

}  // namespace mechc::worker
