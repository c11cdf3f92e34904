#include "client/cli/build_progress.h"

#include <chrono>
#include <condition_variable>
#include <optional>
#include <system_error>

#include <fmt/format.h>
#include <unistd.h>

#include "client/cli/status_line.h"

namespace mechc::cli {

BuildProgress::BuildProgress() : thread_([this](const std::stop_token& stop) { Show(stop); }) {}

void BuildProgress::Started(const v1::Progress& progress) {
  if (progress.path() == "report") return Set("Measuring");
  if (progress.path() == "formats") return Set("Writing files");
  Set(fmt::format("Making {}, {} of {}", progress.path(), progress.steps_done() + 1,
                  progress.step_count()));
}

void BuildProgress::Received(size_t bytes) { Set(fmt::format("Received {} MiB", bytes >> 20)); }

void BuildProgress::Retrying() { Set("Trying again"); }

void BuildProgress::Set(std::string activity) {
  const std::lock_guard lock(mutex_);
  activity_ = std::move(activity);
}

void BuildProgress::Show(const std::stop_token& stop) {
  using namespace std::chrono_literals;
  // A log keeps every line, so it gets few.
  const bool is_terminal = isatty(STDERR_FILENO) != 0;
  const std::chrono::milliseconds quiet_start = is_terminal ? 1s : 10s;
  const std::chrono::milliseconds interval = is_terminal ? 200ms : 10s;

  const auto start = std::chrono::steady_clock::now();
  std::optional<StatusLine> line;
  std::condition_variable_any stopped;
  std::unique_lock lock(mutex_);
  for (auto pause = quiet_start;; pause = interval) {
    if (stopped.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); })) return;
    if (!line) line.emplace();
    try {
      line->Show(
          fmt::format("{} ({} s)", activity_, (std::chrono::steady_clock::now() - start) / 1s));
    } catch (const std::system_error&) {
      return;  // The build goes on even if stderr cannot be written.
    }
  }
}

}  // namespace mechc::cli
