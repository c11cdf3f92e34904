#pragma once

#include "core/intent/draft.h"

// Reads a caller's selectors into queries.
namespace mechc::part {

// These return the words that select edges and faces, other than the directions.
std::vector<std::string_view> EdgeWords();
std::vector<std::string_view> FaceWords();

// Reads the param "edges".
EdgeQuery ReadEdges(Params& params, Draft& draft);

// Reads a param that selects faces of the step's own body.
FaceQuery ReadFaces(std::string_view name, Params& params, Draft& draft);

// Reads faces that place or shape a step. They are on the step's own body if that has them, and
// otherwise on the body of the steps that they name, or on the main one. A rejection offers
// `other_words` too.
FaceReference ReadFaceReference(const Value& value, const std::string& path, Params& params,
                                Draft& draft, std::vector<std::string_view> other_words = {});

}  // namespace mechc::part
