#pragma once

#include <memory>
#include <optional>

#include "worker/io/notices.h"

namespace mechc::worker {

// A result that is worked out when it is first needed. Copies of this share it, so a model in the
// cache gains the results that the job which saved it went on to find.
template <typename Value>
class Once {
 public:
  Value Get(const auto& work) const {
    if (*value_) return **value_;
    const size_t notes = ConstructedSteps().size();
    Value value = work();
    // Work that left a note is done again, so that each job has the note.
    if (ConstructedSteps().size() == notes) *value_ = value;
    return value;
  }

 private:
  std::shared_ptr<std::optional<Value>> value_ = std::make_shared<std::optional<Value>>();
};

}  // namespace mechc::worker
