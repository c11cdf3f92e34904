#include "core/frame/response.h"

#include <ranges>

#include <fmt/format.h>

#include "core/frame/faults.h"
#include "core/frame/stiffness/along_beam.h"
#include "core/frame/stiffness/stability.h"

namespace mechc::frame {
namespace {

using Eigen::Index;
using Eigen::VectorXd;

// What is left out of balance may cause this share of the motion, measured by energy.
constexpr double kMostErrorShare = 1e-5;
// A floor may seem to pull by this share of the greatest reaction, through rounding.
constexpr double kMostPullShare = 1e-7;
// Small-deflection theory is off by about 1% at this slope.
constexpr double kMostSlope = 0.15;

// Returns how the frame moves as it buckles, by the place that moves most.
Violation Buckled(const Model& model, const Structure& structure, const Buckling& buckling) {
  const VectorXd motion = buckling.motion();
  size_t beam = 0;
  size_t station = 0;
  Xyz furthest;
  constexpr size_t kLast = BeamResponse::kStations - 1;
  for (size_t i = 0; i < model.beams.size(); ++i) {
    const auto station_at = structure.elements()[i].Stations(structure.PartOf(motion, i));
    for (size_t j = 0; j <= kLast; ++j) {
      // A node is named unless a member moves clearly more.
      const double favour = j % kLast == 0 ? 1.2 : 1;
      const Xyz moved = station_at(static_cast<double>(j) / kLast).displacement * favour;
      if (moved.Length() > furthest.Length())
        std::tie(beam, station, furthest) = std::tuple(i, j, moved);
    }
  }
  const auto [start, end] = model.beams[beam].nodes;
  const bool is_at_node = station % kLast == 0;
  const Culprit culprit = is_at_node ? Culprit::OfNode(model, station == 0 ? start : end)
                                     : Culprit::OfBeam(model, beam);
  const std::string how =
      is_at_node ? "sways"
                 : fmt::format("between {} and {} bows", Culprit::OfNode(model, start).words,
                               Culprit::OfNode(model, end).words);
  Violation violation = culprit.Fault(
      Reason::kBuckles,
      fmt::format("{} along {} as the frame buckles: its buckling factor is {:.4g}{}; lighten the "
                  "loads, brace it that way, or use a stiffer section",
                  how, WayInWords(furthest), buckling.factor,
                  buckling.factor > 1 ? ", but it gives way sooner once its sway is counted" : ""));
  violation.value = buckling.factor;
  if (buckling.factor <= 1) violation.limit = {Bound::kMin, 1};
  return violation;
}

// Returns the response, and leaves the forces that are out of balance at the nodes. Those at a
// support are its reaction.
Response ResponseTo(const Equilibrium& state, const Model& model, const Structure& structure,
                    const Checkpoint& checkpoint, VectorXd& unbalanced) {
  Response response;
  const VectorXd motion = structure.MotionFrom(state.reduced);
  unbalanced = -structure.loads();
  response.beams.reserve(model.beams.size());
  for (size_t i = 0; i < model.beams.size(); ++i) {
    checkpoint();
    const Element& element = structure.elements()[i];
    const Element::Unknowns own = structure.PartOf(motion, i);
    Element::Unknowns forces = element.ElasticForces(own);
    if (model.is_second_order)
      forces += element.GeometricForces(own, state.tensions[static_cast<Index>(i)]);
    structure.AddPart(forces, i, unbalanced);
    const Beam& beam = model.beams[i];
    response.beams.push_back(
        ResponseOf(beam, model.SectionOf(beam), element, own, forces - element.SpreadLoad()));
  }
  for (Index first = 0; const Node& node : model.nodes) {
    NodeResponse& at = response.nodes.emplace_back(ToXyz(motion.segment<3>(first)),
                                                   ToXyz(motion.segment<3>(first + 3)));
    if (node.support != Support::kNone) at.reaction = ToXyz(unbalanced.segment<3>(first));
    if (node.support == Support::kFixed)
      at.reaction_moment = ToXyz(unbalanced.segment<3>(first + 3));
    first += kNodeUnknowns;
  }
  return response;
}

void CheckFloor(const Model& model, const Response& response, Rejection& rejection) {
  double greatest = 0;
  for (const NodeResponse& node : response.nodes)
    greatest = std::max(greatest, node.reaction.Length());
  for (size_t i = 0; i < model.nodes.size(); ++i) {
    const double push = response.nodes[i].reaction.z;
    if (model.nodes[i].support != Support::kFloor || push >= -kMostPullShare * greatest) continue;
    Violation violation = Culprit::OfNode(model, i).Fault(
        Reason::kSupportLifts,
        fmt::format(
            "would lift off the floor, along +z: it takes {:.4g} N to hold it down; pin it, weigh "
            "it down or widen the base, or leave its support out if the frame stands on the others",
            -push));
    violation.value = push;
    violation.limit = {Bound::kMin, 0};
    violation.unit = "N";
    rejection.Add(std::move(violation));
  }
}

void WarnOfSteepSlope(const Model& model, const Response& response,
                      std::vector<Violation>& warnings) {
  const auto slope_of = [&](size_t i) {
    const auto& moved = response.beams[i].displacements;
    double most = 0;
    for (size_t j = 1; j < moved.size(); ++j)
      most = std::max(most, (moved.at(j) - moved.at(j - 1)).Length());
    return most * static_cast<double>(moved.size() - 1) / model.beams[i].length;
  };
  const size_t steepest =
      std::ranges::max(std::views::iota(size_t{0}, model.beams.size()), {}, slope_of);
  if (slope_of(steepest) <= kMostSlope) return;
  warnings.push_back(Culprit::OfBeam(model, steepest)
                         .Fault(Reason::kLargeDeflection,
                                fmt::format("deflects to a slope of {:.3g}. Beam theory holds to "
                                            "about {}, so the figures are only rough",
                                            slope_of(steepest), kMostSlope)));
}

}  // namespace

std::optional<Response> Analyze(const Model& model, const Checkpoint& checkpoint,
                                std::vector<Violation>& warnings, Rejection& rejection) try {
  const Supports supports(model, rejection);
  if (!rejection.empty()) return std::nullopt;
  const Structure structure(model, supports, rejection);
  if (!rejection.empty()) return std::nullopt;

  std::optional<Equilibrium> state{{structure.Reduced(structure.loads()), {}}};
  state->tensions = structure.MeanTensions(structure.MotionFrom(state->reduced));
  const std::optional<Buckling> buckling = BucklingOf(structure, state->tensions, checkpoint);
  if (buckling && buckling->factor <= 1) {
    state.reset();
  } else if (model.is_second_order) {
    state = SecondOrder(structure, *std::move(state), checkpoint);
  }
  if (!state) {
    rejection.Add(buckling ? Buckled(model, structure, *buckling) : TooIllConditioned());
    return std::nullopt;
  }

  VectorXd unbalanced;
  Response response = ResponseTo(*state, model, structure, checkpoint, unbalanced);
  if (!(structure.Reduced(unbalanced).norm() <= kMostErrorShare * state->reduced.norm()))
    throw NotConverged();
  if (buckling) response.buckling_factor = buckling->factor;
  CheckFloor(model, response, rejection);
  WarnOfSteepSlope(model, response, warnings);
  return rejection.empty() ? std::optional(std::move(response)) : std::nullopt;
} catch (const NotConverged&) {
  rejection.Add(TooIllConditioned());
  return std::nullopt;
}

}  // namespace mechc::frame
