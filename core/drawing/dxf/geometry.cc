// dxflib trusts its input. It allocates what a count claims, writes before its array if a bulge
// precedes the first vertex, reads any word as a number, and never gets past a long line. So it is
// given only a copy of each record, with checked numbers and with counts that we made.

#include "core/drawing/dxf/geometry.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <sstream>

#include <dl_creationadapter.h>
#include <dl_dxf.h>
#include <fmt/format.h>

#include "core/drawing/bounds.h"
#include "core/drawing/refusal.h"

namespace mechc::drawing {
namespace {

// The group `count_code` says how many groups have `item_code`.
struct Counter {
  std::string_view type;
  int count_code;
  int item_code;
};

constexpr auto kCounters = std::to_array<Counter>(
    {{"LWPOLYLINE", 90, 10}, {"SPLINE", 72, 40}, {"SPLINE", 73, 10}, {"SPLINE", 74, 11}});

std::string CheckedCopy(const Record& record) {
  constexpr size_t kMostGroups = 8 * kMostEdges;
  RequireAtMost(kMostGroups, record.groups.size(), "groups in one entity");
  // dxflib skips an INSERT that has no name.
  std::string text = fmt::format("0\n{}\n2\nblock\n", record.type);
  const auto add = [&](int code, auto number) { text += fmt::format("{}\n{}\n", code, number); };
  for (const Counter& counter : kCounters) {
    if (counter.type != record.type) continue;
    add(counter.count_code, std::ranges::count(record.groups, counter.item_code, &Group::code));
  }
  bool has_point = false;
  for (const Group& group : record.groups) {
    const int code = group.code;
    has_point = has_point || code == 10;
    if (code == 42 && !has_point && record.type == "LWPOLYLINE") {
      Refuse(Reason::kBadFile, fmt::format("has a bulge before any vertex on line {}", group.line));
    }
    const bool is_real = (code >= 10 && code <= 59 && code != 39 && code != 48) || code == 210 ||
                         code == 220 || code == 230;
    if (is_real) add(code, group.Number());
    if (code == 70 || code == 71) add(code, group.Integer());
  }
  return text;
}

// Returns how far an arc turns between two angles. It is a whole turn if they are that far apart.
double SweepBetween(double start, double end) {
  constexpr double kRounding = 1e-4;
  if (std::abs(std::abs(end - start) - kWholeTurn) < kRounding) return kWholeTurn;
  const double sweep = std::fmod(end - start, kWholeTurn);
  return sweep < 0 ? sweep + kWholeTurn : sweep;
}

Edge ArcAbout(Point centre, double radius, double start_deg, double end_deg) {
  const auto at = [&](double degrees) {
    return centre + Direction(std::fmod(degrees, 360)) * radius;
  };
  const double sweep = SweepBetween(Radians(start_deg), Radians(end_deg));
  if (sweep == 0 || radius == 0) return {at(start_deg), at(start_deg)};
  return {at(start_deg), at(sweep == kWholeTurn ? start_deg : end_deg), centre, radius, sweep};
}

std::optional<Point> TangentIfGiven(Point tangent) {
  return Length(tangent) > kToleranceMm ? std::optional(tangent) : std::nullopt;
}

// Takes what dxflib reads of one entity.
class Collector : public DL_CreationAdapter {
 public:
  Geometry Finish() && {
    if (spline_) FinishSpline(*spline_);
    if (is_closed_ && !vertices_.empty()) vertices_.push_back(vertices_.front());
    for (size_t i = 1; i < vertices_.size(); ++i) {
      const DL_VertexData& from = vertices_[i - 1];
      geometry_.trace.emplace_back(
          SideWithBulge({from.x, from.y}, {vertices_[i].x, vertices_[i].y}, from.bulge));
    }
    if (heights_.Size().x > kMostSlope * Length(extent_.Size()) + kNothingMm) NotFlat();
    return std::move(geometry_);
  }

  void addLine(const DL_LineData& line) override {
    geometry_.trace.emplace_back(
        Edge{InSpace(line.x1, line.y1, line.z1), InSpace(line.x2, line.y2, line.z2)});
  }

  void addArc(const DL_ArcData& arc) override {
    UseOwnPlane();
    if (arc.radius < 0) geometry_.flaw = {"has a negative radius"};
    geometry_.trace.emplace_back(ArcAbout({arc.cx, arc.cy}, arc.radius, arc.angle1, arc.angle2));
  }

  void addCircle(const DL_CircleData& circle) override {
    addArc({circle.cx, circle.cy, circle.cz, circle.radius, 0, 360});
  }

  void addEllipse(const DL_EllipseData& ellipse) override {
    const Point major{ellipse.mx, ellipse.my};
    const Point minor = Left(major) * (IsFaceDown() ? -ellipse.ratio : ellipse.ratio);
    const double start = Degrees(ellipse.angle1);
    const double end = ellipse.angle1 == ellipse.angle2 ? start + 360 : Degrees(ellipse.angle2);
    geometry_.trace.emplace_back(
        EllipseArc{ArcAbout({}, 1, start, end), {major, minor, {ellipse.cx, ellipse.cy}}});
  }

