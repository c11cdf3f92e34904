#include "worker/kernel/booleans.h"

#include <algorithm>

#include <BRepExtrema_DistShapeShape.hxx>
#include <BRepPrimAPI_MakeBox.hxx>

#include "worker/checks/probe.h"
#include "worker/io/notices.h"
#include "worker/kernel/box_tree.h"
#include "worker/kernel/drilling.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/tidy.h"

namespace mechc::worker {
namespace {

bool HasSolidsThatTouch(const Body& body) { return HasHalves(body) || IsImportedAssembly(body); }

// The halves of a split touch, so a boolean would leave a crack between two that it joins. Those
// that the tools reach are therefore given to it one by one, and the rest are left as they are.
Body UnitedWithHalves(const Body& body, const std::vector<Body>& tools) {
  const TopoDS_Shape added = Together(Mapped(tools, &Body::shape));
  std::vector<Body> joined;
  std::vector<Body> apart;
  for (const Body& half : body.Solids())
    (BRepExtrema_DistShapeShape(half.shape(), added).Value() < kSameMm ? joined : apart)
        .push_back(half);
  Append(tools, joined);
  apart.push_back(UnionOf(joined).Copy());
  return Body::Gathered(apart);
}

// A boolean cannot take solids that touch as one tool.
Body AsOneTool(const Body& tool) {
  return IsImportedAssembly(tool) ? UnionOf(tool.Solids()) : tool;
}

// Each solid of an assembly is cut or intersected by itself, and so stays apart from the others.
Body SolidBySolid(BOPAlgo_Operation operation, const Body& assembly,
                  const std::vector<Body>& tools) {
  const auto boxes = Mapped(tools, [](const Body& tool) { return LooseBounds(tool.shape()); });
  return Body::Gathered(Mapped(assembly.Solids(), [&](const Body& solid) {
    const Bnd_Box box = LooseBounds(solid.shape());
    std::vector<Body> near;
    for (size_t i = 0; i < tools.size(); ++i) {
      if (Overlap(box, boxes[i])) near.push_back(tools[i]);
    }
    if (near.empty()) return operation == BOPAlgo_CUT ? solid : Body();
    return Combined(operation, solid, near).body.Copy();
  }));
}

std::optional<size_t> FirstToMiss(const Body& assembly, const std::vector<Body>& tools) {
  const auto idle = std::ranges::find_if(tools, [&](const Body& tool) {
    return SolidBySolid(BOPAlgo_COMMON, assembly, {tool}).empty();
  });
  return idle == tools.end() ? std::nullopt : std::optional<size_t>(idle - tools.begin());
}

}  // namespace

Remainder Plus(const Body& body, const std::vector<Body>& others) {
  const std::vector<Body> tools = Mapped(others, AsOneTool);
  if (HasSolidsThatTouch(body) && std::ranges::none_of(others, HasHalves))
    return {UnitedWithHalves(body, tools)};
  return Combined(BOPAlgo_FUSE, body, tools);
}

Body United(const Body& body, const std::vector<Body>& others) { return Plus(body, others).body; }

Body Intersected(const Body& body, const Body& other) {
  if (IsImportedAssembly(body)) return SolidBySolid(BOPAlgo_COMMON, body, {AsOneTool(other)});
  return Combined(BOPAlgo_COMMON, body, {AsOneTool(other)}).body;
}

Remainder Less(const Body& body, const std::vector<Body>& tools) {
  const std::vector<Body> cutters = Mapped(tools, AsOneTool);
  if (IsImportedAssembly(body))
    return {SolidBySolid(BOPAlgo_CUT, body, cutters), FirstToMiss(body, cutters)};
  std::optional<Remainder> drilled =
      UnlessUnsound([&] { return DrilledDirectly(body, cutters); }).value_or(std::nullopt);
  if (drilled && AgreesAlongLines(BOPAlgo_CUT, body.shape(), Mapped(cutters, &Body::shape),
                                  drilled->body.shape(), /*thoroughness=*/1))
    return *std::move(drilled);
  return Combined(BOPAlgo_CUT, body, cutters, /*seeks_idle=*/true);
}

Body Trimmed(const Body& body, const std::vector<Body>& tools) {
  return Combined(BOPAlgo_CUT, body, tools).body;
}

// One boolean splits each body by all that it meets, so a crowd is united by halves.
Body UnionOf(std::span<const Body> bodies) {
  constexpr size_t kMostMet = 4;
  if (bodies.size() == 1) return bodies.front();
  const auto boxes = Mapped(bodies, [](const Body& body) { return LooseBounds(body.shape()); });
  const BoxTree tree(boxes);
  const auto is_alone = [&](const Bnd_Box& box) { return tree.Meeting(box).size() == 1; };
  if (std::ranges::all_of(boxes, is_alone) && std::ranges::none_of(bodies, HasSolidsThatTouch)) {
    const Body all = Body::Gathered({bodies.begin(), bodies.end()});
    const auto tidied = [&] {
      return Tidied(all, PartsOf(all.shape(), TopAbs_FACE)).value_or(all);
    };
    return UnlessUnsound(tidied).value_or(all);
  }
  const auto is_in_crowd = [&](const Bnd_Box& box) {
    std::vector<size_t> met = tree.Meeting(box);
    std::erase_if(met, [&](size_t other) { return !Overlap(box, boxes[other]); });
    return met.size() > kMostMet;
  };
  if (std::ranges::none_of(boxes, is_in_crowd))
    return United(bodies.front(), {bodies.begin() + 1, bodies.end()});
  const size_t half = bodies.size() / 2;
  return United(UnionOf(bodies.first(half)), {UnionOf(bodies.subspan(half))});
}

Body HalfSpace(const gp_Ax1& plane, const Body& within, const part::Step& maker) {
  const Bnd_Box box = LooseBounds(within.shape());
  const gp_XYZ middle = (box.CornerMin().XYZ() + box.CornerMax().XYZ()) / 2;
  const double reach = std::sqrt(box.SquareExtent());
  const double height = (middle - plane.Location().XYZ()).Dot(plane.Direction().XYZ());
  gp_Ax2 axes(middle - plane.Direction().XYZ() * height, plane.Direction());
  axes.Translate(gp_Vec(axes.XDirection().XYZ() + axes.YDirection().XYZ()) * -reach);
  return {BRepPrimAPI_MakeBox(axes, 2 * reach, 2 * reach, std::abs(height) + reach), maker};
}

}  // namespace mechc::worker
