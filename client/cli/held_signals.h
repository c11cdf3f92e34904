// Delays the signals that would end the program, so that a critical step can finish.
#pragma once

#include <array>
#include <csignal>

namespace mechc::cli {

// A signal that arrives while this object exists is delivered by its destructor.
class HeldSignals {
 public:
  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals();

 private:
  static constexpr std::array kSignals{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

  std::array<struct sigaction, kSignals.size()> previous_{};
};

}  // namespace mechc::cli
