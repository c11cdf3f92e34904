#include "client/cli/held_signals.h"

#include <atomic>

namespace mechc::cli {
namespace {

std::array<std::atomic<bool>, NSIG> has_arrived;

}  // namespace

// This installs handlers, because with a signal mask one of gRPC's threads would take the signal.
HeldSignals::HeldSignals() {
  struct sigaction hold {};
  hold.sa_handler = [](int signal) { has_arrived[signal] = true; };
  hold.sa_flags = SA_RESTART;
  for (size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &hold, &previous_[i]);
}

HeldSignals::~HeldSignals() {
  for (size_t i = 0; i < kSignals.size(); ++i) {
    sigaction(kSignals[i], &previous_[i], nullptr);
    if (has_arrived[kSignals[i]].exchange(false)) std::raise(kSignals[i]);
  }
}

}  // namespace mechc::cli
