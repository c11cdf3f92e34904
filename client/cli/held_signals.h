#pragma once

#include <array>
#include <csignal>

namespace mechc::cli {

// While this lives, a signal that would end the program waits. It is delivered afterwards.
class HeldSignals {
 public:
  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals();

 private:
  static constexpr std::array kSignals{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

  std::array<struct sigaction, kSignals.size()> usual_{};
};

}  // namespace mechc::cli
