// Prints the analysis, the figures of a composite and the stresses as tables for people.
#pragma once

#include "mechc/v1/geometry_service.pb.h"

namespace mechc::cli {

void PrintAnalysis(const v1::Analysis& analysis);

// Prints its analysis too, if it has one.
void PrintComposite(const v1::Composite& composite, const v1::CustomShape& shape, int bodies);

// Prints the loads first, so that a wrong unit shows.
void PrintStresses(const v1::Loads& loads, const v1::Stresses& stresses, bool is_composite);

}  // namespace mechc::cli
