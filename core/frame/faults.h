#pragma once

#include <string>

#include "core/frame/model.h"
#include "core/rejection/limits.h"

// Makes violations about a place in a frame. Each message starts with the path of that place.
namespace mechc::frame {

Violation Fault(const std::string& path, Reason reason, std::string_view what);

// Returns words such as "(0, 12.5, 400)".
std::string InWords(Xyz place);

// Returns words such as "+x" or "(0.6, 0, 0.8)".
std::string WayInWords(Xyz direction);

// A node or a member, as a violation names it.
struct Culprit {
  std::string path;   // An example is "nodes[2]".
  std::string words;  // An example is `nodes[2] ("c", at (0, 0, 400))`.

  static Culprit OfNode(const Model& model, size_t node);
  static Culprit OfBeam(const Model& model, size_t beam);

  Violation Fault(Reason reason, std::string_view what) const;

  // The message says that `subject` is the value, but must be within the limit for this purpose.
  Violation Past(std::string_view subject, double value, std::string_view unit, Reason reason,
                 Limit limit, std::string_view purpose) const;
};

}  // namespace mechc::frame
