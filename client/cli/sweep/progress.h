// Shows how far a sweep has got. Where stderr is not a terminal, it prints one line for each tenth
// of the work except the last.
#pragma once

#include <cstdint>

#include "client/cli/status_line.h"

namespace mechc::cli::sweep {

class Progress {
 public:
  explicit Progress(int64_t total) : total_(total) {}

  void Show(int64_t done, int64_t points_tried);

 private:
  int64_t total_;
  StatusLine line_;
  int64_t tenths_shown_ = 0;
};

}  // namespace mechc::cli::sweep
