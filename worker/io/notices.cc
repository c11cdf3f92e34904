#include "worker/io/notices.h"

#include <fmt/format.h>

#include "cad/v1/job.pb.h"
#include "worker/io/channel.h"

namespace mechc::worker {
namespace {

std::string& Announced() {
  static std::string path;
  return path;
}

}  // namespace

Rejected::Rejected(const std::string& path, Reason reason, std::string_view what)
    : violation{Scope::kIntent, path, reason, fmt::format("{} {}", path, what)} {}

void Announce(const std::string& path) {
  Announced() = path;
  cad::v1::Answer notice;
  notice.set_starting(path);
  Send(kSocket, notice);
}

void NoteConstructed() { ConstructedSteps().push_back(Announced()); }

std::vector<std::string>& ConstructedSteps() {
  static std::vector<std::string> paths;
  return paths;
}

}  // namespace mechc::worker
