// Drills a run of holes. Holes that cannot affect each other are cut together, since 400 of them
// take forty times as long one by one.

#include <algorithm>
#include <memory>

#include <BRepBuilderAPI_MakeFace.hxx>
#include <BRepBuilderAPI_MakePolygon.hxx>
#include <BRepPrimAPI_MakeRevol.hxx>
#include <BRep_Tool.hxx>
#include <IntCurvesFace_ShapeIntersector.hxx>
#include <fmt/format.h>
#include <gp_Lin.hxx>

#include "core/export/decimal.h"
#include "core/rejection/limits.h"
#include "worker/checks/regions.h"
#include "worker/io/notices.h"
#include "worker/kernel/booleans.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/transforms.h"
#include "worker/ops/ops.h"

namespace mechc::worker {
namespace {

using part::Hole;
using part::Step;
using part::Task;

// A tool starts and ends this far outside the body, so that none of its ends lies on a face.
constexpr double kClearMm = 1;
// A point this far along a line is clearly past a face that the line crosses.
constexpr double kNudgeMm = 10 * kSameMm;
// A point this far from a face is clearly inside or outside the solid.
constexpr double kProbeMm = 100 * kNudgeMm;

// Returns whether any depth counts from where the hole meets material.
bool NeedsEntry(const Hole& hole) { return hole.depth || hole.counterbore || hole.countersink; }

// Returns the tool's outline as radius and depth, from the start of its line.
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
  const double tip = hole.tip_angle_deg ? radius * Cot(hole.tip_angle_deg->value / 2) : 0;
  outline.insert(outline.end(), {{radius, bottom}, {0, bottom + tip}});
  return outline;
}

TopoDS_Shape Revolved(const Polygon& outline, const gp_Ax1& line) {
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
  throw Rejected(PastLimit({Scope::kIntent, path, "mm", depth}, Reason::kOutOfRange, limit,
                           "to leave a seat"));
}

std::string Subject(const Step& culprit, const Step& hole, const gp_Ax1& line) {
  return (&culprit == &hole ? "is a hole from " : "puts a hole at ") + InWords(line.Location());
}

gp_Pnt PointOn(const gp_Ax1& line, double distance) {
  return line.Location().Translated(gp_Vec(line.Direction()) * distance);
}

class Drill {
 public:
  Drill(Workpiece& piece, Model& model)
      : body_(piece.body), hollows_(piece.hollows), holes_(model.holes), ledger_(model.ledger) {}

  void Add(const Task& task);

  // Cuts the holes that are waiting.
  void Finish();

 private:
  // One instance of a hole.
  struct Bore {
    const Step* step;  // This is the hole, or the pattern that put this copy here.
    gp_Ax1 line;       // It runs from where the hole starts into the material.
    gp_Trsf move;      // This takes the original to this copy.
    Body tool;
    Bnd_Box bounds;
  };

  gp_Pnt PointOf(const Step& step, const Hole& hole) const;
  std::vector<Bore> BoresOf(const Task& task, const Hole& hole);
  std::optional<double> Entry(const gp_Ax1& line, bool may_start_inside);
  void CheckAxialCoordinate(const Step& step, const Hole& hole, const std::vector<Bore>& bores);
  bool MayMoveCentre(const Step& step, const Hole& hole) const;

