#pragma once

#include <optional>
#include <vector>

#include "core/analysis/stresses.h"
#include "core/frame/model.h"

// The elastic response of a frame, by the stiffness method. docs/reference/frames.md says what the
// method takes for granted.
namespace mechc::frame {

inline constexpr std::string_view kAssumptions =
    "Joints and splices count as rigid, and are not checked for strength. Members are elastic "
    "Euler-Bernoulli beams, printed solid, that neither creep nor buckle by twisting or "
    "crumpling. Nothing has been printed or load-tested. These figures are no verdict of safety.";

struct NodeResponse {
  Xyz displacement, rotation, reaction{}, reaction_moment{};
};

struct BeamStress {
  double normal;  // This is the normal stress of the greatest size.
  double along;
  Point place;
  double shear_bound;
};

// A place along a beam is a distance from its start node.
struct BeamResponse {
  static constexpr size_t kStations = 17;

  std::array<Loads, 2> end_forces;
  double deflection, deflection_along, bow;
  std::optional<BeamStress> shell, straps;
  std::array<Xyz, kStations> displacements;  // They are evenly spaced, from start to end.
};

struct Response {
  std::vector<NodeResponse> nodes;
  std::vector<BeamResponse> beams;
  std::optional<double> buckling_factor;
};

// Rejects a mechanism, a load past buckling and a floor support that would lift.
std::optional<Response> Analyze(const Model& model, const Checkpoint& checkpoint,
                                std::vector<Violation>& warnings, Rejection& rejection);

}  // namespace mechc::frame
