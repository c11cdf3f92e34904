// Prints a built section, member or part as tables for people.
#pragma once

#include "mechc/v1/geometry_service.pb.h"

namespace mechc::cli {

void PrintTables(const v1::BuildSectionResponse& response, const v1::Loads& loads);
void PrintTables(const v1::BuildMemberResponse& response, const v1::Loads& loads);
void PrintTables(const v1::BuildPartResponse& response);

// Lists every face and edge, with the id that selects it.
void PrintIds(const v1::PartReport& report);

}  // namespace mechc::cli
