#include "server/telemetry/metrics.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

namespace mechc::server {
namespace {

// These are all the status codes that this server sends.
constexpr auto kCodeLabels = std::to_array<std::pair<grpc::StatusCode, std::string_view>>({
    {grpc::OK, "OK"},
    {grpc::CANCELLED, "Canceled"},
    {grpc::INVALID_ARGUMENT, "InvalidArgument"},
    {grpc::DEADLINE_EXCEEDED, "DeadlineExceeded"},
    {grpc::RESOURCE_EXHAUSTED, "ResourceExhausted"},
    {grpc::INTERNAL, "Internal"},
    {grpc::UNAVAILABLE, "Unavailable"},
});

prometheus::Histogram::BucketBoundaries LatencyBuckets() {
  return {5e-6,   1e-5, 2.5e-5, 5e-5, 1e-4, 2.5e-4, 5e-4, 1e-3, 2.5e-3, 5e-3, 0.01,
          2.5e-2, 0.05, 0.1,    0.25, 0.5,  1,      2.5,  5,    10,     30};
}

template <typename Builder>
auto& Register(Builder builder, prometheus::Registry& registry, const char* name,
               const char* help) {
  return builder.Name(name).Help(help).Register(registry);
}

prometheus::Gauge& AddGauge(prometheus::Registry& registry, const char* name, const char* help) {
  return Register(prometheus::BuildGauge(), registry, name, help).Add({});
}

// Returns a violation's path without indices and without any name that the caller chose. For
// example, every path within "modifiers[2].params.edges" gives "modifiers.params.edges".
std::string ParameterLabel(const Violation& violation) {
  if (violation.reason == Reason::kUnknownParameter) return "other";
  const size_t most_names =
      violation.scope == Scope::kIntent || violation.scope == Scope::kCustom ? 3 : 1;
  std::vector<std::string> names = absl::StrSplit(violation.parameter, '.');
  names.resize(std::min(names.size(), most_names));
  for (std::string& name : names) name.resize(std::min(name.find('['), name.size()));
  return absl::StrJoin(names, ".");
}

const char* TypeLabel(const google::protobuf::MethodDescriptor& method) {
  if (method.client_streaming()) return "bidi_stream";
  return method.server_streaming() ? "server_stream" : "unary";
}

}  // namespace

std::string_view CodeLabel(grpc::StatusCode code) {
  for (const auto& [known, label] : kCodeLabels) {
    if (known == code) return label;
  }
  return "Unknown";
}

Metrics::Metrics()
    : started_(Register(prometheus::BuildCounter(), *registry_, "grpc_server_started_total",
                        "Calls started.")),
      handled_(Register(prometheus::BuildCounter(), *registry_, "grpc_server_handled_total",
                        "Calls answered, by status.")),
      handling_seconds_(
          Register(prometheus::BuildHistogram(), *registry_, "grpc_server_handling_seconds",
                   "From taking a call to its answer being ready, queueing included.")),
      rejections_(
          Register(prometheus::BuildCounter(), *registry_, "mechc_rejections_total",
                   "Violations found in requests and in the sections of batches and streams.")),
      stalled_calls_(Register(prometheus::BuildCounter(), *registry_, "mechc_stalled_calls_total",
                              "Calls ended since their callers stopped sending or reading.")
                         .Add({})),
      preempted_jobs_(Register(prometheus::BuildCounter(), *registry_, "mechc_preempted_jobs_total",
                               "Jobs that were too long for the spare lane, and went back to wait.")
                          .Add({})),
      pieces_built_(Register(prometheus::BuildCounter(), *registry_, "mechc_pieces_built_total",
                             "Unlike pieces of frames, and keyed members, that workers have built.")
                        .Add({})),
      streamed_sections_(Register(prometheus::BuildCounter(), *registry_,
                                  "mechc_streamed_sections_total",
                                  "Sections that StreamSections has answered, by result.")),
      in_flight_(AddGauge(*registry_, "mechc_in_flight", "Calls started and not yet answered.")),
      job_queue_depth_(
          AddGauge(*registry_, "mechc_job_queue_depth", "Calls waiting for a job thread.")),
      worker_queue_depth_(
          AddGauge(*registry_, "mechc_worker_queue_depth", "Calls waiting for a CAD worker.")) {
  Register(prometheus::BuildGauge(), *registry_, "mechc_build_info", "The release, as a label.")
      .Add({{"release", MECHC_RELEASE}})
      .Set(1);
}

void Metrics::Count(const Rejection& rejection) {
  for (const Violation& violation : rejection.violations()) {
    rejections_
        .Add({{"parameter", ParameterLabel(violation)},
              {"reason", std::string(Code(violation.reason))}})
        .Increment();
  }
}

Metrics::Method::Method(Metrics& metrics, const google::protobuf::MethodDescriptor& method)
    : in_flight_(metrics.in_flight_) {
  prometheus::Labels labels{{"grpc_type", TypeLabel(method)},
                            {"grpc_service", method.service()->full_name()},
                            {"grpc_method", method.name()}};
  started_ = &metrics.started_.Add(labels);
  for (const auto& [code, label] : kCodeLabels) {
    labels["grpc_code"] = label;
    outcomes_[code] = {&metrics.handled_.Add(labels),
                       &metrics.handling_seconds_.Add(labels, LatencyBuckets())};
  }
}

void Metrics::Method::Started() {
  started_->Increment();
  in_flight_.Increment();
}

void Metrics::Method::Handled(grpc::StatusCode code, double seconds) {
  // A code that is not in kCodeLabels is a bug in the server, so it is counted as INTERNAL.
  const Outcome& outcome = outcomes_[outcomes_[code].count != nullptr ? code : grpc::INTERNAL];
  outcome.count->Increment();
  outcome.seconds->Observe(seconds);
  in_flight_.Decrement();
}

Metrics::Workers::Workers(prometheus::Registry& registry)
    : ready_(AddGauge(registry, "mechc_workers", "CAD workers that are up, busy or idle.")) {
  auto& restarts = Register(prometheus::BuildCounter(), registry, "mechc_worker_restarts_total",
                            "CAD workers that had to be started again, by cause.");
  for (int cause = 0; cause < kCauses; ++cause) {
    restarts_[cause] = &restarts.Add({{"cause", std::string(Label(static_cast<Cause>(cause)))}});
  }
  auto& steps = Register(prometheus::BuildCounter(), registry, "mechc_cache_steps_total",
                         "Steps of parts, by whether a worker's cache had their result.");
  cache_hits_ = &steps.Add({{"result", "hit"}});
  cache_misses_ = &steps.Add({{"result", "miss"}});
  flat_steps_ = &steps.Add({{"result", "flat"}});
}

void Metrics::Workers::CountTasks(double reused, double flat, double all) {
  flat_steps_->Increment(flat);
  cache_hits_->Increment(reused);
  cache_misses_->Increment(all - reused - flat);
}

std::string_view Metrics::Workers::Label(Cause cause) {
  constexpr std::array<std::string_view, kCauses> kLabels{"expired", "killed",       "crash",
                                                          "memory",  "failed_start", "preempted"};
  return kLabels[cause];
}

void Metrics::Workers::Ended(Cause cause) {
  ready_.Decrement();
  restarts_[cause]->Increment();
}

}  // namespace mechc::server
