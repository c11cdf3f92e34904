// Shows on stderr what a streamed build is doing, once it has taken long.
#pragma once

#include <mutex>
#include <string>
#include <thread>

#include "mechc/v1/progress.pb.h"

namespace mechc::cli {

// A thread of its own draws the line, since a long step sends nothing while it runs.
class BuildProgress {
 public:
  BuildProgress();

  void Started(const v1::Progress& progress);
  void Received(size_t bytes);
  void Retrying();

 private:
  void Set(std::string activity);
  void Show(const std::stop_token& stop);

  std::mutex mutex_;
  std::string activity_ = "Waiting for the server";
  std::jthread thread_;  // This comes last, so that it stops before the others are destroyed.
};

}  // namespace mechc::cli
