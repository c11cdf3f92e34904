#pragma once

#include "mechc/v1/geometry_service.pb.h"

// What was built, as tables for people.
namespace mechc::cli {

void PrintTables(const v1::BuildSectionResponse& response);
void PrintTables(const v1::BuildMemberResponse& response);
void PrintTables(const v1::BuildPartResponse& response);

}  // namespace mechc::cli
