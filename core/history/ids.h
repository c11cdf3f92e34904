#pragma once

#include <string>
#include <string_view>

#include "core/history/history.h"

// The spelling of the ids of faces and edges. Callers treat an id as one word.
//
//   bolt@ring.2/wall~0b5e1c9d    A face: its step, any copies, its role there, and which piece it
//   is. base/top|bolt/wall~77a3f012  An edge: its two faces, and which of their edges it is.
//
// An id depends only on how its face came to be, and never on a size or a place.
namespace mechc::part {

std::string FaceId(const Step& maker, std::string_view role);
std::string IdOfCopy(std::string_view id, const Step& repeat, int number);
std::string EdgeId(std::string_view one_face, std::string_view other_face);

// `trait` is any text that tells this piece from the other pieces of the same face or edge.
std::string IdOfPiece(std::string_view id, std::string_view trait);

// Returns the id of the whole face or edge that this one is a piece of, or else the id itself.
inline std::string_view OriginOf(std::string_view id) { return id.substr(0, id.find('~')); }

// Returns the part of an id that all the faces of one copy of one step share.
inline std::string_view ToolIn(std::string_view id) { return id.substr(0, id.find('/')); }

// Returns the place of the step that made the face or, if it is a copy, of the last that copied it.
std::optional<size_t> StepIn(std::string_view id, const std::vector<Step>& steps);

// Returns eight hexadecimal digits that stand for the text, and are the same in every release.
std::string TagOf(std::string_view text);

}  // namespace mechc::part
