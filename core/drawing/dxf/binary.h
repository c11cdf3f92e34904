#pragma once

#include <string>
#include <string_view>

// A binary DXF has the same groups as one in text, with each code and number in machine form.
namespace mechc::drawing {

bool IsBinaryDxf(std::string_view content);

// Returns the text form of a binary DXF, without its chunks of opaque data.
std::string TextOfBinaryDxf(std::string_view content);

}  // namespace mechc::drawing
