#include "server/convert/status.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "google/rpc/error_details.pb.h"
#include "google/rpc/status.pb.h"

namespace mechc::server {
namespace {

// Clients drop trailers past 8 KiB. The details travel as base64, which makes 4 KiB into 5.4.
constexpr size_t kMostDetailBytes = 4095;
constexpr size_t kMostMessageBytes = 1024;

constexpr int kRetryAfterNanoseconds = 100'000'000;

void ToProto(const Violation& violation, v1::Violation& message) {
  message.set_parameter(violation.parameter);
  message.set_reason(std::string(Code(violation.reason)));
  if (violation.value) message.set_value(*violation.value);
  if (violation.limit) {
    message.set_limit(violation.limit->value);
    message.set_bound(violation.limit->bound == Bound::kMin ? v1::BOUND_MIN : v1::BOUND_MAX);
  }
  message.set_unit(std::string(violation.unit));
  for (const std::string& name : violation.allowed) message.add_allowed(name);
  message.set_message(violation.message);
  if (violation.place) {
    message.set_x_mm(violation.place->x);
    message.set_y_mm(violation.place->y);
  }
}

std::string FieldPath(const Violation& violation) {
  if (violation.scope == Scope::kParams) return "section.params." + violation.parameter;
  if (violation.scope == Scope::kSection) return "section." + violation.parameter;
  if (violation.scope == Scope::kCustom) return "section.custom." + violation.parameter;
  if (violation.scope == Scope::kIntent) return "intent." + violation.parameter;
  if (violation.scope == Scope::kFrame) return "frame." + violation.parameter;
  return violation.parameter;
}

// Returns the size of a status message on the wire, where it is percent-encoded.
size_t WireBytes(std::string_view text) {
  return text.size() + 2 * std::ranges::count_if(
                               text, [](char c) { return c == '%' || !absl::ascii_isprint(c); });
}

// Joins the violations' messages. The first is always kept, and then as many more as fit.
std::string Sentences(const Rejection& rejection) {
  const std::vector<Violation>& violations = rejection.violations();
  std::string text = violations.front().message;
  size_t said = 1;
  for (; said < violations.size(); ++said) {
    if (WireBytes(text) + WireBytes(violations[said].message) > kMostMessageBytes) break;
    text += "; " + violations[said].message;
  }
  const size_t unsaid = violations.size() - said + rejection.omitted_count();
  return unsaid == 0 ? text : fmt::format("{}; and {} more", text, unsaid);
}

google::rpc::Status RichStatus(grpc::StatusCode code, const std::string& message,
                               std::string_view reason) {
  google::rpc::ErrorInfo info;
  info.set_domain("mechc");
  info.set_reason(std::string(reason));
  google::rpc::Status status;
  status.set_code(code);
  status.set_message(message);
  status.add_details()->PackFrom(info);
  return status;
}

grpc::Status ToGrpc(const google::rpc::Status& status) {
  return {static_cast<grpc::StatusCode>(status.code()), status.message(),
          status.SerializeAsString()};
}

grpc::Status OverloadedStatus(const std::string& message) {
  google::rpc::Status status = RichStatus(grpc::RESOURCE_EXHAUSTED, message, "OVERLOADED");
  google::rpc::RetryInfo retry;
  retry.mutable_retry_delay()->set_nanos(kRetryAfterNanoseconds);
  status.add_details()->PackFrom(retry);
  return ToGrpc(status);
}

std::string While(std::string_view activity) {
  return activity.empty() ? "" : fmt::format(", while {}", activity);
}

}  // namespace

void ToProto(const Rejection& rejection, v1::Rejection& message) {
  for (const Violation& violation : rejection.violations()) {
    ToProto(violation, *message.add_violations());
  }
  message.set_omitted_count(static_cast<int32_t>(rejection.omitted_count()));
}

void ToProto(const grpc::Status& status, std::string_view parameter, v1::Rejection& message) {
  google::rpc::Status rich;
  rich.ParseFromString(status.error_details());
  google::rpc::ErrorInfo info;
  for (const google::protobuf::Any& detail : rich.details()) {
    if (detail.UnpackTo(&message)) return;
    detail.UnpackTo(&info);
  }
  v1::Violation& violation = *message.add_violations();
  violation.set_parameter(std::string(parameter));
  violation.set_reason(info.reason());
  violation.set_message(status.error_message());
}

grpc::Status RejectedStatus(const Rejection& rejection) {
  google::rpc::Status status = RichStatus(grpc::INVALID_ARGUMENT, Sentences(rejection),
                                          Code(rejection.violations().front().reason));
  v1::Rejection ours;
  ToProto(rejection, ours);
  google::rpc::BadRequest standard;
  for (const Violation& violation : rejection.violations()) {
    auto& field = *standard.add_field_violations();
    field.set_field(FieldPath(violation));
    field.set_description(violation.message);
  }

  google::protobuf::Any& packed_standard = *status.add_details();
  google::protobuf::Any& packed_ours = *status.add_details();
  for (;;) {
    packed_standard.PackFrom(standard);
    packed_ours.PackFrom(ours);
    if (status.ByteSizeLong() <= kMostDetailBytes || ours.violations_size() == 1) break;
    standard.mutable_field_violations()->RemoveLast();
    ours.mutable_violations()->RemoveLast();
    ours.set_omitted_count(ours.omitted_count() + 1);
  }
  return ToGrpc(status);
}

Rejection Malformed(std::string_view request_type) {
  Rejection rejection;
  rejection.Add({Scope::kRequest, "request", Reason::kMalformedRequest,
                 fmt::format("the request is not a {} in protobuf's binary form, with UTF-8 text",
                             request_type)});
  return rejection;
}

grpc::Status QueueFullStatus(std::string_view queue) {
  return OverloadedStatus(fmt::format("the server's {} queue is full; try again shortly", queue));
}

grpc::Status UnreadRepliesStatus() {
  return OverloadedStatus("too many replies are waiting to be read; try again shortly");
}

grpc::Status StalledStatus(double limit_s) {
  return ToGrpc(RichStatus(
      grpc::DEADLINE_EXCEEDED,
      fmt::format("the request did not arrive within the server's limit of {} s", limit_s),
      "REQUEST_STALLED"));
}

grpc::Status ReplyTooLargeStatus(const ReplyTooLarge& reply, size_t limit, std::string_view flag) {
  std::vector<std::string> remedies = reply.remedies;
  remedies.push_back(fmt::format("raise the server's {}", flag));
  std::string message = fmt::format("the reply would be {}{} bytes, past the limit of {}; {}",
                                    reply.is_forecast ? "about " : "", reply.bytes, limit,
                                    fmt::join(remedies, ", or "));
  for (const std::string& size : reply.sizes) message += "; " + size;
  return ToGrpc(RichStatus(grpc::RESOURCE_EXHAUSTED, message, "REPLY_TOO_LARGE"));
}

// This status has no ErrorInfo. It has details only so that a client can tell that the server sent
// it, and not gRPC.
grpc::Status ExpiredStatus(std::string_view activity) {
  google::rpc::Status status;
  status.set_code(grpc::DEADLINE_EXCEEDED);
  status.set_message("the work was stopped at the call's deadline" + While(activity));
  return ToGrpc(status);
}

grpc::Status JobTooLongStatus(double limit_s, std::string_view activity) {
  return ToGrpc(
      RichStatus(grpc::DEADLINE_EXCEEDED,
                 fmt::format("the work was stopped at the server's limit of {} s for a job{}",
                             limit_s, While(activity)),
                 "JOB_TOO_LONG"));
}

grpc::Status DeadlineTooShortStatus(size_t count, double needed_s, double allowed_s) {
  const auto most = static_cast<size_t>(static_cast<double>(count) * allowed_s / needed_s);
  return ToGrpc(RichStatus(
      grpc::DEADLINE_EXCEEDED,
      fmt::format(
          "sections has {}, which would take about {:.3g} s, but the call's deadline allows "
          "{:.3g} s, or at most {} such sections; send fewer, allow more time, or call "
          "StreamSections",
          count, needed_s, allowed_s, most),
      "DEADLINE_TOO_SHORT"));
}

grpc::Status NoWorkerStatus(std::string_view what) {
  return ToGrpc(RichStatus(grpc::UNAVAILABLE, fmt::format("the server {}", what), "NO_WORKER"));
}

grpc::Status DrainingStatus() { return {grpc::UNAVAILABLE, "the server is shutting down"}; }

grpc::Status InternalStatus() {
  return {grpc::INTERNAL, "this is a bug in mechc; the server's log has the cause"};
}

}  // namespace mechc::server
