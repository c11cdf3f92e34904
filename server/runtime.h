#pragma once

#include <atomic>

#include "server/options.h"
#include "server/telemetry/metrics.h"
#include "server/transport/buffers.h"
#include "server/transport/intake.h"
#include "server/transport/raw_service.h"
#include "server/workers/job_pool.h"

namespace mechc::server {

// What all calls share.
struct Runtime {
  explicit Runtime(const Options& options)
      : max_reply_bytes(options.max_reply_bytes),
        job_timeout(options.job_timeout_s),
        stall_timeout(options.stall_timeout_s),
        buffers(options),
        jobs(options.job_threads, options.job_queue, metrics.job_queue_depth()),
        workers(options.workers, options.worker_queue, metrics.worker_queue_depth(),
                Worker::Setup{options.worker_memory_mib, metrics.workers()}) {}

  size_t max_reply_bytes;
  Seconds job_timeout;
  Seconds stall_timeout;
  RawService service{"mechc.v1.GeometryService"};
  Metrics metrics;
  Buffers buffers;
  Intake intake;
  std::atomic<int> unsent_replies = 0;    // Of the calls taken before draining began.
  std::atomic<bool> is_serving = true;    // What health reports.
  std::atomic<bool> is_draining = false;  // New calls are refused.
  JobPool jobs;
  JobPool workers;
};

}  // namespace mechc::server
