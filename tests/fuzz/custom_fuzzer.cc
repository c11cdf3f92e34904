// For libFuzzer, and for the unit tests' seeded bytes. Any drawing gives a rejection with a place
// and a true limit, or a sound section that covers what was drawn, and can be meshed and analysed.

#include <algorithm>
#include <cstdint>
#include <stdexcept>

#include "core/analysis/analysis.h"
#include "core/geometry/distance.h"
#include "tests/unit/support.h"

namespace mechc::test {
namespace {

using custom::Drawing;

// Draws on a coarse grid with tiny nudges, so that points and sides often coincide, or nearly.
class Draughtsman {
 public:
  explicit Draughtsman(std::span<const uint8_t> bytes) : bytes_(bytes) {}

  SectionRequest Request() {
    scale_ = Pick({1, 1, 0.1, 1e-3, 3e-6, 70, 2000});
    turn_ = Direction(Pick({0, 0, 45, 30, 1e-5, 101.3}));
    offset_ = Point{1, -0.7} * Pick({0, 0, 0, 1000, 99000});
    SectionRequest request{.params = {{"strap_width_mm", 3},
                                      {"min_wall_mm", Pick({0.1, 0.5, 1})},
                                      {"corner_radius_mm", Radius().value_or(0)},
                                      {"fillet_mm", Radius().value_or(0)}},
                           .custom = Drawing{.solid_count = 1 + Next() % 3u}};
    while (!bytes_.empty()) Add(*request.custom);
    request.custom->solid_count =
        std::min(request.custom->solid_count, request.custom->polygons.size());
    return request;
  }

 private:
  uint8_t Next() {
    if (bytes_.empty()) return 0;
    return std::exchange(bytes_, bytes_.subspan(1)).front();
  }

  double Pick(std::initializer_list<double> choices) {
    return choices.begin()[Next() % choices.size()];
  }

  double Nudge() { return Pick({1e-13, -1e-9, 4e-7, -9e-7, 1.1e-6, -3e-6, 2e-5, -1e-3}); }

  double Coordinate() {
    const uint8_t byte = Next();
    return (byte % 16) * scale_ + (byte >= 224 ? Nudge() : 0) +
           (byte / 16 == 13 ? scale_ * Next() / 256 : 0);
  }

  std::optional<double> Radius() {
    const uint8_t byte = Next();
    if (byte < 192) return std::nullopt;
    if (byte >= 250) return Pick({1e-9, 1e-6, 1e-4, 1e5, 1e300});
    return std::abs((byte % 8) * scale_ / 2 + (byte >= 240 ? Nudge() : 0));
  }

  double Bulge() {
    const uint8_t byte = Next();
    if (byte < 208) return 0;
    return (byte % 2 == 0 ? 1 : -1) * Pick({1, 1, std::sqrt(2.0) - 1, 0.4142, 0.1, 0.5, 3, 1e-3});
  }

  Point Place(double x, double y) const { return offset_ + turn_ * x + Left(turn_) * y; }

  void Add(Drawing& drawing) {
    const uint8_t kind = Next() % 16;
    const double x = Coordinate();
    const double y = Coordinate();
    if (kind == 15) return drawing.channels.push_back({Place(x, y), Next() * 15.0});
    if (kind == 6 || kind == 7 || kind == 14) {
      const double diameter = std::max(Coordinate(), 1e-3);
      return drawing.circles.push_back({Place(x, y), diameter, std::nullopt, Next() % 2 == 0});
    }
    auto& points = drawing.polygons.emplace_back();
    points.push_back({Place(x, y), Radius()});
    if (kind < 8) {
      const double other_x = Coordinate();
      const double other_y = Coordinate();
      for (const Point at : {Place(other_x, y), Place(other_x, other_y), Place(x, other_y)}) {
        points.push_back({at, kind < 2 ? Radius() : points[0].radius_mm});
      }
      return;
    }
    for (int more = std::max(kind - 8, 2); more > 0; --more) {
      const double next_x = Coordinate();
      points.push_back({Place(next_x, Coordinate()), Radius(), Bulge()});
    }
  }