  Body& body_;
  std::vector<Hollow>& hollows_;
  std::map<const Step*, DrilledHole>& holes_;
  Ledger& ledger_;
  std::vector<Bore> waiting_;
  // These describe the body as it now is. Each is made when it is first needed.
  Bnd_Box bounds_;
  std::unique_ptr<IntCurvesFace_ShapeIntersector> rays_;
  std::vector<gp_Pnt> corners_;
  std::optional<IndexedBody> indexed_;
};

void Drill::Add(const Task& task) {
  const Step& step = *task.source;
  const auto& hole = std::get<Hole>(step.operation);
  const auto meets_one_waiting = [this](const Bore& bore) {
    return std::ranges::any_of(waiting_,
                               [&](const Bore& other) { return !bore.bounds.IsOut(other.bounds); });
  };
  if (task.has_original && MayMoveCentre(step, hole)) Finish();
  std::vector<Bore> bores = BoresOf(task, hole);
  if (std::ranges::any_of(bores, meets_one_waiting)) {
    Finish();
    bores = BoresOf(task, hole);
  }
  if (task.has_original && hole.axial_coordinate) CheckAxialCoordinate(step, hole, bores);
  Hollow& hollow = hollows_.emplace_back(Hollow{&step, {}, body_.shape()});
  for (Bore& bore : bores) {
    hollow.tools.emplace_back(bore.tool.shape(), bore.bounds);
    waiting_.push_back(std::move(bore));
  }
  Append(hollow.tools, holes_[&step].tools);
}

// A coordinate on the hole's own axis does not move the hole. The caller may have meant `start`, so
// it is rejected if there is material between it and where the hole does start.
void Drill::CheckAxialCoordinate(const Step& step, const Hole& hole,
                                 const std::vector<Bore>& bores) {
  const part::WorldAxis side = AsWorldAxis(step.frame.z).value();
  const int axis = side.index;
  const double given = hole.axial_coordinate.value().value;
  gp_Pnt point = bores.front().line.Location();
  point.SetCoord(axis + 1, given);
  if (!indexed_) indexed_.emplace(body_);

  // Each stretch is tested a little short and narrow, so that it lies on none of the body's faces.
  constexpr double kInsetMm = part::kLeastSizeMm / 4;
  const double radius = hole.MouthRadius() - kInsetMm;
  const auto has_material = [&](const Bore& bore, double from, double to) {
    const auto [first, last] = Span(bounds_, bore.line);
    from = std::max(from, first) + kInsetMm;
    to = std::min(to, last) - kInsetMm;
    if (to - from < kInsetMm) return false;
    const Body rod(Revolved({{0, from}, {radius, from}, {radius, to}, {0, to}}, bore.line), step);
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
                  hole.has_start ? "the start that is given" : "the " + side.Name() + " side")};
  // A through hole that starts within the body is seldom what was meant.
  if (!hole.depth) std::ranges::reverse(cures);
  Rejected rejected(
      fmt::format("{}.params.{}", step.path, name), Reason::kAmbiguous,
      fmt::format("is {0}, but the hole runs along {1}, so {1} does not say where it begins; {2}, "
                  "or {3}",
                  shown, name, cures.front(), cures.back()));
  rejected.violation.value = given;
  throw std::move(rejected);
}

