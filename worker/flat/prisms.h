#pragma once

#include "worker/flat/recipe.h"
#include "worker/model.h"

// Reads a box, a cylinder, an extrude or a hole as a shape of the flat pass.
namespace mechc::worker::flat {

inline constexpr std::string_view kNotFlat =
    "is not a plain box, cylinder, extrude or hole, or a copy of one";
inline constexpr std::string_view kAnotherWay = "does not run the same way as the steps before it";

struct Setting {
  const Model& model;
  gp_Dir upright;  // All the shapes must run along this direction.
  // Guesses the centre of what these steps have made of the body, or of all of it if none is named.
  absl::FunctionRef<gp_XYZ(const std::vector<const part::Step*>&)> centre_of;
};

// Returns the directions along which the step may be a prism.
std::vector<gp_Dir> UprightsOf(const part::Step& step, const part::History& history);

bool AreParallel(const gp_Dir& one, const gp_Dir& other);

// The step is a Solid or a Hole. Throws Declined.
Shape ShapeOf(const part::Step& step, const Setting& setting);

}  // namespace mechc::worker::flat
