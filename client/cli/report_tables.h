// Prints a built section, member or part as tables for people.
#pragma once

#include "mechc/v1/geometry_service.pb.h"

namespace mechc::cli {

void PrintTables(const v1::BuildSectionResponse& response);
void PrintTables(const v1::BuildMemberResponse& response);
void PrintTables(const v1::BuildPartResponse& response);

}  // namespace mechc::cli
