#pragma once

#include <stdexcept>
#include <string>

#include "core/rejection/rejection.h"
#include "worker/kernel/shapes.h"

// Reads the solids of a caller's STEP file. It opens no other file, whatever this one names.
namespace mechc::worker {

// Its words are a clause that says what is wrong with the file, such as "is cut short".
struct BadStepFile : std::runtime_error {
  BadStepFile(Reason code, const std::string& clause) : runtime_error(clause), reason(code) {}

  Reason reason;
};

struct StepContents {
  Shapes solids;       // They are valid, in mm, and placed. No two share anything.
  size_t loose_faces;  // This many faces belong to no solid.
};

// Throws BadStepFile unless every solid in the file can be read whole.
StepContents ReadStep(const std::string& bytes);

}  // namespace mechc::worker
