#include "worker/part/notices.h"

#include <fmt/format.h>

#include "worker/channel.h"

namespace mechc::worker {

Refusal::Refusal(const std::string& path, Reason reason, std::string_view what) {
  message.set_parameter(path);
  message.set_reason(static_cast<int>(reason));
  message.set_message(fmt::format("{} {}", path, what));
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
