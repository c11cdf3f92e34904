#include "worker/ops/hole.h"

#include <algorithm>

#include <BRepBuilderAPI_MakeFace.hxx>
#include <BRepBuilderAPI_MakePolygon.hxx>
#include <BRepPrimAPI_MakeRevol.hxx>
#include <BRep_Tool.hxx>
#include <fmt/format.h>
#include <gp_Lin.hxx>

#include "core/export/decimal.h"
#include "core/intent/bounds.h"
#include "core/rejection/limits.h"
#include "worker/io/notices.h"
#include "worker/kernel/booleans.h"
#include "worker/ops/patterns.h"

namespace mechc::worker {
namespace {

using part::Hole;
using part::Step;

// A tool starts and ends this far outside the body, so that none of its ends lies on a face.
constexpr double kClearMm = 1;

// How far along the line the box begins and ends.
std::pair<double, double> Span(const Bnd_Box& box, const gp_Ax1& line) {
  const gp_XYZ half = (box.CornerMax().XYZ() - box.CornerMin().XYZ()) / 2;
  const gp_XYZ way = line.Direction().XYZ();
  const double middle = (box.CornerMin().XYZ() + half - line.Location().XYZ()).Dot(way);
  const double reach =
      std::abs(half.X() * way.X()) + std::abs(half.Y() * way.Y()) + std::abs(half.Z() * way.Z());
  return {middle - reach, middle + reach};
}

// Whether any depth counts from where the hole meets material.
bool NeedsEntry(const Hole& hole) { return hole.depth || hole.counterbore || hole.countersink; }

double MouthRadius(const Hole& hole) {
  if (hole.counterbore) return hole.counterbore->diameter.value / 2;
  return (hole.countersink ? hole.countersink->diameter : hole.diameter).value / 2;
}

// The tool's outline as radius and depth, from the start of its line.
Polygon Outline(const Hole& hole, double entry, double end) {
  const double radius = hole.diameter.value / 2;
  Polygon outline{{0, 0}};
  if (hole.counterbore) {
    const double wide = hole.counterbore->diameter.value / 2;
    const double floor = entry + hole.counterbore->depth.value;
    outline.insert(outline.end(), {{wide, 0}, {wide, floor}, {radius, floor}});
  } else if (hole.countersink) {
    const double wide = hole.countersink->diameter.value / 2;
    if (entry > kSameMm) outline.push_back({wide, 0});
    const double cone_depth = (wide - radius) * Cot(hole.countersink->angle_deg.value / 2);
    outline.insert(outline.end(),
                   {{wide, entry > kSameMm ? entry : 0}, {radius, entry + cone_depth}});
  } else {
    outline.push_back({radius, 0});
  }
  const double bottom =
      hole.depth ? entry + hole.depth->value : std::max(end, outline.back().y) + kClearMm;
  outline.insert(outline.end(), {{radius, bottom}, {0, bottom}});
  return outline;
}

TopoDS_Shape Turned(const Polygon& outline, const gp_Ax1& line) {
  const gp_Ax2 axes(line.Location(), line.Direction());
  BRepBuilderAPI_MakePolygon polygon;
  for (const auto& [radius, depth] : outline) {
    polygon.Add(gp_Pnt(axes.Location().XYZ() + axes.XDirection().XYZ() * radius +
                       axes.Direction().XYZ() * depth));
  }
  polygon.Close();
  return BRepPrimAPI_MakeRevol(BRepBuilderAPI_MakeFace(polygon.Wire(), /*OnlyPlane=*/true), line);
}

void CheckCounterbore(const Step& step, double depth, double material) {
  const Limit limit{Bound::kMax, material - part::kLeastSizeMm};
  if (depth <= limit.value + kToleranceMm) return;
  const std::string path = step.path + ".params.counterbore_depth";
  throw Refusal(PastLimit({Scope::kIntent, path, "mm", depth}, Reason::kOutOfRange, limit,
                          "to leave a seat"));
}

std::string Subject(const Step& culprit, const Step& hole, const gp_Ax1& line) {
  return (&culprit == &hole ? "is a hole from " : "puts a hole at ") + InWords(line.Location());
}

}  // namespace

void Drill::Add(const Step& step, const Hole& hole) {
  if (MayMoveCentre(hole)) Finish();
  Announce(step.path);
  std::vector<Bore> bores = BoresOf(step, hole);
  const auto meets_one_waiting = [this](const Bore& bore) {
    return std::ranges::any_of(waiting_,
                               [&](const Bore& other) { return !bore.bounds.IsOut(other.bounds); });
  };
  if (std::ranges::any_of(bores, meets_one_waiting)) {
    Finish();
    Announce(step.path);
    bores = BoresOf(step, hole);
  }
  if (hole.axial_coordinate) CheckAxialCoordinate(step, hole, bores);
  Hollow& hollow = hollows_.emplace_back(&step, Shapes(), body_.shape());
  for (Bore& bore : bores) {
    hollow.tools.push_back(bore.tool.shape());
    waiting_.push_back(std::move(bore));
  }
}

// A coordinate on the hole's own axis does not move the hole. The caller may have meant `start`, so
// it is refused if there is material between it and where the hole does start.
void Drill::CheckAxialCoordinate(const Step& step, const Hole& hole,
                                 const std::vector<Bore>& bores) {
  const int axis = hole.face.axis;
  const double given = hole.axial_coordinate.value().value;
  gp_Pnt point = bores.front().line.Location();
  point.SetCoord(axis + 1, given);
  if (!indexed_) indexed_.emplace(body_);

  // Each stretch is tested a little short and narrow, so that it lies on none of the body's faces.
  constexpr double kInsetMm = part::kLeastSizeMm / 4;
  const double radius = MouthRadius(hole) - kInsetMm;
  const auto has_material = [&](const Bore& bore, double from, double to) {
    const auto [first, last] = Span(bounds_, bore.line);
    from = std::max(from, first) + kInsetMm;
    to = std::min(to, last) - kInsetMm;
    if (to - from < kInsetMm) return false;
    const Body rod(Turned({{0, from}, {radius, from}, {radius, to}, {0, to}}, bore.line), step);
    IndexedBody stretch(rod);
    return HasVolume({{.inside = {&stretch, &indexed_.value()}}});
  };
  const auto starts_elsewhere = [&](const Bore& bore) {
    const double depth =
        gp_Vec(bore.line.Location(), point.Transformed(bore.move)).Dot(bore.line.Direction());
    // A plain through hole is the same from either end, so its point may lie past all material.
    return has_material(bore, std::min(depth, 0.0), std::max(depth, 0.0)) &&
           (NeedsEntry(hole) || has_material(bore, depth, Precision::Infinite()));
  };
  if (std::ranges::none_of(bores, starts_elsewhere)) return;

  const char name = "xyz"[axis];
  const std::string shown = Decimal(given, 4);
  std::array cures{
      fmt::format("give start as {} in its place to {}", shown,
                  hole.depth ? "begin there" : "drill only from there on"),
      fmt::format("leave {} out to drill {}from {}", name, hole.depth ? "" : "through ",
                  hole.at[axis] ? "the start that is given" : "the " + hole.face.Name() + " side")};
  // A through hole that starts within the body is seldom what was meant.
  if (!hole.depth) std::ranges::reverse(cures);
  Refusal refusal(
      fmt::format("{}.params.{}", step.path, name), Reason::kAmbiguous,
      fmt::format("is {0}, but the hole runs along {1}, so {1} does not say where it begins; {2}, "
                  "or {3}",
                  shown, name, cures.front(), cures.back()));
  refusal.message.set_value(given);
  throw std::move(refusal);
}

// Whether a hole that waits may take off an end of the body, on an axis where this one is centred.
bool Drill::MayMoveCentre(const Hole& hole) const {
  for (int axis = 0; axis < 3; ++axis) {
    if (hole.at[axis] || axis == hole.face.axis) continue;
    const auto reaches_an_end = [&](const Bore& bore) {
      return bore.bounds.CornerMin().Coord(axis + 1) <=
                 bounds_.CornerMin().Coord(axis + 1) + kSameMm ||
             bore.bounds.CornerMax().Coord(axis + 1) >=
                 bounds_.CornerMax().Coord(axis + 1) - kSameMm;
    };
    if (std::ranges::any_of(waiting_, reaches_an_end)) return true;
  }
  return false;
}

std::vector<Drill::Bore> Drill::BoresOf(const Step& step, const Hole& hole) {
  if (bounds_.IsVoid()) bounds_ = TightBounds(body_.shape());
  gp_Pnt point((bounds_.CornerMin().XYZ() + bounds_.CornerMax().XYZ()) / 2);
  for (int axis = 0; axis < 3; ++axis) {
    const std::optional<part::Number>& given = hole.at[axis];
    // The box is good to about this, and a hole a hair off a true centre troubles the kernel.
    point.SetCoord(axis + 1, given ? given->value : std::round(point.Coord(axis + 1) * 1e7) / 1e7);
  }
  const bool has_start = hole.at[hole.face.axis].has_value();

  std::vector<Bore> bores;
  for (const auto& [move, culprit] : Instances(step, hole.patterns)) {
    gp_Ax1 line = gp_Ax1(point, -Along(hole.face)).Transformed(move);
    if (!has_start)
      line.Translate(gp_Vec(line.Direction()) * (Span(bounds_, line).first - kClearMm));
    const auto is_same = [&](const Bore& other) {
      return other.line.Location().IsEqual(line.Location(), kSameMm) &&
             other.line.Direction().IsEqual(line.Direction(), kSameMm);
    };
    const auto refusal = [&, &by = *culprit](const std::string& what) {
      return Refusal(by.path, Reason::kTouchesNothing, Subject(by, step, line) + what);
    };
    if (std::ranges::any_of(bores, is_same)) {
      throw refusal(
          " where there is one already; a pattern must not run along a hole's axis, or turn about "
          "it");
    }
    const std::optional<double> entry = NeedsEntry(hole) ? Entry(line, has_start) : 0;
    if (!entry) {
      throw refusal(" whose axis meets no material to count its depth from; the target runs " +
                    InWords(bounds_) +
                    ". If its axis runs down another hole, drill this one first");
    }
    const double end = Span(bounds_, line).second;
    if (hole.counterbore) CheckCounterbore(step, hole.counterbore->depth.value, end - *entry);
    const Body tool(Turned(Outline(hole, *entry, end), line), step);
    bores.push_back({culprit, line, move, tool, TightBounds(tool.shape())});
  }
  return bores;
}

std::optional<double> Drill::Entry(const gp_Ax1& line, bool may_start_inside) {
  // Just past the start, so that one on a face that the hole leaves by is not inside.
  constexpr double kNudgeMm = 10 * kSameMm;
  const gp_Pnt nudged = line.Location().Translated(gp_Vec(line.Direction()) * kNudgeMm);
  if (may_start_inside && Holds(body_.shape(), nudged)) return 0;
  if (!rays_) {
    rays_ = std::make_unique<IntCurvesFace_ShapeIntersector>();
    rays_->Load(body_.shape(), Precision::Confusion());
    corners_.clear();
    for (const TopoDS_Shape& corner : PartsOf(body_.shape(), TopAbs_VERTEX))
      corners_.push_back(BRep_Tool::Pnt(TopoDS::Vertex(corner)));
  }
  rays_->Perform(gp_Lin(line), kNudgeMm, Span(bounds_, line).second + kClearMm);
  std::optional<double> entry;
  std::optional<double> exit;
  const auto keep_first = [](std::optional<double>& first, double place) {
    first = std::min(first.value_or(place), place);
  };
  for (int i = 1; rays_->IsDone() && i <= rays_->NbPnt(); ++i) {
    keep_first(rays_->Transition(i) == IntCurveSurface_Out ? exit : entry, rays_->WParameter(i));
  }
  // A ray can miss the tip of a cone.
  for (const gp_Pnt& corner : corners_) {
    const double place = gp_Vec(line.Location(), corner).Dot(line.Direction());
    if (place > kNudgeMm && gp_Lin(line).Distance(corner) < kSameMm) keep_first(entry, place);
  }
  if (exit && entry.value_or(Precision::Infinite()) > *exit + kNudgeMm) {
    // On an edge, it may be told only that it leaves.
    if (Holds(body_.shape(),
              line.Location().Translated(gp_Vec(line.Direction()) * (*exit - 100 * kNudgeMm)))) {
      throw Unsound("it cannot find where the hole's axis meets the material");
    }
    return exit;
  }
  return entry;
}

void Drill::Finish() {
  if (waiting_.empty()) return;
  std::vector<Body> tools;
  tools.reserve(waiting_.size());
  for (const Bore& bore : waiting_) tools.push_back(bore.tool);
  const auto hole_of = [](const Bore& bore) -> const Step& {
    return bore.tool.MakerOf(FacesOf(bore.tool.shape()).front());
  };
  Announce(hole_of(waiting_.back()).path);
  auto [drilled, idle] = Less(body_, tools);
  body_ = std::move(drilled);
  if (idle) {
    const Bore& bore = waiting_[*idle];
    throw Refusal(bore.step->path, Reason::kTouchesNothing,
                  Subject(*bore.step, hole_of(bore), bore.line) +
                      " that removes nothing; the target runs " + InWords(bounds_));
  }
  if (body_.empty()) {
    throw Refusal(waiting_.back().step->path, Reason::kEmptySolid, "removes all of its target");
  }
  waiting_.clear();
  bounds_.SetVoid();
  rays_.reset();
  indexed_.reset();
}

}  // namespace mechc::worker
