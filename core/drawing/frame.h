#pragma once

#include "core/drawing/bodies.h"

// A sheet's frame round a section has the same lines as a plate with a hole of that shape.
namespace mechc::drawing {

// Returns why the body's outline looks like a frame, as in "it has the size of one".
// It is empty if the outline does not. `bodies` are all those of its drawing.
std::string_view SignOfFrame(const Body& body, const Bodies& bodies, const Notes& notes);

// Returns whether one of the body's holes is on another layer than its outline.
bool HasHoleOnOtherLayer(const Body& body);

}  // namespace mechc::drawing