  std::span<const uint8_t> bytes_;
  double scale_ = 1;
  Point turn_;
  Point offset_;
};

void Require(const testing::AssertionResult& result) {
  if (!result) throw std::logic_error(result.message());
}

void Require(bool holds, const std::string& what) {
  if (!holds) throw std::logic_error(what);
}

SectionRequest With(SectionRequest request, const std::string& parameter, double value) {
  for (NamedValue& param : request.params) {
    if (param.name == parameter) param.value = value;
  }
  Drawing& drawing = request.custom.value();
  for (size_t polygon = 0; polygon < drawing.polygons.size(); ++polygon) {
    for (size_t i = 0; i < drawing.polygons[polygon].size(); ++i) {
      if (drawing.Path(polygon, i, "radius_mm") == parameter)
        drawing.polygons[polygon][i].radius_mm = value;
    }
  }
  return request;
}

void CheckFault(const SectionRequest& request, const Violation& fault) {
  if (fault.reason == Reason::kMissing || fault.reason == Reason::kOutOfRange) return;
  Require(fault.place && std::isfinite(Length(*fault.place)), fault.message + " has a place");
  if (!fault.limit || fault.limit->bound != Bound::kMax) return;
  Require(fault.limit->value < fault.value, fault.message + " is past its limit");
  Rejection again;
  BuildSection(With(request, fault.parameter, fault.limit->value), again);
  for (const Violation& other : again.violations()) {
    Require(other.parameter != fault.parameter || other.reason != fault.reason,
            fault.message + ", but then " + other.message);
  }
}

Loop LoopDrawn(const std::vector<custom::DrawnPoint>& points) {
  Path sides;
  for (size_t i = 0; i < points.size(); ++i) {
    const Point next = points[(i + 1) % points.size()].at;
    if (next == points[i].at) continue;
    sides.push_back(ArcThrough(points[i].at, next, 4 * std::atan(points[i].bulge)));
  }
  return WithShortArcs(sides);
}

// By testing points against each figure, with no booleans.
void CheckCover(const Drawing& drawing, const Shape& shape) {
  std::vector<Loop> drawn;
  drawn.reserve(drawing.FigureCount());
  for (const auto& points : drawing.polygons) drawn.push_back(LoopDrawn(points));
  for (const custom::DrawnCircle& circle : drawing.circles) {
    drawn.push_back(WithShortArcs(std::array{WholeCircle(circle.centre, circle.Radius())}));
  }
  Box bounds;
  for (const Loop& loop : drawn) bounds.Include(Bounds(loop));
  // A gap between solids may have been filled.
  const double margin = 20 * kNothingMm + std::min(0.01, Length(bounds.Size()) / 1000);

  const auto check = [&](Point probe) {
    bool is_solid = false;
    bool is_void = false;
    for (size_t i = 0; i < drawn.size(); ++i) {
      const auto is_near = [&](const Edge& edge) { return !(Distance(probe, edge) > margin); };
      if (std::ranges::any_of(drawn[i], is_near)) return;
      if (Encloses(drawn[i], probe)) (drawing.IsVoid(i) ? is_void : is_solid) = true;
    }
    const auto is_around = [&](const Loop& loop) { return Encloses(loop, probe); };
    const bool is_covered =
        is_around(shape.outline) && std::ranges::none_of(shape.bores, is_around);
    Require(is_covered == (is_solid && !is_void), "the section covers what was drawn, and no more");
  };
  for (const Loop& loop : drawn) {
    for (const Edge& edge : loop) {
      for (const double aside : {-0.01, 0.01})
        check(edge.PointAt(0.37) + Left(edge.to - edge.from) * aside);
    }
  }
}

void CheckCoverWithoutRadii(SectionRequest request) {
  request = With(With(request, "fillet_mm", 0), "corner_radius_mm", 0);
  Drawing& drawing = request.custom.value();
  for (auto& points : drawing.polygons) {
    for (custom::DrawnPoint& point : points) point.radius_mm.reset();
  }
  Rejection rejection;
  if (const auto section = BuildSection(request, rejection)) CheckCover(drawing, section->shape);
}

void CheckAnalysis(const Section& section) {
  Rejection rejection;
  const Loads loads{.shear = {1, 2}, .moment = {3, 4}, .torque = 5};
  const std::optional<Analysis> analysis = Analyze(section, {.loads = loads}, rejection);
  if (!analysis) return;
  const Analysis& found = *analysis;
  const Analysis::Flexure& flexure = found.flexure.value();
  const ByAxis& plastic = found.plastic.value().modulus;
  const Inertia& shell = section.report.shell;
  Require(found.torsion > 0 && found.torsion <= (shell.ixx + shell.iyy) * 1.001,
          "the torsion constant is at most the polar moment");
  Require(flexure.warping >= 0 && std::isfinite(Length(flexure.shear_centre)),
          "the warping figures are numbers");
  Require(plastic.x >= section.report.section_modulus.x * 0.999 &&
              plastic.y >= section.report.section_modulus.y * 0.999,
          "a plastic modulus is at least the elastic one");
  Require(std::max(flexure.shear_area.x, flexure.shear_area.y) < shell.area, "a shear area is less than the area");
  Require(std::isfinite(found.stresses.value().Overall().von_mises.stress), "the stress is a number");
}

void Check(std::span<const uint8_t> bytes) {
  const SectionRequest request = Draughtsman(bytes).Request();
  Rejection rejection;
  const std::optional<Section> section = BuildSection(request, rejection);
  Require(section.has_value() == rejection.empty(), "it is built or rejected");
  CheckCoverWithoutRadii(request);
  if (!section) return CheckFault(request, rejection.violations().front());

  Require(IsSound(section->shape, 2 * kNothingMm));
  try {
    // Analysis takes a hundred times as long as the rest, so few inputs get it.
    if (bytes.back() % 16 == 0) CheckAnalysis(*section);
    Require(IsWatertight(Extrude(section->shape, 10)));
  } catch (const TooIntricate& fault) {
    Require(*fault.what() != '\0', "a refusal has a cause");
  }
}

}  // namespace
}  // namespace mechc::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  mechc::test::Check({data, size});
  return 0;
}
