// The state that all calls share: limits, metrics, the buffer budget and the two thread pools.
#pragma once

#include <atomic>

#include "server/options.h"
#include "server/telemetry/metrics.h"
#include "server/transport/accept_gate.h"
#include "server/transport/buffer_budget.h"
#include "server/transport/raw_service.h"
#include "server/workers/job_pool.h"

namespace mechc::server {

struct Runtime {
  explicit Runtime(const Options& options)
      : max_reply_bytes(options.max_reply_bytes),
        job_timeout(options.job_timeout_s),
        stall_timeout(options.stall_timeout_s),
        buffers(options),
        max_stream_bytes(options.max_stream_bytes > 0 ? options.max_stream_bytes
                                                      : buffers.LargestMessage()),
        jobs({options.job_threads, options.HasSpareLane(), options.job_queue},
             metrics.job_queue_depth()),
        workers({options.workers, options.HasSpareLane(), options.worker_queue},
                metrics.worker_queue_depth(),
                Worker::Setup{options.worker_memory_mib, options.CacheMib(), metrics.workers()}) {}

  size_t max_reply_bytes;
  Seconds job_timeout;
  Seconds stall_timeout;
  RawService service{"mechc.v1.GeometryService"};
  Metrics metrics;
  BufferBudget buffers;
  size_t max_stream_bytes;
  AcceptGate accept_gate;
  std::atomic<int> unsent_replies = 0;    // Counts only calls accepted before draining.
  std::atomic<bool> is_serving = true;    // Whether the health service reports SERVING.
  std::atomic<bool> is_draining = false;  // Whether new calls are refused.
  JobPool jobs;
  JobPool workers;
};

}  // namespace mechc::server
