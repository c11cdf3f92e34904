#include "worker/io/notices.h"

#include <fmt/format.h>

#include "worker/io/channel.h"

namespace mechc::worker {

Refusal::Refusal(const std::string& path, Reason reason, std::string_view what)
    : Refusal({Scope::kIntent, path, reason, fmt::format("{} {}", path, what)}) {}

Refusal::Refusal(const Violation& violation) {
  message.set_parameter(violation.parameter);
  message.set_reason(static_cast<int>(violation.reason));
  message.set_message(violation.message);
  if (violation.value) message.set_value(*violation.value);
  if (violation.limit) message.set_limit(violation.limit->value);
}

void Announce(const std::string& path) {
  cad::v1::Answer notice;
  notice.set_starting(path);
  Send(kSocket, notice);
}

void Forewarn(const Refusal& refusal) {
  cad::v1::Answer notice;
  *notice.mutable_provisional() = refusal.message;
  Send(kSocket, notice);
}

}  // namespace mechc::worker
