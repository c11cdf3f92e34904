#include "core/pieces/clashes.h"

#include <map>
#include <numeric>
#include <ranges>

#include <fmt/format.h>
#include <unsupported/Eigen/BVH>

#include "core/pieces/keyed.h"

namespace mechc::pieces {
namespace {

using frame::Culprit;
using frame::Model;

// A box in axes of its own.
struct Cuboid {
  Axes axes;  // These are at its centre.
  Xyz half;

  static Cuboid Of(const Box& face, const Axes& axes, double from, double to) {
    return {frame::MovedTo(axes, {face.Centre().x, face.Centre().y, (from + to) / 2}),
            {face.Size().x / 2, face.Size().y / 2, (to - from) / 2}};
  }

  static Cuboid Round(std::span<const Xyz> points, const Axes& axes) {
    const auto [corner, size, unused] = Standing(points, axes, {});
    return {frame::MovedTo(corner, size * 0.5), size * 0.5};
  }

  // Returns how far it reaches from the world's origin along a unit vector.
  double Reach(Xyz way) const {
    const Xyz own = frame::DirectionIn(axes, way);
    return axes.origin.Dot(way) + half.x * std::abs(own.x) + half.y * std::abs(own.y) +
           half.z * std::abs(own.z);
  }

  // Two boxes are apart if they are so along an edge of either, or square to an edge of each.
  bool Overlaps(const Cuboid& other) const {
    const auto are_apart = [&](Xyz way) {
      return Reach(way) + other.Reach(way * -1) < kNothingMm ||
             other.Reach(way) + Reach(way * -1) < kNothingMm;
    };
    for (const Xyz own : {axes.x, axes.y, axes.z}) {
      if (are_apart(own)) return false;
      for (const Xyz its : {other.axes.x, other.axes.y, other.axes.z}) {
        if (are_apart(its) || (!own.IsParallelTo(its) && are_apart(own.Cross(its).Unit())))
          return false;
      }
    }
    return true;
  }
};

// A member with its sockets, or the hub of a joint with its foot.
struct Body {
  std::optional<size_t> beam;
  std::array<size_t, 2> nodes;  // A hub has its own node twice.
  std::vector<Cuboid> solid{};
  std::vector<Cuboid> way_in{};  // These are a member's boxes, swept as it is lifted out.
  Eigen::AlignedBox3d bounds{};
};

double ReachOfBoxes(const std::vector<Cuboid>& boxes, Xyz way) {
  return std::ranges::max(Mapped(boxes, [&](const Cuboid& box) { return box.Reach(way); }));
}

bool AnyOverlap(const std::vector<Cuboid>& these, const std::vector<Cuboid>& those) {
  return std::ranges::any_of(these, [&](const Cuboid& one) {
    return std::ranges::any_of(those, [&](const Cuboid& other) { return one.Overlaps(other); });
  });
}

Body BodyOfBeam(const Model& model, const SocketLayout& layout, size_t index) {
  const frame::Beam& beam = model.beams[index];
  const Port& start = layout.PortOf(model, index, 0);
  const Port& end = layout.PortOf(model, index, 1);
  const Point bell{kBellWallMm, kBellWallMm};
  const Box shaft{start.socket->cavity().min - bell, start.socket->cavity().max + bell};
  Body body{index, beam.nodes};
  const auto add = [&](Box face, const Axes& axes, double from, double to) {
    body.solid.push_back(Cuboid::Of(face, axes, from, to));
    face.max.y += start.socket->Travel();
    body.way_in.push_back(Cuboid::Of(face, axes, from, to));
  };
  add(shaft, start.axes, start.setback + start.Length(), beam.length - end.setback - end.Length());
  for (const Port* port : {&start, &end}) add(port->face, port->Back(), 0, port->Length());
  return body;
}

Body BodyOfHub(const std::vector<Port>& ports, size_t node) {
  std::vector<Xyz> backs;
  for (const Port& port : ports)
    std::ranges::copy(CornersOf(port.face, port.Back()), std::back_inserter(backs));
  const auto volume_of = [](const Cuboid& box) { return box.half.x * box.half.y * box.half.z; };
  Body body{std::nullopt, {node, node}};
  body.solid.push_back(std::ranges::min(
      Mapped(ports, [&](const Port& port) { return Cuboid::Round(backs, port.axes); }), {},
      volume_of));
  if (const Port& foot = ports.back(); !foot.socket)
    body.solid.push_back(Cuboid::Of(foot.Extent(), foot.Back(), 0, foot.Length()));
  return body;
}

std::vector<Body> BodiesOf(const Model& model, const SocketLayout& layout) {
  std::vector<Body> bodies;
  bodies.reserve(model.nodes.size() + model.beams.size());
  for (size_t i = 0; i < model.nodes.size(); ++i) bodies.push_back(BodyOfHub(layout.ports[i], i));
  for (size_t i = 0; i < model.beams.size(); ++i) bodies.push_back(BodyOfBeam(model, layout, i));
  for (Body& body : bodies) {
    const std::vector<Cuboid>& boxes = body.beam ? body.way_in : body.solid;
    for (int axis = 0; const Xyz way : {frame::kWorld.x, frame::kWorld.y, frame::kWorld.z}) {
      body.bounds.min()[axis] = -ReachOfBoxes(boxes, way * -1);
      body.bounds.max()[axis++] = ReachOfBoxes(boxes, way);
    }
  }
  return bodies;
}

// Returns the points of two segments that are nearest to each other. A segment may be a point.
std::pair<Xyz, Xyz> NearestPoints(Xyz a, Xyz a_end, Xyz b, Xyz b_end) {
  const Xyz u = a_end - a;
  const Xyz v = b_end - b;
  const auto nearest_on = [](Xyz start, Xyz span, Xyz point) {
    return span.Length() == 0
               ? start
               : start + span * std::clamp((point - start).Dot(span) / span.Dot(span), 0.0, 1.0);
  };
  const Xyz normal = u.Cross(v);
  const double share =
      normal.Length() > kNothingMm ? (b - a).Cross(v).Dot(normal) / normal.Dot(normal) : 0.5;
  const Xyz on_b = nearest_on(b, v, a + u * std::clamp(share, 0.0, 1.0));
  return {nearest_on(a, u, on_b), on_b};
}

// The limit is the distance at which they are apart, if one is moved straight away from the other.
Violation TooNear(const Model& model, const Body& one, const Body& other, bool is_way_blocked) {
  const auto place = [&](const Body& body, size_t end) {
    return model.nodes[body.nodes.at(end)].place;
  };
  const auto [here, there] =
      NearestPoints(place(one, 0), place(one, 1), place(other, 0), place(other, 1));
  const double distance = (there - here).Length();
  Xyz way = there - here;
  if (distance < kNothingMm) way = one.solid.front().axes.z.Cross(other.solid.front().axes.z);
  way = way.Length() < kNothingMm ? one.solid.front().axes.x : way.Unit();
  const std::vector<Cuboid>& boxes = is_way_blocked ? one.way_in : one.solid;
  const auto overlaps_at = [&](int apart) {
    std::vector<Cuboid> moved = other.solid;
    for (Cuboid& box : moved) box.axes.origin = box.axes.origin + way * (apart - distance);
    return AnyOverlap(boxes, moved);
  };
  const double surely_apart =
      distance + ReachOfBoxes(boxes, way) + ReachOfBoxes(other.solid, way * -1);
  const auto tried =
      std::views::iota(static_cast<int>(distance) + 1, static_cast<int>(surely_apart) + 2);
  const double least = *std::ranges::partition_point(tried, overlaps_at);
  const auto culprit_of = [&](const Body& body) {
    return body.beam ? Culprit::OfBeam(model, *body.beam) : Culprit::OfNode(model, body.nodes[0]);
  };
  const Culprit culprit = culprit_of(one);
  return culprit.Past(
      fmt::format("the distance from {} to {} near {}", culprit.words, culprit_of(other).words,
                  frame::InWords(here)),
      distance, "mm", Reason::kMembersCross, {Bound::kMin, least},
      is_way_blocked ? "so that the member can be laid into its sockets"
                     : "so that they do not overlap; move them apart, or join them at one node");
}

// Finds the bodies whose bounds meet.
class BodyTree {
 public:
  explicit BodyTree(const std::vector<Body>& bodies) : bounds_(Mapped(bodies, &Body::bounds)) {
    std::vector<int> places(bodies.size());
    std::iota(places.begin(), places.end(), 0);
    tree_.init(places.begin(), places.end(), bounds_.begin(), bounds_.end());
  }

