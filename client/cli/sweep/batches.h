// Builds a sweep's designs as members, through the BatchBuildSections RPC.
#pragma once

#include <optional>
#include <vector>

#include "client/cli/connection.h"
#include "client/cli/sweep/goal.h"

namespace mechc::cli::sweep {

inline constexpr double kDefaultLengthMm = 1000;

class Batches {
 public:
  // The request gives what all designs share: the materials, the cuts, and a custom shape.
  Batches(const v1::BuildMemberRequest& request, v1::Section shared, const Goal& goal,
          Connection& connection);

  // Returns the most designs that one call may hold.
  size_t size() const { return size_; }

  // Returns a rejection, or a member with its stiffness, for each design. Throws Failure.
  v1::BatchBuildSectionsResponse Build(const std::vector<Design>& designs) const;

 private:
  Connection& connection_;
  bool needs_outlines_;
  bool needs_torsion_;
  std::optional<double> poisson_ratio_;
  v1::Section shared_;
  v1::MemberOptions member_;
  size_t size_;
};

}  // namespace mechc::cli::sweep
