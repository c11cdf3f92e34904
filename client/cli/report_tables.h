// Prints a built section, member, part or frame as tables for people.
#pragma once

#include "mechc/v1/geometry_service.pb.h"

namespace mechc::cli {

void PrintTables(const v1::BuildSectionResponse& response, const v1::Loads& loads);
void PrintTables(const v1::BuildMemberResponse& response, const v1::Loads& loads);
void PrintTables(const v1::BuildPartResponse& response);
// Unless it `lists_all`, a large frame's tables have only the nodes and members that matter most.
void PrintTables(const v1::BuildFrameResponse& response, bool lists_all);

void PrintPieces(const google::protobuf::RepeatedPtrField<v1::Piece>& pieces);

// Lists every face and edge, with the id that selects it.
void PrintIds(const v1::PartReport& report);

}  // namespace mechc::cli
