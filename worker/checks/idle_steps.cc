#include "worker/checks/idle_steps.h"

#include <algorithm>
#include <functional>
#include <map>

#include <fmt/format.h>

#include "worker/checks/regions.h"
#include "worker/io/notices.h"

namespace mechc::worker {
namespace {

using part::Operation;

// A pattern's idle copies are counted no further, since each may cost a boolean.
constexpr int kMostCounted = 10;

// A feature's effect on space. An add fills its body, a cut clears its body, and an intersect
// clears all that is outside its body. The last feature to fill or clear a point decides it.
struct Layer {
  Operation operation;
  IndexedBody* body;
  bool is_idle = false;

  bool Fills() const { return operation == Operation::kAdd; }

  // Narrows the region to the points that this fills or clears, or else to the other points.
  void Narrow(Region& region, bool to_affected) const {
    const bool is_inside = to_affected != (operation == Operation::kIntersect);
    (is_inside ? region.inside : region.outside).push_back(body);
  }
};

// Whether the part would be another without `layer`, which stands in for `layers[place]`. It would
// where no later layer undoes or repeats this one, and what lay there before was the opposite.
// Points in `repeated` are left out.
bool ChangesPart(const std::vector<Layer>& layers, size_t place, const Layer& layer,
                 std::vector<IndexedBody*> repeated = {}) {
  Region undecided{.outside = std::move(repeated)};
  layer.Narrow(undecided, true);
  std::vector<Region> changes;
  for (size_t i = layers.size(); i-- > 0;) {
    const Layer& other = layers[i];
    if (i == place || other.is_idle) continue;
    const bool are_both_bounded =
        layer.operation != Operation::kIntersect && other.operation != Operation::kIntersect;
    if (are_both_bounded && layer.body->bounds().IsOut(other.body->bounds())) continue;
    if (i < place && other.Fills() != layer.Fills())
      other.Narrow(changes.emplace_back(undecided), true);
    other.Narrow(undecided, false);
  }
  if (layer.Fills()) changes.push_back(std::move(undecided));  // Space starts empty.
  return HasVolume(std::move(changes));
}

// Warns of each pattern with copies that change nothing, given the copies before them.
void WarnOfCopies(const Copies& copies, Operation operation,
                  const std::function<bool(IndexedBody&, std::vector<IndexedBody*>)>& changes_part,
                  Warnings& warnings) {
  std::vector<IndexedBody> indexed(copies.bodies.begin(), copies.bodies.end());
  std::map<std::string, std::vector<const Body*>> idle;  // By the path of their pattern.
  for (size_t i = 0; i < indexed.size(); ++i) {
    const std::string& path = copies.instances[i].step->path;
    if (i == 0 || copies.instances[i].step != copies.instances[i - 1].step) Announce(path);
    if (idle.contains(path) && idle[path].size() == kMostCounted) continue;
    std::vector<IndexedBody*> earlier;
    for (size_t j = 0; j < i; ++j) {
      if (!indexed[j].bounds().IsOut(indexed[i].bounds())) earlier.push_back(&indexed[j]);
    }
    if (!changes_part(indexed[i], std::move(earlier))) idle[path].push_back(&copies.bodies[i]);
  }
  const std::string_view verb = operation == Operation::kAdd   ? "add"
                                : operation == Operation::kCut ? "cut"
                                                               : "keep";
  for (const auto& [path, bodies] : idle) {
    const std::string place = InWords(TightBounds(bodies.front()->shape()));
    Warn(path, Reason::kTouchesNothing,
         bodies.size() == 1
             ? fmt::format("has a copy that {}s nothing; it runs {}", verb, place)
             : fmt::format("has {}{} copies that {} nothing; the first runs {}", bodies.size(),
                           bodies.size() == kMostCounted ? " or more" : "", verb, place),
         warnings);
  }
}

}  // namespace

void WarnOfIdleFeatures(const std::vector<part::Feature>& features, const std::vector<Body>& bodies,
                        const std::vector<std::vector<Copies>>& patterns, Warnings& warnings) {
  std::vector<IndexedBody> indexed(bodies.begin(), bodies.end());
  std::vector<Layer> layers;
  layers.reserve(features.size());
  for (size_t i = 0; i < features.size(); ++i)
    layers.push_back({features[i].operation, &indexed[i]});
  // Each is judged without the later idle ones, so that all of them could be left out together.
  for (size_t i = layers.size(); layers.size() > 1 && i-- > 0;) {
    Announce(features[i].step.path);
    layers[i].is_idle = !ChangesPart(layers, i, layers[i]);
  }

  for (size_t i = 0; i < layers.size(); ++i) {
    const Layer& layer = layers[i];
    if (layer.is_idle) {
      Warn(features[i].step.path, Reason::kTouchesNothing,
           fmt::format(
               "{} nothing, since the other features give the same part without it; it runs {}",
               layer.Fills() ? "adds" : "removes", InWords(TightBounds(bodies[i].shape()))),
           warnings);
      continue;
    }
    // A copy in an intersect keeps just what the same copy in a cut would remove.
    const Operation operation = layer.Fills() ? Operation::kAdd : Operation::kCut;
    const auto changes_part = [&](IndexedBody& copy, std::vector<IndexedBody*> earlier) {
      return ChangesPart(layers, i, {operation, &copy}, std::move(earlier));
    };
    for (const Copies& copies : patterns[i])
      WarnOfCopies(copies, layer.operation, changes_part, warnings);
  }
}

void WarnOfIdleCopies(const std::vector<Copies>& patterns, Warnings& warnings) {
  const auto changes_part = [](IndexedBody& copy, std::vector<IndexedBody*> earlier) {
    return HasVolume({{{&copy}, std::move(earlier)}});
  };
  for (const Copies& copies : patterns)
    WarnOfCopies(copies, Operation::kAdd, changes_part, warnings);
}

}  // namespace mechc::worker
