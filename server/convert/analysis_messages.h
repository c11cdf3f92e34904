// Converts the options and the results of an analysis between protobuf and the core's types.
#pragma once

#include "core/analysis/analysis.h"
#include "mechc/v1/geometry_service.pb.h"

namespace mechc::server {

Loads FromProto(const v1::Loads& message);

// Reads the fields that the requests for a section, a member and a batch share.
AnalysisOptions AnalysisOptionsIn(const auto& request) {
  AnalysisOptions options{.analyze = request.analyze()};
  if (request.has_loads()) options.loads = FromProto(request.loads());
  if (request.has_poisson_ratio()) options.poisson_ratio = request.poisson_ratio();
  return options;
}

void ToProto(const Loads& loads, v1::Loads& message);
void ToProto(const Analysis& analysis, v1::Analysis& message);
void ToProto(const Analysis& analysis, v1::CompositeAnalysis& message);
void ToProto(const Stresses& stresses, v1::Stresses& message);

// Adds GJ to each stiffness that the message has. `between_cuts` is the analysis's.
void AddTorsion(const Member& member, TorsionalStiffness between_cuts, v1::Member& message);

}  // namespace mechc::server