  std::vector<int> EarlierNear(int body) const {
    Query query{bounds_, body};
    Eigen::BVIntersect(tree_, query);
    std::ranges::sort(query.found);
    return std::move(query.found);
  }

 private:
  struct Query {
    bool intersectVolume(const Eigen::AlignedBox3d& box) const {
      return box.intersects(bounds[body]);
    }

    // Returns false, so that the search goes on.
    bool intersectObject(int other) {
      if (other < body && intersectVolume(bounds[other])) found.push_back(other);
      return false;
    }

    const std::vector<Eigen::AlignedBox3d>& bounds;
    int body;
    std::vector<int> found{};
  };

  std::vector<Eigen::AlignedBox3d> bounds_;
  Eigen::KdBVH<double, 3, int> tree_;
};

// Members that share a node lie in prisms on its hub, and so cannot meet each other or that hub.
// Nor can the hubs at the two ends of one member.
bool AreJoined(const Model& model, const Body& a, const Body& b) {
  if (a.beam || b.beam) return std::ranges::find_first_of(a.nodes, b.nodes) != a.nodes.end();
  const std::vector<size_t>& beams = model.nodes[a.nodes[0]].beams;
  return std::ranges::find_first_of(beams, model.nodes[b.nodes[0]].beams) != beams.end();
}

}  // namespace

std::vector<Clash> ClashesIn(const Model& model, const SocketLayout& layout,
                             const Checkpoint& checkpoint) {
  const std::vector<Body> bodies = BodiesOf(model, layout);
  std::vector<Clash> overlaps;
  std::map<size_t, Clash> blocked;
  const auto judge = [&](const Body& one, const Body& other) {
    if (one.beam && !blocked.contains(*one.beam) && AnyOverlap(one.way_in, other.solid))
      blocked.emplace(*one.beam, Clash{TooNear(model, one, other, true), one.beam});
  };
  const BodyTree tree(bodies);
  for (int i = 0; i < std::ssize(bodies) && overlaps.size() < Rejection::kCapacity; ++i) {
    checkpoint();
    for (const int j : tree.EarlierNear(i)) {
      if (AreJoined(model, bodies[i], bodies[j])) continue;
      if (AnyOverlap(bodies[i].solid, bodies[j].solid)) {
        overlaps.push_back({TooNear(model, bodies[i], bodies[j], false), std::nullopt});
      } else {
        judge(bodies[i], bodies[j]);
        judge(bodies[j], bodies[i]);
      }
    }
  }
  if (!overlaps.empty()) return overlaps;
  return Mapped(blocked, [](const auto& entry) { return entry.second; });
}

}  // namespace mechc::pieces
