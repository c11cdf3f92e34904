#include "worker/replay.h"

#include <algorithm>

#include <BRepAdaptor_Curve.hxx>
#include <BRep_Tool.hxx>
#include <fmt/format.h>

#include "worker/checks/idle_steps.h"
#include "worker/io/notices.h"
#include "worker/kernel/booleans.h"
#include "worker/ops/blend.h"
#include "worker/ops/hole.h"
#include "worker/ops/patterns.h"
#include "worker/ops/shell.h"
#include "worker/ops/solids.h"

namespace mechc::worker {
namespace {

using namespace part;

Body Repeated(const Body& body, const Step& step, const Repeat& repeat,
              std::vector<Hollow>& hollows, std::vector<Copies>& patterns) {
  const std::vector<Instance> instances = Instances(step, repeat.patterns);
  const std::vector<Hollow> originals = hollows;
  std::vector copies{body};
  for (const auto& [move, pattern] : std::span(instances).subspan(1)) {
    copies.push_back(body.Copy(move));
    const TopLoc_Location there(move);
    for (Hollow hollow : originals) {
      for (TopoDS_Shape& tool : hollow.tools) tool.Move(there);
      hollow.stock.Move(there);
      hollows.push_back(std::move(hollow));
    }
  }
  if (copies.size() == 1) return body;
  Body united = UnionOf(copies);
  if (united.rough_volume() < body.rough_volume() * (1 + 1e-9)) {
    throw Refusal(step.path, Reason::kTouchesNothing,
                  "puts every copy on the original, so it adds nothing");
  }
  patterns.push_back({instances, std::move(copies)});
  return united;
}

// Adds the holes that it drills to `hollows`, and the copies that it makes of the body to
// `patterns`.
void Modify(Body& body, const std::vector<Modifier>& modifiers, std::vector<Hollow>& hollows,
            std::vector<Copies>& patterns) {
  Drill drill(body, hollows);
  std::vector<Unblended> unblended;
  for (const auto& [step, action] : modifiers) {
    if (const auto* hole = std::get_if<Hole>(&action)) {
      drill.Add(step, *hole);
    } else {
      drill.Finish();
      Announce(step.path);
    }
    if (const auto* blend = std::get_if<Blend>(&action)) {
      unblended.push_back({body, blend->size.value});
      body = Blended(body, step, *blend);
      continue;
    }
    if (const auto* shell = std::get_if<Shell>(&action))
      body = Shelled(body, unblended, step, *shell);
    if (const auto* repeat = std::get_if<Repeat>(&action))
      body = Repeated(body, step, *repeat, hollows, patterns);
    unblended.clear();
  }
  drill.Finish();
}

// With the features at the start of `features` that one boolean can take, and says how many.
size_t Combine(Body& whole, std::span<const Feature> features, std::span<const Body> bodies) {
  const Operation operation = features.front().operation;
  std::vector<Body> run;
  std::vector<Bnd_Box> boxes;
  while (run.size() < features.size() && features[run.size()].operation == operation) {
    // One that meets an earlier one may find its work done, and that has to show.
    const Bnd_Box box = TightBounds(bodies[run.size()].shape());
    const auto meets = [&](const Bnd_Box& other) { return !box.IsOut(other); };
    if (!run.empty() && (operation == Operation::kIntersect || std::ranges::any_of(boxes, meets)))
      break;
    boxes.push_back(box);
    run.push_back(bodies[run.size()]);
  }

  const std::string& last = features[run.size() - 1].step.path;
  Announce(last);
  auto [combined, idle] =
      operation == Operation::kCut
          ? Less(whole, run)
          : Remainder{
                operation == Operation::kAdd ? United(whole, run) : Intersected(whole, run.front()),
                {}};
  const auto places = [&](const Body& tool) {
    return "; it runs " + InWords(TightBounds(tool.shape())) + ", and the features before it " +
           InWords(TightBounds(whole.shape()));
  };
  if (idle) {
    throw Refusal(features[*idle].step.path, Reason::kTouchesNothing,
                  "cuts nothing" + places(run[*idle]));
  }
  if (combined.empty())
    throw Refusal(last, Reason::kEmptySolid, "leaves nothing" + places(run.back()));
  whole = std::move(combined);
  return run.size();
}

// The kernel allows an edge with material on two sides that meet only there. No printer does.
void RefusePinches(const Body& body) {
  for (const TopoDS_Shape& solid : PartsOf(body.shape(), TopAbs_SOLID)) {
    Ancestors uses;
    TopExp::MapShapesAndAncestors(solid, TopAbs_EDGE, TopAbs_FACE, uses);
    for (int i = 1; i <= uses.Extent(); ++i) {
      const TopoDS_Edge& edge = TopoDS::Edge(uses.FindKey(i));
      if (uses(i).Size() <= 2 || BRep_Tool::Degenerated(edge)) continue;
      const auto makers = MakersOf({uses(i).cbegin(), uses(i).cend()}, body);
      const BRepAdaptor_Curve curve(edge);
      throw Refusal(
          makers.back()->path, Reason::kInvalidSolid,
          fmt::format("leaves material of no thickness along an edge through {}{}; move it, or "
                      "change a size or a depth a little",
                      InWords(curve.Value((curve.FirstParameter() + curve.LastParameter()) / 2)),
                      makers.size() > 1 ? ", where it touches " + makers.front()->path : ""));
    }
  }
}

}  // namespace

Body Build(const Plan& plan, Warnings& warnings) {
  std::vector<Body> bodies;
  std::vector<std::vector<Hollow>> hollows;
  std::vector<std::vector<Copies>> patterns;
  for (const Feature& feature : plan.features) {
    Announce(feature.step.path);
    bodies.push_back(BuildFeature(feature, plan.sketches));
    Modify(bodies.back(), feature.modifiers, hollows.emplace_back(), patterns.emplace_back());
  }
  Body whole = bodies.at(0);
  for (size_t done = 1; done < bodies.size();) {
    done += Combine(whole, std::span(plan.features).subspan(done), std::span(bodies).subspan(done));
  }
  std::vector<Hollow> of_whole;
  std::vector<Copies> patterns_of_whole;
  Modify(whole, plan.modifiers, of_whole, patterns_of_whole);
  RefusePinches(whole);
  WarnOfFilledHoles(plan, bodies, hollows, whole, warnings);
  WarnOfIdleFeatures(plan.features, bodies, patterns, warnings);
  WarnOfIdleCopies(patterns_of_whole, warnings);
  WarnOfPieces(whole, warnings);
  return whole;
}

}  // namespace mechc::worker
