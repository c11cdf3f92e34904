// mechc-worker SERVER_PID MEMORY_BYTES CACHE_BYTES: does one job at a time for its server.

#include <csignal>
#include <cstdio>
#include <fstream>
#include <new>

#include <Message.hxx>
#include <Message_Messenger.hxx>
#include <STEPControl_Controller.hxx>
#include <Standard_OutOfMemory.hxx>
#include <absl/strings/numbers.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/history/codec.h"
#include "worker/io/channel.h"
#include "worker/io/notices.h"
#include "worker/kernel/second_core.h"
#include "worker/part_job.h"

namespace mechc::worker {
namespace {

using cad::v1::Answer;
using cad::v1::Job;

// The kernel's state cannot be trusted once memory has run out, so the server starts another
// worker.
[[noreturn]] void RunOutOfMemory() { _exit(kOutOfMemoryExitCode); }

void Confine([[maybe_unused]] rlim_t memory_bytes) {
  const auto limit = [](auto resource, rlim_t most) {
    const rlimit both{most, most};
    setrlimit(resource, &both);  // It fails only if the limit is lower already.
  };
  limit(RLIMIT_CORE, 0);
#ifndef __SANITIZE_ADDRESS__  // AddressSanitizer reserves terabytes.
  limit(RLIMIT_DATA, memory_bytes);
#endif
  std::set_new_handler(RunOutOfMemory);
  // If the machine runs short first, Linux then kills this and not the server.
  std::ofstream("/proc/self/oom_score_adj") << 1000;
}

Answer Do(const Job& job, Cache& cache) {
  Answer answer;
  try {
    DoPart(job.part(), cache, answer);
  } catch (const Rejected& rejected) {
    answer.set_violation(part::Encode(rejected.violation));
  } catch (const Standard_OutOfMemory&) {
    RunOutOfMemory();
  } catch (const Standard_Failure& failure) {
    answer.set_fault(std::string("it raised ") + failure.DynamicType()->Name());
  } catch (const std::runtime_error& error) {
    answer.set_fault(error.what());
  }
  for (std::string& prefix : cache.Prefixes()) answer.add_cached_prefixes(std::move(prefix));
  return answer;
}

}  // namespace
}  // namespace mechc::worker

int main(int argc, char** argv) {
  using namespace mechc::worker;

  pid_t server = 0;
  rlim_t memory_bytes = 0;
  size_t cache_bytes = 0;
  if (argc != 4 || !absl::SimpleAtoi(argv[1], &server) ||
      !absl::SimpleAtoi(argv[2], &memory_bytes) || !absl::SimpleAtoi(argv[3], &cache_bytes)) {
    std::fputs("mechc-worker is started by mechc-server, and is of no use alone\n", stderr);
    return 2;
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != server) return EXIT_FAILURE;  // The server died before that call.

  Message::DefaultMessenger()->ChangePrinters().Clear();
  STEPControl_Controller::Init();
  SecondCore::Reserve();
  Confine(memory_bytes);

  Cache cache(cache_bytes);
  Answer answer;
  for (Job job; Send(kSocket, answer) && Receive(kSocket, job);) answer = Do(job, cache);
  _exit(EXIT_SUCCESS);  // What the kernel makes at its start refers to itself, and is never freed.
}
