#include "worker/kernel/isolation.h"

#include <csignal>
#include <sstream>

#include <BinTools.hxx>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cad/v1/job.pb.h"
#include "core/history/codec.h"
#include "worker/io/channel.h"
#include "worker/io/notices.h"

namespace mechc::worker {
namespace {

bool is_isolated = false;

// A step has the same address in both processes, so that stands for it.
cad::v1::Result Packed(const Body& body) {
  cad::v1::Result result;
  std::ostringstream solids;
  BinTools::Write(body.shape(), solids);
  result.set_solids(std::move(solids).str());
  result.set_rough_volume_mm3(body.rough_volume());
  for (const TopoDS_Face& face : FacesOf(body.shape())) {
    const Lineage& lineage = body.LineageOf(face);
    cad::v1::Result::Lineage& packed = *result.add_faces();
    for (const part::Step* step : lineage.makers) packed.add_makers(std::bit_cast<uint64_t>(step));
    packed.mutable_ids()->Add(lineage.ids.begin(), lineage.ids.end());
    packed.set_changed_by(std::bit_cast<uint64_t>(lineage.changed_by));
    packed.set_arrival(std::bit_cast<uint64_t>(lineage.arrival));
  }
  return result;
}

Body Unpacked(const cad::v1::Result& result) {
  std::istringstream bytes(result.solids());
  TopoDS_Shape solids;
  BinTools::Read(solids, bytes);
  const auto unpacked = [](const cad::v1::Result::Lineage& face) -> Lineage {
    const auto step_at = std::bit_cast<const part::Step*, uint64_t>;
    return {Mapped(face.makers(), step_at),
            {face.ids().begin(), face.ids().end()},
            step_at(face.changed_by()),
            step_at(face.arrival())};
  };
  return {solids, Mapped(result.faces(), unpacked), result.rough_volume_mm3()};
}

[[noreturn]] void WorkAndExit(const std::function<Body()>& work, std::chrono::seconds most_cpu,
                              int socket) {
  const itimerval timer{.it_interval = {}, .it_value = {.tv_sec = most_cpu.count(), .tv_usec = 0}};
  setitimer(ITIMER_PROF, &timer, nullptr);
  try {
    Send(socket, Packed(work()));
  } catch (const Rejected& rejected) {
    cad::v1::Result result;
    result.set_violation(part::Encode(rejected.violation));
    Send(socket, result);
  } catch (const Standard_OutOfMemory&) {
    _exit(kOutOfMemoryExitCode);
  } catch (...) {
    _exit(EXIT_FAILURE);
  }
  _exit(EXIT_SUCCESS);
}

// Running out of memory, or being killed from outside, says nothing of the work. The worker then
// ends in the same way, and the server gives the caller that cause.
void ShareOutsideFate(int status) {
  if (WIFEXITED(status) && WEXITSTATUS(status) == kOutOfMemoryExitCode)
    throw Standard_OutOfMemory();
  if (WIFSIGNALED(status) && IsFromOutside(WTERMSIG(status))) raise(WTERMSIG(status));
}

}  // namespace

Outcome Isolated(const std::function<Body()>& work, std::chrono::seconds most_cpu) {
  std::array<int, 2> sockets{};
  const pid_t parent = getpid();
  const pid_t child = socketpair(AF_UNIX, SOCK_STREAM, 0, sockets.data()) == 0 ? fork() : -1;
  if (child < 0) throw Standard_OutOfMemory();
  if (child == 0) {
    is_isolated = true;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(EXIT_FAILURE);  // The worker died before that call.
    // Otherwise the server would not see at once that the worker has died.
    dup2(open("/dev/null", O_WRONLY), kSocket);
    WorkAndExit(work, most_cpu, sockets[1]);
  }
  close(sockets[1]);
  cad::v1::Result result;
  const bool has_answered = Receive(sockets[0], result);
  close(sockets[0]);
  int status = 0;
  waitpid(child, &status, 0);
  ShareOutsideFate(status);
  if (!has_answered) return {.has_hung = WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF};
  if (result.has_violation()) throw Rejected(part::DecodeViolation(result.violation()));
  return {Unpacked(result)};
}

bool IsIsolated() { return is_isolated; }

}  // namespace mechc::worker
