#pragma once

#include "mechc/v1/geometry_service.pb.h"

// This checks a reply's outline against its report, by quadrature and without the core's code.
namespace mechc::acceptance {

// Expects the loops to have the area, perimeter, centroid and second moments of their report.
void CheckOutlineAgainstReport(const v1::Outline& outline, const v1::SectionReport& report);

}  // namespace mechc::acceptance