// Returns whether a waiting hole may take off an end of the body, on an axis where this hole is
// centred.
bool Drill::MayMoveCentre(const Step& step, const Hole& hole) const {
  const std::optional<part::WorldAxis> own = AsWorldAxis(step.frame.z);
  for (int axis = 0; axis < 3; ++axis) {
    if (!hole.is_centred.at(axis) || (own && own->index == axis)) continue;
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

gp_Pnt Drill::PointOf(const Step& step, const Hole& hole) const {
  // The box is only about this exact, and a hole a hair off a true centre troubles the kernel.
  constexpr double kStepsPerMm = 1e7;
  const gp_XYZ centre = (bounds_.CornerMin().XYZ() + bounds_.CornerMax().XYZ()) / 2;
  gp_Pnt point(ToXyz(step.frame.origin));
  for (int axis = 1; axis <= 3; ++axis) {
    if (hole.is_centred.at(axis - 1))
      point.SetCoord(axis, std::round(centre.Coord(axis) * kStepsPerMm) / kStepsPerMm);
  }
  return point;
}

std::vector<Drill::Bore> Drill::BoresOf(const Task& task, const Hole& hole) {
  const Step& step = *task.source;
  Announce(task.author().path);
  if (bounds_.IsVoid()) bounds_ = TightBounds(body_.shape());
  DrilledHole& drilled = holes_[&step];
  if (task.has_original) drilled.point = PointOf(step, hole);

  std::vector<Bore> bores;
  for (const part::Instance& instance : task.instances) {
    const Step& author = task.AuthorOf(instance);
    const gp_Trsf move = TransformOf(instance);
    gp_Ax1 line = gp_Ax1(drilled.point, -gp_Dir(ToXyz(step.frame.z))).Transformed(move);
    if (!hole.has_start) line.SetLocation(PointOn(line, Span(bounds_, line).first - kClearMm));
    const auto is_same = [&](const Bore& other) {
      return other.line.Location().IsEqual(line.Location(), kSameMm) &&
             other.line.Direction().IsEqual(line.Direction(), kSameMm);
    };
    const auto rejected = [&](const std::string& what) {
      return Rejected(author.path, Reason::kTouchesNothing, Subject(author, step, line) + what);
    };
    if (std::ranges::any_of(bores, is_same)) {
      throw rejected(
          " where there is one already; a pattern must not run along a hole's axis, or turn about "
          "it");
    }
    const std::optional<double> entry =
        NeedsEntry(hole) && !step.on ? Entry(line, hole.has_start) : 0;
    if (!entry) {
      throw rejected(" whose axis meets no material to count its depth from; the target runs " +
                     InWords(bounds_) +
                     ". If its axis runs down another hole, drill this one first");
    }
    const auto is_floor_of = [&](const auto& earlier) {
      const gp_Pnt before = PointOn(line, *entry - kProbeMm);
      return !earlier.second.IsOut(before) && Holds(earlier.first, before) &&
             !Holds(earlier.first, PointOn(line, *entry + kProbeMm));
    };
    if (*entry > 0 && std::ranges::any_of(drilled.tools, is_floor_of)) {
      throw rejected(
          " whose axis runs down the same hole, drilled earlier, and would deepen it; "
          "move the copy, or do not repeat that hole here");
    }
    const double end = Span(bounds_, line).second;
    if (hole.counterbore) CheckCounterbore(step, hole.counterbore->depth.value, end - *entry);
    Body tool(Revolved(Outline(hole, *entry, end), line), step);
    for (const part::Copy& copy : instance) tool.Credit(*copy.repeat);
    bores.push_back({&author, line, move, tool, TightBounds(tool.shape())});
  }
  return bores;
}

std::optional<double> Drill::Entry(const gp_Ax1& line, bool may_start_inside) {
  // The test is just past the start, so that a start on a face that the hole leaves by is not
  // inside.
  if (may_start_inside && Holds(body_.shape(), PointOn(line, kNudgeMm))) return 0;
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
    // A ray that enters on an edge may be told only that it leaves.
    if (Holds(body_.shape(), PointOn(line, *exit - kProbeMm))) {
      throw Unsound("it cannot find where the hole's axis meets the material");
    }
    return exit;
  }
  return entry;
}

void Drill::Finish() {
  if (waiting_.empty()) return;
  const std::vector<Body> tools = Mapped(waiting_, &Bore::tool);
  const auto hole_of = [](const Bore& bore) -> const Step& {
    return bore.tool.MakerOf(FacesOf(bore.tool.shape()).front());
  };
  Announce(hole_of(waiting_.back()).path);
  auto [drilled, idle] = Less(body_, tools);
  const Body stock = std::exchange(body_, std::move(drilled));
  if (idle) {
    const Bore& bore = waiting_[*idle];
    throw Rejected(bore.step->path, Reason::kTouchesNothing,
                   Subject(*bore.step, hole_of(bore), bore.line) +
                       " that removes nothing; the target runs " + InWords(bounds_));
  }
  if (body_.empty()) {
    throw Rejected(waiting_.back().step->path, Reason::kEmptySolid, "removes all of its target");
  }
  ledger_.RecordShared(stock, part::Boolean::kCut, {Mapped(waiting_, &Bore::step), tools});
  waiting_.clear();
  bounds_.SetVoid();
  rays_.reset();
  indexed_.reset();
}

}  // namespace

void Apply(const Hole& /*hole*/, const Work& work) {
  Drill drill(work.piece, work.model);
  for (const Task& task : work.batch) drill.Add(task);
  drill.Finish();
}

}  // namespace mechc::worker
