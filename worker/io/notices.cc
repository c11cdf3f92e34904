#include "worker/io/notices.h"

#include <fmt/format.h>

#include "cad/v1/job.pb.h"
#include "worker/io/channel.h"

namespace mechc::worker {

Rejected::Rejected(const std::string& path, Reason reason, std::string_view what)
    : violation{Scope::kIntent, path, reason, fmt::format("{} {}", path, what)} {}

void Announce(const std::string& path) {
  cad::v1::Answer notice;
  notice.set_starting(path);
  Send(kSocket, notice);
}

void NoteConstructed() {
  cad::v1::Answer notice;
  notice.set_constructed(true);
  Send(kSocket, notice);
}

}  // namespace mechc::worker
