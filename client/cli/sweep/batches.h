#pragma once

#include <vector>

#include "client/cli/connection.h"
#include "client/cli/sweep/beam.h"

namespace mechc::cli::sweep {

inline constexpr double kDefaultLengthMm = 1000;

// Has the service build designs, as members.
class Batches {
 public:
  // The request gives what all designs share: the materials, the cuts, and a custom shape.
  Batches(const v1::BuildMemberRequest& request, v1::Section shared, bool needs_outlines,
          Connection& connection);

  // The most designs for one call.
  size_t size() const { return size_; }

  // One result for each design: a rejection, or a member with its stiffness. Throws Failure.
  v1::BatchBuildSectionsResponse Build(const std::vector<Design>& designs) const;

 private:
  Connection& connection_;
  bool needs_outlines_;
  v1::Section shared_;
  v1::MemberOptions member_;
  size_t size_;
};

}  // namespace mechc::cli::sweep
