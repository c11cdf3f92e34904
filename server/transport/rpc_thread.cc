#include "server/transport/rpc_thread.h"

#include <deque>
#include <memory>
#include <thread>

#include <absl/container/flat_hash_set.h>

#include "server/handlers/handlers.h"
#include "server/transport/call.h"
#include "server/transport/health_call.h"

namespace mechc::server {
namespace {

using namespace std::chrono_literals;

// Enough that a burst of calls finds places waiting, and need not queue inside gRPC.
constexpr int kWaitingPerDoor = 32;
constexpr auto kTimeBetweenRounds = 100ms;
constexpr auto kProbesNap = 20ms;

// The calls on one completion queue.
class Streams {
 public:
  Streams(Runtime& runtime, RawService& health, grpc::ServerCompletionQueue& queue)
      : runtime_(runtime), queue_(queue) {
    for (int method = 0; method < health.descriptor().method_count(); ++method) {
      Await<HealthCall>(Door{runtime, health, method, queue});
    }
    AwaitRound();
  }

  void AwaitApi() {
    const google::protobuf::ServiceDescriptor& service = runtime_.service.descriptor();
    for (const Rpc& rpc : Rpcs()) {
      const std::string name(rpc.name);
      Await<Call>({runtime_, runtime_.service, service.FindMethodByName(name)->index(), queue_},
                  rpc, metrics_.emplace_back(runtime_.metrics, service.full_name(), name));
    }
  }

  void Note(void* tag, bool ok) {
    if (tag == &round_) return MakeRound();
    const auto [stream, event] = *static_cast<const Stream::Event*>(tag);
    if (event == Stream::Event::kArrival && ok) Replace(stream);
    if (stream.Note(event, ok)) all_.erase(&stream);
    // Each arrival is replaced, so none is left only once the server has stopped taking calls.
    if (all_.empty()) round_.Cancel();
  }

 private:
  template <typename Kind>
  void Await(const Door& door, auto&... more) {
    for (int i = 0; i < kWaitingPerDoor; ++i) all_.insert(std::make_unique<Kind>(door, more...));
  }

  void Replace(const Stream& arrival) {
    runtime_.intake.IfOpen([&] { all_.insert(arrival.Successor()); });
  }

  // An alarm costs less than a deadline on each wait for the queue.
  void AwaitRound() {
    round_.Set(&queue_, gpr_time_from_millis(kTimeBetweenRounds.count(), GPR_TIMESPAN), &round_);
  }

  void MakeRound() {
    if (all_.empty()) return queue_.Shutdown();
    const auto now = Stream::Clock::now();
    for (const auto& stream : all_) stream->Tend(now);
    AwaitRound();
  }

  Runtime& runtime_;
  grpc::ServerCompletionQueue& queue_;
  std::deque<Metrics::Method> metrics_;
  absl::flat_hash_set<std::unique_ptr<Stream>> all_;
  grpc::Alarm round_;
};

}  // namespace

std::jthread ServeApi(Runtime& runtime, RawService& health, grpc::ServerCompletionQueue& queue) {
  auto streams = std::make_unique<Streams>(runtime, health, queue);
  streams->AwaitApi();
  return std::jthread([streams = std::move(streams), &queue] {
    void* tag = nullptr;
    bool ok = false;
    while (queue.Next(&tag, &ok)) streams->Note(tag, ok);
  });
}

// It naps between looks. A thread that waits on any queue reads the API's sockets too, and then
// has to wake another for each call.
std::jthread ServeProbes(Runtime& runtime, RawService& health, grpc::ServerCompletionQueue& queue) {
  return std::jthread([streams = std::make_unique<Streams>(runtime, health, queue), &queue] {
    void* tag = nullptr;
    bool ok = false;
    for (;;) {
      const auto next = queue.AsyncNext(&tag, &ok, gpr_time_0(GPR_CLOCK_MONOTONIC));
      if (next == grpc::CompletionQueue::SHUTDOWN) return;
      if (next == grpc::CompletionQueue::GOT_EVENT) streams->Note(tag, ok);
      if (next == grpc::CompletionQueue::TIMEOUT) std::this_thread::sleep_for(kProbesNap);
    }
  });
}

}  // namespace mechc::server
