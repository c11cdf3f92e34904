// Makes the tools that drill a hole in each of its places, and puts them in the queue.

#include <algorithm>
#include <memory>

#include <BRepBuilderAPI_MakeFace.hxx>
#include <BRepBuilderAPI_MakePolygon.hxx>
#include <BRepPrimAPI_MakeRevol.hxx>
#include <IntCurvesFace_ShapeIntersector.hxx>
#include <fmt/format.h>
#include <gp_Lin.hxx>

#include "core/export/decimal.h"
#include "core/rejection/limits.h"
#include "worker/checks/regions.h"
#include "worker/io/notices.h"
#include "worker/kernel/box_tree.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/transforms.h"
#include "worker/naming/roles.h"
#include "worker/ops/foresight.h"
#include "worker/ops/ops.h"
#include "worker/ops/queue.h"
#include "worker/query/faces.h"
#include "worker/query/placing.h"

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

// A tool's outline, as radius and depth from the start of its line.
struct ToolOutline {
  void LineTo(Point point, std::string_view role) {
    corners.push_back(point);
    roles.push_back(role);
  }

  Polygon corners{{0, 0}};
  std::vector<std::string_view> roles{};  // Each side but that on the axis sweeps a face.
};

ToolOutline OutlineOf(const Hole& hole, double entry, double end) {
  const double radius = hole.diameter.value / 2;
  const double wide = hole.MouthRadius();
  ToolOutline outline;
  outline.LineTo({wide, 0}, "start");
  if (hole.counterbore) {
    const double floor = entry + hole.MouthDepth();
    outline.LineTo({wide, floor}, "counterbore");
    outline.LineTo({radius, floor}, "seat");
  } else if (hole.countersink) {
    if (entry > kSameMm) outline.LineTo({wide, entry}, "mouth");
    outline.LineTo({radius, entry + hole.MouthDepth()}, "countersink");
  }
  const double bottom =
      hole.depth ? entry + hole.depth->value : std::max(end, outline.corners.back().y) + kClearMm;
  const double tip = hole.tip_angle_deg ? radius * Cot(hole.tip_angle_deg->value / 2) : 0;
  outline.LineTo({radius, bottom}, "wall");
  outline.LineTo({0, bottom + tip}, "floor");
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

void WarnOfLostWall(const Step& step, Warnings& warnings) {
  const std::string path = step.path + ".params.countersink_diameter";
  if (std::ranges::count(warnings, path, &v1::Warning::parameter) > 0) return;
  Warn(path, Reason::kUnusedParameter,
       "takes the countersink right through, so the hole's own diameter has no effect; make it "
       "smaller, or the material thicker",
       warnings);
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

// Returns a hole's box, moved along its line to past both ends of the body.
Bnd_Box Stretched(const Bnd_Box& box, const gp_Ax1& line, const Bnd_Box& body) {
  Bnd_Box stretched = box;
  const auto [first, last] = Span(body, line);
  for (const double by : {first - last, last - first})
    stretched.Add(box.Transformed(Shift(line.Direction().XYZ() * by)));
  return stretched;
}

// Returns the first line that repeats an earlier one.
std::optional<size_t> FirstRepeated(const std::vector<gp_Ax1>& lines) {
  const BoxTree tree(
      Mapped(lines, [](const gp_Ax1& line) { return Bnd_Box(line.Location(), line.Location()); }));
  for (size_t i = 0; i < lines.size(); ++i) {
    const auto is_same = [&](size_t other) {
      return other < i && lines[other].Location().IsEqual(lines[i].Location(), kSameMm) &&
             lines[other].Direction().IsEqual(lines[i].Direction(), kSameMm);
    };
    if (std::ranges::any_of(tree.Near(lines[i].Location(), kSameMm), is_same)) return i;
  }
  return std::nullopt;
}

// One instance of a hole.
struct Bore {
  const Step* step;  // This is the hole, or the pattern that put this copy here.
  gp_Ax1 line;       // It runs from where the hole starts into the material.
  gp_Trsf move;      // This takes the original to this copy.
  Body tool;
};

// Returns whether both are holes on the same faces, which look along an axis.
bool AreOnOneSide(const Step& one, const Step& other) {
  if (!one.on || !other.on || other.on->faces.body) return false;
  const part::FaceQuery& own = one.on->faces.query;
  const part::FaceQuery& query = other.on->faces.query;
  return query.rule == part::FaceQuery::kFacing && query.makers == own.makers &&
         DirectionInWords(query.vector) == DirectionInWords(own.vector);
}

class Drill {
 public:
  Drill(const Hole& hole, const Work& work)
      : task_(work.task),
        step_(work.step),
        hole_(hole),
        body_(work.piece.body),
        model_(work.model) {}

  // Returns the measured tool. The queue is applied first, if its tools may change this one.
  Tool Prepare();

 private:
  bool MayBeMoved() const;
  std::optional<Tool> ClearOfQueue();
  Tool ToolNow();
  Tool ToolOf(const std::vector<Bore>& bores) const;
  gp_Pnt OriginalPoint() const;
  std::vector<Bore> Bores() const;
  std::optional<double> Entry(const gp_Ax1& line, bool may_start_inside) const;
  void CheckAxialCoordinate(const std::vector<Bore>& bores) const;

  const Task& task_;
  const Step& step_;
  const Hole& hole_;
  const Body& body_;
  Model& model_;
  Bnd_Box bounds_;
  std::vector<Bore> bores_;
};

Tool Drill::Prepare() {
  std::optional<Tool> tool;
  if (!model_.queue.tools.empty() && !MayBeMoved()) tool = ClearOfQueue();
  if (!tool && !model_.queue.tools.empty()) ApplyQueue(model_);
  if (!tool) tool = ToolNow();
  if (task_.has_original && hole_.axial_coordinate) CheckAxialCoordinate(bores_);
  return std::move(tool).value();
}

// Returns whether the waiting tools may move the face that the hole is on, or an end of the body.
bool Drill::MayBeMoved() const {
  const bool is_new = task_.has_original;
  if (is_new && step_.on &&
      (hole_.is_centred[0] || hole_.is_centred[1] || MayMoveSeat(*step_.on, model_)))
    return true;
  const std::optional<part::WorldAxis> own = AsWorldAxis(step_.frame.z);
  return std::ranges::any_of(std::array{0, 1, 2}, [&](int axis) {
    const bool is_centred =
        is_new && !step_.on && hole_.is_centred.at(axis) && !(own && own->index == axis);
    return MayShrink(axis, /*counts_holes=*/is_centred, model_);
  });
}

// Returns nothing if the tool meets one that waits, or is rejected for want of one.
std::optional<Tool> Drill::ClearOfQueue() {
  const Step unplaced = step_;
  const auto unplace = [&] {
    if (!task_.has_original) return;
    model_.history.steps[&step_ - model_.history.steps.data()] = unplaced;
    model_.placed.erase(&step_);
  };
  std::optional<Tool> tool;
  try {
    tool = ToolNow();
  } catch (const Rejected&) {
    unplace();
    return std::nullopt;
  }
  // The check of an axial coordinate looks all along the hole's line.
  Tool reach{
      .task = &task_, .boolean = tool.value().boolean, .piece = {}, .boxes = tool.value().boxes};
  for (size_t i = 0; i < bores_.size(); ++i) {
    if (task_.has_original && hole_.axial_coordinate)
      reach.boxes[i] = Stretched(reach.boxes[i], bores_[i].line, bounds_);
    reach.bounds.Add(reach.boxes[i]);
  }
  const Tools& waiting = model_.queue.tools;
  const auto first_met =
      std::ranges::find_if(waiting, [&](const auto& other) { return Meet(reach, *other); });
  if (first_met == waiting.end()) return tool;
  // A run of holes on one side finds that side as it was before any of them.
  if (!std::all_of(first_met, waiting.end(), [&](const auto& other) {
        return other->is_hole() && AreOnOneSide(step_, *other->task->source);
      }))
    unplace();
  return std::nullopt;
}

Tool Drill::ToolNow() {
  Announce(task_.author().path);
  if (step_.on) PlaceOnFaces(step_, model_);
  bounds_ = BoundsAhead(model_);
  bores_ = Bores();
  return Measured(ToolOf(bores_));
}

Tool Drill::ToolOf(const std::vector<Bore>& bores) const {
  const auto rejection = [bores, hole = &step_, bounds = bounds_](std::optional<size_t> idle,
                                                                  const Body& /*stock*/) {
    if (!idle)
      return Rejected(bores.back().step->path, Reason::kEmptySolid, "removes all of its target");
    const Bore& bore = bores[*idle];
    const std::optional<part::FacePlane>& on = bore.step->on;
    const char* hint =
        on && on->faces.body ? ". Its face is on another body; give that as body" : "";
    return Rejected(bore.step->path, Reason::kTouchesNothing,
                    Subject(*bore.step, *hole, bore.line) +
                        " that removes nothing; the target runs " + InWords(bounds) + hint);
  };
  return {&task_,
          part::Boolean::kCut,
          {},
          {Mapped(bores, &Bore::step), Mapped(bores, &Bore::tool)},
          rejection};
}

// A coordinate on the hole's own axis does not move the hole. The caller may have meant `start`, so
// it is rejected if there is material between it and where the hole does start.
void Drill::CheckAxialCoordinate(const std::vector<Bore>& bores) const {
  const part::WorldAxis side = AsWorldAxis(step_.frame.z).value();
  const int axis = side.index;
  const double given = hole_.axial_coordinate.value().value;
  gp_Pnt point = bores.front().line.Location();
  point.SetCoord(axis + 1, given);
  std::optional<IndexedBody> indexed;

  // Each stretch is tested a little short and narrow, so that it lies on none of the body's faces.
  constexpr double kInsetMm = part::kLeastSizeMm / 4;
  const double radius = hole_.MouthRadius() - kInsetMm;
  const auto has_material = [&](const Bore& bore, double from, double to) {
    const auto [first, last] = Span(bounds_, bore.line);
    from = std::max(from, first) + kInsetMm;
    to = std::min(to, last) - kInsetMm;
    if (to - from < kInsetMm) return false;
    const Body rod = Body::Primitive(
        Revolved({{0, from}, {radius, from}, {radius, to}, {0, to}}, bore.line), step_);
    if (!indexed) indexed.emplace(body_);
    IndexedBody stretch(rod);
    return HasVolume({{.inside = {&stretch, &indexed.value()}}});
  };
  const auto starts_elsewhere = [&](const Bore& bore) {
    const double depth =
        gp_Vec(bore.line.Location(), point.Transformed(bore.move)).Dot(bore.line.Direction());
    // A plain through hole is the same from either end, so its point may lie past all material.
    return has_material(bore, std::min(depth, 0.0), std::max(depth, 0.0)) &&
           (NeedsEntry(hole_) || has_material(bore, depth, Precision::Infinite()));
  };
  if (std::ranges::none_of(bores, starts_elsewhere)) return;

  const char name = "xyz"[axis];
  const std::string shown = Decimal(given, 4);
  std::array cures{
      fmt::format("give start as {} in its place to {}", shown,
                  hole_.depth ? "begin there" : "drill only from there on"),
      fmt::format("leave {} out to drill {}from {}", name, hole_.depth ? "" : "through ",
                  hole_.has_start ? "the start that is given" : "the " + side.Name() + " side")};
  // A through hole that starts within the body is seldom what was meant.
  if (!hole_.depth) std::ranges::reverse(cures);
  Rejected rejected(
      fmt::format("{}.params.{}", step_.path, name), Reason::kAmbiguous,
      fmt::format("is {0}, but the hole runs along {1}, so {1} does not say where it begins; {2}, "
                  "or {3}",
                  shown, name, cures.front(), cures.back()));
  rejected.violation.value = given;
  throw std::move(rejected);
}

gp_Pnt Drill::OriginalPoint() const {
  // The box is only about this exact, and a hole a hair off a true centre troubles the kernel.
  constexpr double kStepsPerMm = 1e7;
  const gp_XYZ centre = (bounds_.CornerMin().XYZ() + bounds_.CornerMax().XYZ()) / 2;
  gp_Pnt point(ToXyz(step_.frame.origin));
  for (int axis = 1; axis <= 3; ++axis) {
    if (hole_.is_centred.at(axis - 1))
      point.SetCoord(axis, std::round(centre.Coord(axis) * kStepsPerMm) / kStepsPerMm);
  }
  return point;
}

std::vector<Bore> Drill::Bores() const {
  DrilledHole& drilled = model_.holes[&step_];
  if (task_.has_original) drilled.point = OriginalPoint();
  const auto lines = Mapped(task_.instances, [&](const part::Instance& instance) {
    gp_Ax1 line =
        gp_Ax1(drilled.point, -gp_Dir(ToXyz(step_.frame.z))).Transformed(TransformOf(instance));
    if (!hole_.has_start) line.SetLocation(PointOn(line, Span(bounds_, line).first - kClearMm));
    return line;
  });
  const std::optional<size_t> repeated = FirstRepeated(lines);
  const BoxTree earlier(Mapped(drilled.tools, [](const auto& tool) { return tool.second; }));

  std::vector<Bore> bores;
  for (const part::Instance& instance : task_.instances) {
    const Step& author = task_.AuthorOf(instance);
    const gp_Ax1& line = lines[bores.size()];
    const auto rejected = [&](const std::string& what) {
      return Rejected(author.path, Reason::kTouchesNothing, Subject(author, step_, line) + what);
    };
    if (repeated == bores.size()) {
      throw rejected(
          " where there is one already; a pattern must not run along a hole's axis, or turn about "
          "it");
    }
    const std::optional<double> entry =
        NeedsEntry(hole_) && !step_.on ? Entry(line, hole_.has_start) : 0;
    if (!entry) {
      throw rejected(" whose axis meets no material to count its depth from; the target runs " +
                     InWords(bounds_) +
                     ". If its axis runs down another hole, drill this one first");
    }
    const gp_Pnt before = PointOn(line, *entry - kProbeMm);
    const auto is_floor_of = [&](size_t place) {
      const TopoDS_Shape& tool = drilled.tools[place].first;
      return Holds(tool, before) && !Holds(tool, PointOn(line, *entry + kProbeMm));
    };
    if (*entry > 0 && std::ranges::any_of(earlier.Near(before, 0), is_floor_of)) {
      throw rejected(
          " whose axis runs down the same hole, drilled earlier, and would deepen it; "
          "move the copy, or do not repeat that hole here");
    }
    const double end = Span(bounds_, line).second;
    if (hole_.counterbore) CheckCounterbore(step_, hole_.counterbore->depth.value, end - *entry);
    const ToolOutline outline = OutlineOf(hole_, *entry, end);
    if (hole_.countersink && *entry + hole_.MouthDepth() >= end - kSameMm)
      WarnOfLostWall(step_, model_.warnings);
    Body tool = Body::Primitive(Revolved(outline.corners, line), step_);
    NameFaces(tool, step_, [&, side = 0](const TopoDS_Face& /*face*/) mutable {
      return std::string(outline.roles.at(side++));
    });
    tool.CountAsCopy(instance);
    bores.push_back({&author, line, TransformOf(instance), tool});
  }
  return bores;
}

std::optional<double> Drill::Entry(const gp_Ax1& line, bool may_start_inside) const {
  // The test is just past the start, so that a start on a face that the hole leaves by is not
  // inside.
  if (may_start_inside && Holds(body_.shape(), PointOn(line, kNudgeMm))) return 0;
  std::shared_ptr<IntCurvesFace_ShapeIntersector>& rays = model_.queue.rays;
  if (!rays) {
    rays = std::make_shared<IntCurvesFace_ShapeIntersector>();
    rays->Load(body_.shape(), Precision::Confusion());
  }
  rays->Perform(gp_Lin(line), kNudgeMm, Span(bounds_, line).second + kClearMm);
  std::optional<double> entry;
  std::optional<double> exit;
  const auto keep_first = [](std::optional<double>& first, double place) {
    first = std::min(first.value_or(place), place);
  };
  for (int i = 1; rays->IsDone() && i <= rays->NbPnt(); ++i) {
    keep_first(rays->Transition(i) == IntCurveSurface_Out ? exit : entry, rays->WParameter(i));
  }
  // A ray can miss the tip of a cone.
  for (const gp_Pnt& corner : CornersAhead(model_)) {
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

}  // namespace

void Apply(const Hole& hole, const Work& work) {
  if (work.task.instances.empty()) return;
  const auto tool = std::make_shared<const Tool>(Drill(hole, work).Prepare());
  Hollow& hollow = work.piece.hollows.emplace_back(Hollow{&work.step, {}, work.piece.body.shape()});
  for (size_t i = 0; i < tool->boxes.size(); ++i)
    hollow.tools.emplace_back(tool->parts.bodies[i].shape(), tool->boxes[i]);
  Append(hollow.tools, work.model.holes[&work.step].tools);
  Enqueue(tool, work.model);
}

}  // namespace mechc::worker
