#pragma once

#include <chrono>
#include <optional>

#include "cad/v1/job.pb.h"
#include "server/telemetry/metrics.h"
#include "server/workers/worker_process.h"
#include "worker/io/channel.h"

namespace mechc::server {

struct CallContext;

// A warm CAD kernel for one thread, in a process that is replaced whenever it ends.
class Worker {
 public:
  struct Setup {
    int memory_mib;
    Metrics::Workers& metrics;
  };

  explicit Worker(const Setup& setup) : setup_(setup) {}

  // Starts a process if there is none, or it has died, and waits for it to be ready.
  void Tend(const worker::GiveUp& give_up);

  // The answer to a job that succeeded. Throws Expired, once the process is killed, or Failed.
  cad::v1::Answer Run(const cad::v1::Job& job, const CallContext& call);

 private:
  struct Ending {
    Metrics::Workers::Cause cause;
    std::string how;  // Such as "signal 9".
  };

  // Why the last start failed.
  struct Trouble {
    std::string cause;
    std::chrono::steady_clock::time_point retry_time;
  };

  // False if it gave up. Throws std::runtime_error.
  bool Start(const worker::GiveUp& give_up);
  Ending Bury();

  Setup setup_;
  std::optional<WorkerProcess> process_;
  std::optional<Trouble> trouble_;
};

}  // namespace mechc::server
