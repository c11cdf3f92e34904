#include "core/pieces/feet.h"

#include <ranges>

#include <fmt/format.h>

namespace mechc::pieces {
namespace {

using frame::kSides;
using frame::Model;
using frame::Node;
using frame::Side;

// Nodes that are level within this stand on one floor, or against one wall.
constexpr double kLevelMm = 0.01;
// The rest of the frame clears the floor or the wall by at least this much.
constexpr double kUnderFrameMm = 2;

// The plane on one side of a frame, through its outermost nodes.
struct Wall {
  static Wall Of(const Model& model, Xyz way) {
    Wall wall{way, std::ranges::max(
                       Mapped(model.nodes, [&](const Node& node) { return node.place.Dot(way); }))};
    wall.supports = std::ranges::count_if(model.nodes, [&](const Node& node) {
      return node.support != frame::Support::kNone && wall.Touches(node);
    });
    return wall;
  }

  bool Touches(const Node& node) const { return node.place.Dot(way) > level - kLevelMm; }

  Xyz way;
  double level;
  std::ptrdiff_t supports = 0;
};

bool IsFree(std::span<const Port> sockets, Xyz way) {
  return std::ranges::all_of(
      sockets, [&](const Port& port) { return port.axes.z.Dot(way) < part::kParallelAngle; });
}

// A foot is best on the wall that has the most supports. Next it is best under a member that rises
// from it, and then on the side that its members point away from.
std::optional<Xyz> WayOfFoot(const Node& node, std::span<const Port> sockets,
                             std::span<const Wall> walls) {
  std::optional<Xyz> best;
  std::pair<std::ptrdiff_t, double> best_score{-1, 0};
  for (const Wall& wall : walls) {
    const bool is_down = wall.way.z < 0;
    const bool is_allowed = node.mount != nullptr
                                ? node.mount->way.Dot(wall.way) > 0
                                : is_down || node.support != frame::Support::kFloor;
    if (!is_allowed || !IsFree(sockets, wall.way)) continue;
    double away = 0;
    for (const Port& port : sockets) away = std::max(away, -port.axes.z.Dot(wall.way));
    const std::pair score{wall.Touches(node) ? wall.supports : 0,
                          is_down && away > part::kParallelAngle ? 2 : away};
    if (score > best_score) std::tie(best, best_score) = std::pair(wall.way, score);
  }
  return best;
}

// It is turned with the first socket, so that feet that are alike but for a turn stay so.
Port FootToward(Xyz way, const Node& node, std::span<const Port> sockets) {
  const Axes& first = sockets.front().axes;
  const Xyz across = first.z.IsParallelTo(way) ? first.x : first.z;
  double half = 0;
  for (const Port& port : sockets)
    half = std::max({half, port.face.Size().x / 2, port.face.Size().y / 2});
  return {.axes = frame::AxesAlong(node.place, way.Cross(across).Unit(), way),
          .face = {{-half, -half}, {half, half}},
          .has_flange = node.support != frame::Support::kFloor};
}

}  // namespace

void AddFeet(const Model& model, std::vector<std::vector<Port>>& ports, Rejection& rejection) {
  const std::vector<Wall> walls =
      Mapped(kSides, [&](const Side& side) { return Wall::Of(model, side.way); });
  for (size_t i = 0; i < model.nodes.size(); ++i) {
    const Node& node = model.nodes[i];
    if (node.support == frame::Support::kNone) continue;
    if (const std::optional<Xyz> way = WayOfFoot(node, ports[i], walls)) {
      ports[i].push_back(FootToward(*way, node, ports[i]));
    } else if (node.mount != nullptr) {
      rejection.Add(
          frame::Fault(fmt::format("nodes[{}].mount", i), Reason::kConflict,
                       fmt::format("is {}, but a member leaves {} toward that side",
                                   node.mount->name, frame::Culprit::OfNode(model, i).words)));
    }
  }
}

void LevelFeet(const Model& model, std::vector<std::vector<Port>>& ports) {
  for (const Side& side : kSides) {
    const Wall wall = Wall::Of(model, side.way);
    std::vector<Port*> feet;
    double setback = 0;
    bool is_on_wall = false;
    for (size_t i = 0; i < ports.size(); ++i) {
      Port& foot = ports[i].back();
      if (foot.socket || foot.axes.z.Dot(side.way) < 0.5) continue;
      feet.push_back(&foot);
      setback = std::max(setback, foot.setback);
      is_on_wall = is_on_wall || wall.Touches(model.nodes[i]);
    }
    // The feet are drawn in first, so that the reach is that of the rest of the frame.
    for (Port* foot : feet) foot->setback = -foot->Length();
    if (is_on_wall)
      setback = std::max(setback, std::ceil(ReachOfPorts(ports, side.way) - wall.level - kLevelMm) +
                                      kUnderFrameMm - feet.front()->Length());
    for (Port* foot : feet) foot->setback = setback;
  }
}

double ReachOfPorts(const std::vector<std::vector<Port>>& ports, Xyz way) {
  double reach = -kUnbounded;
  for (const Port& port : ports | std::views::join) {
    const Xyz own = frame::DirectionIn(port.axes, way);
    reach = std::max(reach, port.Back().origin.Dot(way) + std::max(0.0, port.Length() * own.z) +
                                ReachOf(port.Extent(), {own.x, own.y}));
  }
  return reach;
}

}  // namespace mechc::pieces
