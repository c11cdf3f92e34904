#pragma once

#include <optional>
#include <vector>

#include "core/section/section.h"

// A plain profile is given by its dimensions, and has no straps: I, Channel, Angle, Tee, Tube, Pipe
// and Rod. It has none of the common parameters, so its own are numbered from 0. Each standard
// shape is one of these, with the dimensions of a table.
namespace mechc {

const std::vector<Profile>& PlainProfiles();

// Checks the sizes against each other and then the radii, and rejects the first that is at fault.
std::optional<Section> BuildPlain(const Specification& spec, Rejection& rejection,
                                  const Checkpoint& checkpoint);

}  // namespace mechc