  void addPolyline(const DL_PolylineData& polyline) override {
    constexpr int kInSpace = 8;
    constexpr int kMesh = 16 | 64;
    is_closed_ = (polyline.flags & kClosed) != 0;
    is_in_space_ = (polyline.flags & kInSpace) != 0;
    if (!is_in_space_) UseOwnPlane();
    if ((polyline.flags & kMesh) != 0) geometry_.flaw = {"is a mesh"};
  }

  void addVertex(const DL_VertexData& vertex) override {
    if (is_in_space_) InSpace(vertex.x, vertex.y, vertex.z);
    vertices_.push_back(vertex);
  }

  void addSpline(const DL_SplineData& spline) override { spline_ = spline; }
  void addKnot(const DL_KnotData& knot) override { nurbs_.knots.push_back(knot.k); }

  void addControlPoint(const DL_ControlPointData& pole) override {
    nurbs_.poles.push_back(InSpace(pole.x, pole.y, pole.z));
    nurbs_.weights.push_back(pole.w);
  }

  void addFitPoint(const DL_FitPointData& point) override {
    fit_points_.push_back(InSpace(point.x, point.y, point.z));
  }

  void addInsert(const DL_InsertData& insert) override {
    UseOwnPlane();
    geometry_.placing = {
        geometry_.plane * Affine::Move({insert.ipx, insert.ipy}) * Affine::Turn(insert.angle),
        Affine::Scale(insert.sx, insert.sy),
        {insert.colSp, insert.rowSp},
        std::max(insert.cols, 1),
        std::max(insert.rows, 1)};
  }

 private:
  static constexpr int kClosed = 1;
  // Seen from above, a plane with this slope is shorter by a millionth.
  static constexpr double kMostSlope = 1e-3;

  void NotFlat() { geometry_.flaw = {"does not lie parallel to the xy plane"}; }

  Point InSpace(double x, double y, double z) {
    extent_.Include(Point{x, y});
    heights_.Include(Point{z, 0});
    return {x, y};
  }

  bool IsFaceDown() {
    const double* normal = getExtrusion()->getDirection();
    if (std::hypot(normal[0], normal[1]) > kMostSlope * std::abs(normal[2])) NotFlat();
    return normal[2] < 0;
  }

  // An entity whose extrusion direction is -z has its own x axis reversed.
  void UseOwnPlane() {
    if (IsFaceDown()) geometry_.plane = Affine::Scale(-1, 1);
  }

  void FinishSpline(const DL_SplineData& spline) {
    if (nurbs_.poles.empty() && !fit_points_.empty()) {
      geometry_.trace = ThroughFitPoints(
          fit_points_, TangentIfGiven({spline.tangentStartX, spline.tangentStartY}),
          TangentIfGiven({spline.tangentEndX, spline.tangentEndY}), (spline.flags & kClosed) != 0);
      return;
    }
    constexpr double kLeastWeight = 1e-9;
    nurbs_.degree = spline.degree;
    const size_t order = nurbs_.degree + 1;
    if (nurbs_.degree < 1 || nurbs_.degree > kMostDegree) {
      geometry_.flaw = {fmt::format("has a degree outside 1 to {}", kMostDegree)};
    } else if (nurbs_.poles.size() < order || nurbs_.knots.size() != nurbs_.poles.size() + order) {
      geometry_.flaw = {
          fmt::format("has {} control points and {} knots, which do not suit degree {}",
                      nurbs_.poles.size(), nurbs_.knots.size(), nurbs_.degree)};
    } else if (!std::ranges::is_sorted(nurbs_.knots)) {
      geometry_.flaw = {"has knots that are out of order"};
    } else if (std::ranges::min(nurbs_.weights) < kLeastWeight) {
      geometry_.flaw = {"has a weight that is not positive"};
    } else {
      geometry_.trace.emplace_back(std::move(nurbs_));
    }
  }

  Geometry geometry_;
  Box extent_;
  Box heights_;  // Only its x is used.
  std::vector<DL_VertexData> vertices_;
  bool is_closed_ = false;
  bool is_in_space_ = false;
  std::optional<DL_SplineData> spline_;
  Nurbs nurbs_{};
  Polygon fit_points_;
};

}  // namespace

bool IsCurveType(std::string_view type) {
  constexpr auto kTypes = std::to_array<std::string_view>(
      {"LINE", "ARC", "CIRCLE", "ELLIPSE", "LWPOLYLINE", "POLYLINE", "SPLINE"});
  return std::ranges::count(kTypes, type) > 0;
}

Geometry GeometryOf(std::span<const Record> records) {
  constexpr int kSplineFrame = 16;  // Such a vertex only steers a smoothed polyline.
  std::string text;
  for (const Record& record : records) {
    if (record.type == "VERTEX" && (record.Integer(70) & kSplineFrame) != 0) continue;
    text += CheckedCopy(record);
  }
  std::istringstream stream(text + "0\nEOF");
  Collector collector;
  {
    static std::mutex mutex;  // dxflib counts its lines in a static variable.
    const std::lock_guard lock(mutex);
    DL_Dxf().in(stream, &collector);
  }
  return std::move(collector).Finish();
}

}  // namespace mechc::drawing
