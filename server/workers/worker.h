// Runs jobs in the CAD kernel. The kernel lives in a mechc-worker process, so that a crash, a hang
// or a lack of memory there fails one call and does not harm the server.
#pragma once

#include <chrono>
#include <optional>

#include <absl/container/flat_hash_set.h>

#include "cad/v1/job.pb.h"
#include "server/telemetry/metrics.h"
#include "server/workers/worker_process.h"
#include "worker/io/channel.h"

namespace mechc::server {

struct CallContext;

// Keeps one worker process ready for one thread, and replaces the process whenever it ends.
class Worker {
 public:
  struct Setup {
    int memory_mib;
    int cache_mib;
    Metrics::Workers& metrics;
  };

  explicit Worker(const Setup& setup) : setup_(setup) {}

  // The listener is given the prefixes in the process's cache, whenever those may have changed.
  using CacheListener = std::function<void(absl::flat_hash_set<std::string>)>;
  void OnCacheChange(CacheListener listener) { cache_listener_ = std::move(listener); }

  // Starts a process if there is none, or it has died, and waits for it to be ready.
  void EnsureRunning(const worker::GiveUp& give_up);

  // Returns the answer to a job that succeeded, and throws Failed for one that did not. At the
  // call's deadline it kills the process and throws Expired, and at the end of a trial Preempted.
  cad::v1::Answer Run(const cad::v1::Job& job, const CallContext& call);

 private:
  struct ProcessExit {
    Metrics::Workers::Cause cause;
    std::string how;  // The exit in words, such as "signal 9".
  };

  // Records why the last start failed, and when to try again.
  struct StartFailure {
    std::string cause;
    std::chrono::steady_clock::time_point retry_time;
  };

  // Returns false if `give_up` ended the wait. Throws std::runtime_error if the start failed.
  bool Start(const worker::GiveUp& give_up);
  // Waits for a process that has died, and logs and counts the cause.
  ProcessExit ReapProcess();
  void DropProcess(Metrics::Workers::Cause cause);

  Setup setup_;
  CacheListener cache_listener_;
  bool has_cache_ = false;
  std::optional<WorkerProcess> process_;
  std::optional<StartFailure> start_failure_;
};

}  // namespace mechc::server
