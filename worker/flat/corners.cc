#include "worker/flat/corners.h"

#include "core/geometry/arcs.h"
#include "core/history/ids.h"
#include "worker/flat/declined.h"
#include "worker/flat/prisms.h"
#include "worker/kernel/transforms.h"

namespace mechc::worker::flat {
namespace {

// The kernel's path has rules of its own for corners that are nearly straight or nearly closed.
constexpr double kLeastTurn = 0.2;

constexpr std::string_view kOtherBlend =
    "is a blend, which is flat only on the upright edges of a plain prism, straight after that "
    "step";

const Prism& OnlyPrismOf(const Recipe& body) {
  const auto* prism = body.size() == 1 ? std::get_if<Prism>(&body.front()->shape->form) : nullptr;
  if (prism == nullptr || body.front()->places.size() > 1) throw Declined(kOtherBlend);
  return *prism;
}

}  // namespace

Shape CornersOf(const part::Blend& blend, const Recipe& body, const gp_Dir& upright) {
  if (blend.second || blend.edges.rule != part::EdgeQuery::kParallel ||
      !AreParallel(ToXyz(blend.edges.vector), upright)) {
    throw Declined(kOtherBlend);
  }
  const Figure& outline = OnlyPrismOf(body).figure;
  const auto id_of = [&](size_t edge) {
    return part::FaceId(*body.front()->task->source, outline.roles[outline.sides[edge]]);
  };
  Figure corners{.edges = {}, .sides = {}, .roles = {"side"}};
  std::vector<double> spare = Mapped(outline.edges, &Edge::PathLength);
  for (size_t i = 0; i < outline.edges.size(); ++i) {
    const size_t next = (i + 1) % outline.edges.size();
    const Edge& in = outline.edges[i];
    const Edge& out = outline.edges[next];
    const double turn = AngleFrom(in.to - in.from, out.to - out.from);
    if (in.IsArc() || Length(in.to - out.from) > kWeldMm || turn < kLeastTurn ||
        turn > std::numbers::pi - kLeastTurn) {
      throw Declined(kOtherBlend);
    }
    const double setback = blend.size.value * (blend.is_chamfer ? 1 : std::tan(turn / 2));
    spare[i] -= setback;
    spare[next] -= setback;
    const Point start = in.to - Unit(in.to - in.from) * setback;
    const Point end = in.to + Unit(out.to - out.from) * setback;
    corners.edges.insert(
        corners.edges.end(),
        {{start, in.to}, {in.to, end}, ArcThrough(end, start, blend.is_chamfer ? 0 : -turn)});
    corners.sides.insert(corners.sides.end(), {0, 0, corners.roles.size()});
    corners.roles.push_back("edge-" + part::TagOf(part::EdgeId(id_of(i), id_of(next))));
  }
  if (std::ranges::min(spare) < part::kLeastSizeMm) throw Declined("uses up a face");
  return {Prism{std::move(corners), -kEndless, kEndless, "", ""}, body.front()->shape->place};
}

}  // namespace mechc::worker::flat
