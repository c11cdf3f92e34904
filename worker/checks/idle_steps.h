#pragma once

#include "worker/checks/warnings.h"
#include "worker/ops/patterns.h"

// Warnings of features, and of copies in patterns, without which the part would be the same.
namespace mechc::worker {

// The bodies that a pattern united, with the original first, and the instance that each is.
struct Copies {
  std::vector<Instance> instances;
  std::vector<Body> bodies;
};

// `bodies` and `patterns` are each feature's own. Of two features that do the same, it names the
// later.
void WarnOfIdleFeatures(const std::vector<part::Feature>& features, const std::vector<Body>& bodies,
                        const std::vector<std::vector<Copies>>& patterns, Warnings& warnings);

// For patterns of the whole part.
void WarnOfIdleCopies(const std::vector<Copies>& patterns, Warnings& warnings);

}  // namespace mechc::worker
