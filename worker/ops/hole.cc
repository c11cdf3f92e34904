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
#include "worker/naming/roles.h"
#include "worker/naming/settling.h"
#include "worker/ops/ops.h"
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
    const double floor = entry + hole.counterbore->depth.value;
    outline.LineTo({wide, floor}, "counterbore");
    outline.LineTo({radius, floor}, "seat");
  } else if (hole.countersink) {
    if (entry > kSameMm) outline.LineTo({wide, entry}, "mouth");
    const double cone_depth = (wide - radius) * Cot(hole.countersink->angle_deg.value / 2);
    outline.LineTo({radius, entry + cone_depth}, "countersink");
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

const Step& HoleOf(const Bore& bore) {
  return bore.tool.MakerOf(FacesOf(bore.tool.shape()).front());
}

class Drill {
 public:
  Drill(Drilling& batch, Model& model)
      : batch_(batch),
        body_(model.pieces[batch.body].body),
        waiting_(batch.waiting),
        bounds_(batch.bounds),
        model_(model) {}

  void Add(const Task& task);

  // Cuts the holes that are waiting.
  void Finish();

 private:
  gp_Pnt PointOf(const Step& step, const Hole& hole) const;
  std::vector<Bore> BoresOf(const Task& task, const Hole& hole);
  std::optional<double> Entry(const gp_Ax1& line, bool may_start_inside);
  void CheckAxialCoordinate(const Step& step, const Hole& hole, const std::vector<Bore>& bores);
  bool MayMoveCentre(const Step& step, const Hole& hole) const;
  bool SharesFaceWithWaiting(const Step& step, const Hole& hole) const;

  Body Drilled() const;

  Drilling& batch_;
  Body& body_;
  std::vector<Bore>& waiting_;
  Bnd_Box& bounds_;
  Model& model_;
  std::optional<IndexedBody> indexed_;
};

void Drill::Add(const Task& task) {
  const Step& step = *task.source;
  const auto& hole = std::get<Hole>(step.operation);
  const auto meets_one_waiting = [this](const Bore& bore) {
    return std::ranges::any_of(waiting_,
                               [&](const Bore& other) { return !bore.bounds.IsOut(other.bounds); });
  };
  if (task.has_original &&
      (step.on ? !SharesFaceWithWaiting(step, hole) : MayMoveCentre(step, hole)))
    Finish();
  if (step.on) PlaceOnFaces(step, model_);
  std::vector<Bore> bores = BoresOf(task, hole);
  if (std::ranges::any_of(bores, meets_one_waiting)) {
    Finish();
    bores = BoresOf(task, hole);
  }
  if (task.has_original && hole.axial_coordinate) CheckAxialCoordinate(step, hole, bores);
  Hollow& hollow =
      model_.pieces[batch_.body].hollows.emplace_back(Hollow{&step, {}, body_.shape()});
  for (Bore& bore : bores) {
    hollow.tools.emplace_back(bore.tool.shape(), bore.bounds);
    waiting_.push_back(std::move(bore));
  }
  batch_.shares.resize(waiting_.size());
  batch_.result = {};
  Append(hollow.tools, model_.holes[&step].tools);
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

// Returns whether the waiting holes cannot change where this hole on a face lies. They must be on
// the same side and leave a corner of its face, and this one must not count from a centroid.
bool Drill::SharesFaceWithWaiting(const Step& step, const Hole& hole) const {
  const auto side_of = [](const Step& each) -> std::string {
    if (!each.on || each.on->faces.body) return "";
    const part::FaceQuery& query = each.on->faces.query;
    const bool is_side = query.rule == part::FaceQuery::kFacing && AsWorldAxis(query.vector);
    return is_side
               ? fmt::format("{} {}", DirectionInWords(query.vector), fmt::join(query.makers, " "))
               : "";
  };
  const std::string side = side_of(step);
  const auto is_on_side = [&](const Bore& bore) { return side_of(*bore.step) == side; };
  if (side.empty() || step.on.value().is_from_centroid || hole.is_centred[0] ||
      hole.is_centred[1] || !std::ranges::all_of(waiting_, is_on_side)) {
    return false;
  }
  const std::vector<TopoDS_Face> faces =
      Select(body_, step.on.value().faces.query, {model_.history, step.path});
  const auto survives = [&](const TopoDS_Shape& corner) {
    const gp_Pnt point = BRep_Tool::Pnt(TopoDS::Vertex(corner));
    return std::ranges::all_of(waiting_,
                               [&](const Bore& bore) { return bore.bounds.IsOut(point); });
  };
  return std::ranges::any_of(PartsOf(Together({faces.begin(), faces.end()}), TopAbs_VERTEX),
                             survives);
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

std::vector<Bore> Drill::BoresOf(const Task& task, const Hole& hole) {
  const Step& step = *task.source;
  Announce(task.author().path);
  if (bounds_.IsVoid()) bounds_ = TightBounds(body_.shape());
  DrilledHole& drilled = model_.holes[&step];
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
    const ToolOutline outline = OutlineOf(hole, *entry, end);
    Body tool(Revolved(outline.corners, line), step);
    NameFaces(tool, step, [&, side = 0](const TopoDS_Face& /*face*/) mutable {
      return std::string(outline.roles.at(side++));
    });
    tool.CountAsCopy(instance);
    bores.push_back({&author, line, move, tool, TightBounds(tool.shape())});
  }
  return bores;
}

std::optional<double> Drill::Entry(const gp_Ax1& line, bool may_start_inside) {
  // The test is just past the start, so that a start on a face that the hole leaves by is not
  // inside.
  if (may_start_inside && Holds(body_.shape(), PointOn(line, kNudgeMm))) return 0;
  if (!batch_.rays) {
    batch_.rays = std::make_shared<IntCurvesFace_ShapeIntersector>();
    batch_.rays->Load(body_.shape(), Precision::Confusion());
    batch_.corners.clear();
    for (const TopoDS_Shape& corner : PartsOf(body_.shape(), TopAbs_VERTEX))
      batch_.corners.push_back(BRep_Tool::Pnt(TopoDS::Vertex(corner)));
  }
  batch_.rays->Perform(gp_Lin(line), kNudgeMm, Span(bounds_, line).second + kClearMm);
  std::optional<double> entry;
  std::optional<double> exit;
  const auto keep_first = [](std::optional<double>& first, double place) {
    first = std::min(first.value_or(place), place);
  };
  for (int i = 1; batch_.rays->IsDone() && i <= batch_.rays->NbPnt(); ++i) {
    keep_first(batch_.rays->Transition(i) == IntCurveSurface_Out ? exit : entry,
               batch_.rays->WParameter(i));
  }
  // A ray can miss the tip of a cone.
  for (const gp_Pnt& corner : batch_.corners) {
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

Body Drill::Drilled() const {
  auto [drilled, idle] = Less(body_, Mapped(waiting_, &Bore::tool));
  if (idle) {
    const Bore& bore = waiting_[*idle];
    const std::optional<part::FacePlane>& on = bore.step->on;
    const char* hint =
        on && on->faces.body ? ". Its face is on another body; give that as body" : "";
    throw Rejected(bore.step->path, Reason::kTouchesNothing,
                   Subject(*bore.step, HoleOf(bore), bore.line) +
                       " that removes nothing; the target runs " + InWords(bounds_) + hint);
  }
  if (drilled.empty()) {
    throw Rejected(waiting_.back().step->path, Reason::kEmptySolid, "removes all of its target");
  }
  Settle(drilled);
  return std::move(drilled);
}

void Drill::Finish() {
  if (waiting_.empty()) return;
  Announce(HoleOf(waiting_.back()).path);
  const Body stock = std::exchange(body_, batch_.result.Get([this] { return Drilled(); }));
  model_.ledger.RecordShared(stock, part::Boolean::kCut,
                             {Mapped(waiting_, &Bore::step), Mapped(waiting_, &Bore::tool)},
                             batch_.shares, model_.pieces);
  batch_ = {batch_.body};
  indexed_.reset();
}

}  // namespace

void Apply(const Hole& /*hole*/, const Work& work) {
  Model& model = work.model;
  if (!std::holds_alternative<Drilling>(model.batch)) model.batch = Drilling{work.task.body};
  Drill(std::get<Drilling>(model.batch), model).Add(work.task);
}

void Finish(Drilling& batch, Model& model) { Drill(batch, model).Finish(); }

}  // namespace mechc::worker
