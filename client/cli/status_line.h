// Shows progress on stderr. On a terminal it rewrites one line, and clears that line at the end.
// Anywhere else it prints a new line each time.
#pragma once

#include <string_view>

namespace mechc::cli {

class StatusLine {
 public:
  StatusLine();
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine();

  bool is_terminal() const { return is_terminal_; }

  void Show(std::string_view text) const;

 private:
  bool is_terminal_;
};

}  // namespace mechc::cli
