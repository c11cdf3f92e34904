// The Prometheus metrics that the server shows at /metrics. No label ever holds a caller's text, so
// callers cannot create new series.
#pragma once

#include <array>
#include <memory>
#include <string>

#include <google/protobuf/descriptor.h>
#include <grpcpp/support/status_code_enum.h>
#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include "core/rejection/rejection.h"

namespace mechc::server {

// Returns the code as the common gRPC dashboards spell it, such as "InvalidArgument".
std::string_view CodeLabel(grpc::StatusCode code);

class Metrics {
 public:
  // Holds the series of one RPC. They are looked up once, since finding a series costs 25 times
  // more than updating it.
  class Method {
   public:
    Method(Metrics& metrics, const google::protobuf::MethodDescriptor& method);

    void Started();
    void Handled(grpc::StatusCode code, double seconds);

   private:
    struct Outcome {
      prometheus::Counter* count = nullptr;
      prometheus::Histogram* seconds = nullptr;
    };

    prometheus::Gauge& in_flight_;
    prometheus::Counter* started_;
    std::array<Outcome, grpc::StatusCode::UNAUTHENTICATED + 1> outcomes_;
  };

  // Holds the series of the worker processes.
  class Workers {
   public:
    // A Cause says why a worker had to be started again. kCauses is their number.
    enum Cause { kExpired, kKilled, kCrash, kMemory, kFailedStart, kPreempted, kCauses };

    explicit Workers(prometheus::Registry& registry);

    static std::string_view Label(Cause cause);

    void Ready() { ready_.Increment(); }
    void FailedToStart() { restarts_[kFailedStart]->Increment(); }
    void Ended(Cause cause);
    void CountTasks(double reused, double flat, double all);

   private:
    prometheus::Gauge& ready_;
    std::array<prometheus::Counter*, kCauses> restarts_{};
    prometheus::Counter* cache_hits_;
    prometheus::Counter* cache_misses_;
    prometheus::Counter* flat_steps_;
  };

  Metrics();

  void Count(const Rejection& rejection);
  prometheus::Counter& stalled_calls() { return stalled_calls_; }
  prometheus::Counter& preempted_jobs() { return preempted_jobs_; }
  prometheus::Counter& pieces_built() { return pieces_built_; }
  prometheus::Counter& streamed_sections(bool is_built) {
    return is_built ? built_in_streams_ : rejected_in_streams_;
  }
  prometheus::Gauge& job_queue_depth() { return job_queue_depth_; }
  prometheus::Gauge& worker_queue_depth() { return worker_queue_depth_; }
  Workers& workers() { return workers_; }
  const std::shared_ptr<prometheus::Registry>& registry() const { return registry_; }

 private:
  std::shared_ptr<prometheus::Registry> registry_ = std::make_shared<prometheus::Registry>();
  prometheus::Family<prometheus::Counter>& started_;
  prometheus::Family<prometheus::Counter>& handled_;
  prometheus::Family<prometheus::Histogram>& handling_seconds_;
  prometheus::Family<prometheus::Counter>& rejections_;
  prometheus::Counter& stalled_calls_;
  prometheus::Counter& preempted_jobs_;
  prometheus::Counter& pieces_built_;
  prometheus::Family<prometheus::Counter>& streamed_sections_;
  prometheus::Counter& built_in_streams_ = streamed_sections_.Add({{"result", "built"}});
  prometheus::Counter& rejected_in_streams_ = streamed_sections_.Add({{"result", "rejected"}});
  prometheus::Gauge& in_flight_;
  prometheus::Gauge& job_queue_depth_;
  prometheus::Gauge& worker_queue_depth_;
  Workers workers_{*registry_};
};

}  // namespace mechc::server
