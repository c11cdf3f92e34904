#include "worker/ops/foresight.h"

#include <algorithm>

#include <BRep_Tool.hxx>

#include "worker/kernel/extent.h"
#include "worker/kernel/transforms.h"
#include "worker/query/faces.h"

namespace mechc::worker {
namespace {

using part::Boolean;

const Body& QueuedBody(const Model& model) { return model.pieces[model.queue.body].body; }

std::vector<gp_Pnt> VerticesOf(const TopoDS_Shape& shape) {
  return Mapped(PartsOf(shape, TopAbs_VERTEX),
                [](const TopoDS_Shape& vertex) { return BRep_Tool::Pnt(TopoDS::Vertex(vertex)); });
}

// Returns how far the box reaches toward this side.
double ReachOf(const Bnd_Box& box, part::WorldAxis side) {
  if (box.IsVoid()) return -Precision::Infinite();
  return side.sign * (side.sign > 0 ? box.CornerMax() : box.CornerMin()).Coord(side.index + 1);
}

bool Survives(const gp_Pnt& corner, const Tools& tools) {
  Bnd_Box around(corner, corner);
  around.Enlarge(kLevelMm);
  const auto is_near = [&](const Bnd_Box& box) { return !box.IsOut(around); };
  return std::ranges::none_of(tools, [&](const auto& tool) {
    return is_near(tool->bounds) && std::ranges::any_of(tool->boxes, is_near);
  });
}

size_t PlaceOfSide(part::WorldAxis side) { return 2 * side.index + (side.sign > 0 ? 1 : 0); }

std::array<double, 6> LevelsOf(const Tool& tool) {
  std::array<double, 6> levels{};
  levels.fill(-Precision::Infinite());
  for (const TopoDS_Face& face : FacesOf(Together(Mapped(tool.parts.bodies, &Body::shape)))) {
    const std::optional<gp_Dir> normal = FlatNormal(face);
    for (int axis = 0; normal && axis < 3; ++axis) {
      const double along = normal->Coord(axis + 1) * (tool.boolean == Boolean::kCut ? -1 : 1);
      if (std::abs(along) < std::cos(2 * part::kParallelAngle) - kSameMm) continue;
      const part::WorldAxis side{axis, along > 0 ? 1 : -1};
      double& level = levels.at(PlaceOfSide(side));
      level = std::max(level, ReachOf(LooseBounds(face), side));
    }
  }
  return levels;
}

bool MayBeMadeBy(const Tool& tool, const part::FaceQuery& query, const part::History& history) {
  const auto is_named = [&](const part::Step* step) {
    return std::ranges::count(query.makers, step - history.steps.data()) > 0;
  };
  const auto has_named = [&](const part::Instance& instance) {
    return std::ranges::any_of(instance, is_named, &part::Copy::repeat);
  };
  return query.makers.empty() || is_named(tool.task->source) ||
         std::holds_alternative<part::Combine>(tool.task->source->operation) ||
         std::ranges::any_of(tool.task->instances, has_named);
}

bool BoundsStay(Model& model) {
  // A tight box takes far longer, so a loose one is tried first.
  const auto holds_adds = [&](const Bnd_Box& box) {
    Bnd_Box all = box;
    all.Add(model.queue.added);
    return all.SquareExtent() <= box.SquareExtent();
  };
  if (model.queue.bounds.IsVoid() && !holds_adds(LooseBounds(QueuedBody(model).shape())))
    return false;
  BoundsAhead(model);
  return holds_adds(model.queue.bounds) && std::ranges::none_of(std::array{0, 1, 2}, [&](int axis) {
           return MayShrink(axis, /*counts_holes=*/true, model);
         });
}

}  // namespace

Bnd_Box BoundsAhead(Model& model) {
  Queue& queue = model.queue;
  if (queue.bounds.IsVoid()) queue.bounds = TightBounds(QueuedBody(model).shape());
  Bnd_Box all = queue.bounds;
  all.Add(queue.added);
  return all;
}

const std::vector<gp_Pnt>& CornersAhead(Model& model) {
  auto& corners = model.queue.corners;
  if (!corners)
    corners = std::make_shared<const std::vector<gp_Pnt>>(VerticesOf(QueuedBody(model).shape()));
  return *corners;
}

bool MayShrink(int axis, bool counts_holes, Model& model) {
  const Bnd_Box bounds = BoundsAhead(model);
  const Tools& tools = model.queue.tools;
  return std::ranges::any_of(std::array{-1, 1}, [&](int sign) {
    const part::WorldAxis side{axis, sign};
    const double end = ReachOf(bounds, side) - kSameMm;
    const auto cuts_end = [&](const auto& tool) {
      return tool->boolean == Boolean::kCut && (counts_holes || !tool->is_hole()) &&
             ReachOf(tool->bounds, side) >= end;
    };
    const auto keeps_end = [&](const gp_Pnt& corner) {
      return sign * corner.Coord(axis + 1) >= end && Survives(corner, tools);
    };
    return ReachOf(model.queue.added, side) < end && std::ranges::any_of(tools, cuts_end) &&
           std::ranges::none_of(CornersAhead(model), keeps_end);
  });
}

// The outermost faces that look along an axis stay so if a corner of them is left, and no tool
// leaves such a face further out.
bool MayMoveSeat(const part::FacePlane& on, const Model& model) {
  const part::FaceQuery& query = on.faces.query;
  const std::optional<part::WorldAxis> facing =
      query.rule == part::FaceQuery::kFacing ? AsWorldAxis(query.vector) : std::nullopt;
  if (!facing || on.faces.body || on.is_from_centroid) return true;
  const part::WorldAxis side = *facing;
  const Tools& tools = model.queue.tools;
  const std::vector<TopoDS_Face> faces =
      Select(QueuedBody(model), query, {model.history, on.faces.path});
  const std::vector<gp_Pnt> corners = VerticesOf(Together({faces.begin(), faces.end()}));
  const auto left =
      std::ranges::find_if(corners, [&](const gp_Pnt& corner) { return Survives(corner, tools); });
  if (left == corners.end()) return true;
  const double height = side.sign * left->Coord(side.index + 1);
  return std::ranges::any_of(tools, [&](const auto& tool) {
    if (ReachOf(tool->bounds, side) < height - kLevelMm) return false;
    const double level = tool->levels.Get([&] { return LevelsOf(*tool); }).at(PlaceOfSide(side));
    // A face that is level with them may be merged with them, whichever step made it.
    return level > height - kLevelMm &&
           (level < height + kLevelMm || MayBeMadeBy(*tool, query, model.history));
  });
}

bool MayChangeTool(const part::Task& task, Model& model) {
  const part::Step& step = *task.source;
  if (!task.has_original && task.author().reads_body) return true;
  if (!step.reads_body || std::holds_alternative<part::Hole>(step.operation)) return false;
  const auto* extrude = part::ShapeOf<part::Extrude>(step);
  if (extrude == nullptr) return true;
  const bool cuts_through = std::holds_alternative<part::Extrude::Through>(extrude->end) &&
                            std::get<part::Solid>(step.operation).boolean == Boolean::kCut;
  if (cuts_through ? !BoundsStay(model) : !std::holds_alternative<part::Number>(extrude->end))
    return true;
  const part::Sketch& sketch = model.history.sketches[extrude->sketch];
  if (!task.has_original || !sketch.on) return false;
  return std::holds_alternative<part::BodyFaces>(sketch.figure) || MayMoveSeat(*sketch.on, model);
}

}  // namespace mechc::worker
