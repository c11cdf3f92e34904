#include "worker/checks/idle_steps.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <map>

#include <fmt/format.h>

#include "worker/checks/regions.h"
#include "worker/io/notices.h"
#include "worker/kernel/extent.h"

namespace mechc::worker {
namespace {

using part::Boolean;

// A pattern's idle copies are counted no further, since each may cost a boolean.
constexpr int kMostCounted = 10;

// A layer, with what is needed to judge it.
struct IndexedLayer {
  Boolean boolean;
  IndexedBody* body;
  bool is_idle = false;

  bool Fills() const { return boolean == Boolean::kAdd; }

  // Narrows the region to the points that this fills or clears, or else to the other points.
  void Narrow(Region& region, bool to_affected) const {
    const bool is_inside = to_affected != (boolean == Boolean::kIntersect);
    (is_inside ? region.inside : region.outside).push_back(body);
  }
};

// Returns whether the part would differ without `layer`, which stands in for `layers[place]`. It
// would where no later layer undoes or repeats this one, and what lay there before was the
// opposite. Points in `repeated` are left out.
bool ChangesPart(const std::vector<IndexedLayer>& layers, size_t place, const IndexedLayer& layer,
                 std::vector<IndexedBody*> repeated = {}) {
  Region undecided{.outside = std::move(repeated)};
  layer.Narrow(undecided, true);
  std::vector<Region> changes;
  for (size_t i = layers.size(); i-- > 0;) {
    const IndexedLayer& other = layers[i];
    if (i == place || other.is_idle) continue;
    const bool are_both_bounded =
        layer.boolean != Boolean::kIntersect && other.boolean != Boolean::kIntersect;
    if (are_both_bounded && layer.body->bounds().IsOut(other.body->bounds())) continue;
    if (i < place && other.Fills() != layer.Fills())
      other.Narrow(changes.emplace_back(undecided), true);
    other.Narrow(undecided, false);
  }
  if (layer.Fills()) changes.push_back(std::move(undecided));  // Space starts empty.
  return HasVolume(std::move(changes));
}

// Warns of each pattern with copies that change nothing, given the copies before them.
void WarnOfCopies(const Copies& copies, Boolean boolean,
                  const std::function<bool(IndexedBody&, std::vector<IndexedBody*>)>& changes_part,
                  Warnings& warnings) {
  std::vector<IndexedBody> indexed(copies.bodies.begin(), copies.bodies.end());
  std::map<std::string, std::vector<const Body*>> idle;  // The key is the path of their pattern.
  for (size_t i = 0; i < indexed.size(); ++i) {
    const std::string& path = copies.authors[i]->path;
    if (i == 0 || copies.authors[i] != copies.authors[i - 1]) Announce(path);
    if (idle.contains(path) && idle[path].size() == kMostCounted) continue;
    std::vector<IndexedBody*> earlier;
    for (size_t j = 0; j < i; ++j) {
      if (!indexed[j].bounds().IsOut(indexed[i].bounds())) earlier.push_back(&indexed[j]);
    }
    if (!changes_part(indexed[i], std::move(earlier))) idle[path].push_back(&copies.bodies[i]);
  }
  const std::string_view verb = boolean == Boolean::kAdd   ? "add"
                                : boolean == Boolean::kCut ? "cut"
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

void WarnOfIdleTask(const part::Task& task, bool adds, const Bnd_Box& bounds, std::string_view noun,
                    Warnings& warnings) {
  Warn(task.author().path, Reason::kTouchesNothing,
       fmt::format("{}{} nothing, since the other {} give the same part without it; it runs {}",
                   task.has_original ? "" : "repeats " + task.source->path + ", but that ",
                   adds ? "adds" : "removes", noun, InWords(bounds)),
       warnings);
}

void WarnOfIdleLayers(const Layers& given, std::string_view noun, Warnings& warnings) {
  if (given.size() == 1 && given.front().copies.empty()) return;
  std::deque<IndexedBody> indexed;
  std::vector<IndexedLayer> layers;
  for (const Layer& layer : given)
    layers.push_back({layer.boolean, &indexed.emplace_back(layer.body)});
  // Each is judged without the later idle ones, so that all of them could be left out together.
  for (size_t i = layers.size(); layers.size() > 1 && i-- > 0;) {
    const part::Task* task = given[i].task;
    if (task == nullptr || task->is_copied_later) continue;
    Announce(task->author().path);
    layers[i].is_idle = !ChangesPart(layers, i, layers[i]);
  }

  for (size_t i = 0; i < layers.size(); ++i) {
    const IndexedLayer& layer = layers[i];
    if (layer.is_idle) {
      WarnOfIdleTask(*given[i].task, layer.Fills(), TightBounds(given[i].body.shape()), noun,
                     warnings);
      continue;
    }
    // A copy in an intersect keeps just what the same copy in a cut would remove.
    const Boolean boolean = layer.Fills() ? Boolean::kAdd : Boolean::kCut;
    const auto changes_part = [&](IndexedBody& copy, std::vector<IndexedBody*> earlier) {
      return ChangesPart(layers, i, {boolean, &copy}, std::move(earlier));
    };
    for (const Copies& copies : given[i].copies)
      WarnOfCopies(copies, layer.boolean, changes_part, warnings);
  }
}

void WarnOfIdlePieces(const Body& tool, const Body& body, const part::Step& step,
                      Warnings& warnings) {
  if (tool.shape().NbChildren() < 2) return;
  IndexedBody target(body);
  const std::vector<Body> pieces = tool.Solids();
  const auto idle = std::ranges::count_if(pieces, [&](const Body& piece) {
    IndexedBody indexed(piece);
    return !HasVolume({{.inside = {&indexed, &target}}});
  });
  if (idle == 0) return;
  Warn(step.path, Reason::kTouchesNothing,
       fmt::format("cuts nothing with {} of its {} pieces; it runs {}, and the body {}", idle,
                   pieces.size(), InWords(TightBounds(tool.shape())),
                   InWords(TightBounds(body.shape()))),
       warnings);
}

void WarnOfIdleCopies(const std::vector<Copies>& patterns, Warnings& warnings) {
  const auto changes_part = [](IndexedBody& copy, std::vector<IndexedBody*> earlier) {
    return HasVolume({{{&copy}, std::move(earlier)}});
  };
  for (const Copies& copies : patterns) WarnOfCopies(copies, Boolean::kAdd, changes_part, warnings);
}

}  // namespace mechc::worker
