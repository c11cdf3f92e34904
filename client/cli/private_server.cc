#include "client/cli/private_server.h"

#include <array>
#include <csignal>
#include <filesystem>
#include <system_error>
#include <vector>

#include <absl/random/random.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client/common/failure.h"

namespace mechc::cli {
namespace {

// Returns our environment without the MECHC_* variables, which are meant for a deployed server.
std::vector<char*> Environment() {
  std::vector<char*> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("MECHC_")) variables.push_back(*variable);
  }
  variables.push_back(nullptr);
  return variables;
}

pid_t Spawn(const std::string& program, const std::string& endpoint, bool has_worker, int log) {
  const std::vector<char*> environment = Environment();
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (child > 0) return child;

  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() == parent && dup2(log, STDERR_FILENO) >= 0) {
    execle(program.c_str(), program.c_str(), "--listen", endpoint.c_str(), "--metrics-listen=off",
           "--rpc-threads=1", "--job-threads=1", "--grace-period=0", "--max-reply-bytes=1073741824",
           "--max-stream-bytes=1073741824", "--max-request-bytes=134217728",
           "--worker-memory-mib=2048", "--job-timeout=3600",
           has_worker ? "--workers=1" : "--workers=0", nullptr, environment.data());
  }
  _exit(EXIT_FAILURE);
}

}  // namespace

PrivateServer::PrivateServer(bool has_worker)
    : endpoint_(fmt::format("unix-abstract:mechc-{:x}", absl::Uniform<uint64_t>(absl::BitGen()))),
      has_worker_(has_worker) {
  const std::string program =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("mechc-server");
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category(), "pipe");
  }
  pid_ = Spawn(program, endpoint_, has_worker, ends[1]);
  close(ends[1]);
  log_ = fdopen(ends[0], "r");

  std::string last_line = "it is missing, or cannot be run";
  for (std::array<char, 1024> line{}; std::fgets(line.data(), line.size(), log_) != nullptr;) {
    last_line = line.data();
    if (last_line.find(R"("message":"serving")") != std::string::npos) return;
  }
  Stop();
  throw Failure(ExitCode::kUnreachable, fmt::format("cannot start {}: {}", program, last_line));
}

PrivateServer::~PrivateServer() { Stop(); }

// The server has no state and no other callers, so it can be killed outright. One that has a worker
// is stopped gently, so that it reaps that process. A container may have no init that would.
void PrivateServer::Stop() const {
  kill(pid_, has_worker_ ? SIGTERM : SIGKILL);
  waitpid(pid_, nullptr, 0);
  std::fclose(log_);
}

}  // namespace mechc::cli
