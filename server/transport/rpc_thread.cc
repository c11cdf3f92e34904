#include "server/transport/rpc_thread.h"

#include <deque>
#include <memory>
#include <thread>

#include <absl/container/flat_hash_set.h>

#include "server/transport/call.h"
#include "server/transport/health_call.h"
#include "server/transport/item_call.h"

namespace mechc::server {
namespace {

using namespace std::chrono_literals;

// This many streams wait for each method, so that a burst of calls need not queue inside gRPC.
constexpr int kWaitingPerMethod = 64;
constexpr auto kTickInterval = 100ms;
constexpr auto kProbePollInterval = 20ms;

// Owns the streams of one completion queue, and passes each event to its stream.
class StreamSet {
 public:
  StreamSet(Runtime& runtime, RawService& health, grpc::ServerCompletionQueue& queue)
      : runtime_(runtime), queue_(queue) {
    for (int index = 0; index < health.descriptor().method_count(); ++index) {
      Await<HealthCall>({runtime, health, index, queue});
    }
    ScheduleTick();
  }

  template <typename Kind>
  void AwaitMethods(const auto& rpcs) {
    const google::protobuf::ServiceDescriptor& service = runtime_.service.descriptor();
    for (const auto& rpc : rpcs) {
      const std::string name(rpc.name);
      const ServedMethod method{runtime_, runtime_.service, service.FindMethodByName(name)->index(),
                                queue_};
      Await<Kind>(method, rpc, metrics_.emplace_back(runtime_.metrics, method.descriptor()));
    }
  }

  void HandleEvent(void* tag, bool ok) {
    if (tag == &tick_) return Tick();
    const auto [stream, event] = *static_cast<const Stream::Event*>(tag);
    if (event == Stream::Event::kArrival && ok) Replace(stream);
    if (stream.HandleEvent(event, ok)) all_.erase(&stream);
    // Each stream that gets a call is replaced, so the set empties only when the server stops.
    if (all_.empty()) tick_.Cancel();
  }

 private:
  template <typename Kind>
  void Await(const ServedMethod& method, auto&... more) {
    for (int i = 0; i < kWaitingPerMethod; ++i)
      all_.insert(std::make_unique<Kind>(method, more...));
  }

  void Replace(const Stream& arrival) {
    runtime_.accept_gate.IfOpen([&] { all_.insert(arrival.NewForSameMethod()); });
  }

  // Ticks come from an alarm, which costs less than a deadline on each wait for the queue.
  void ScheduleTick() {
    tick_.Set(&queue_, gpr_time_from_millis(kTickInterval.count(), GPR_TIMESPAN), &tick_);
  }

  void Tick() {
    if (all_.empty()) return queue_.Shutdown();
    const auto now = Stream::Clock::now();
    for (const auto& stream : all_) stream->Tick(now);
    ScheduleTick();
  }

  Runtime& runtime_;
  grpc::ServerCompletionQueue& queue_;
  std::deque<Metrics::Method> metrics_;
  absl::flat_hash_set<std::unique_ptr<Stream>> all_;
  grpc::Alarm tick_;
};

}  // namespace

std::jthread ServeApi(const Api& api, Runtime& runtime, RawService& health,
                      grpc::ServerCompletionQueue& queue) {
  auto streams = std::make_unique<StreamSet>(runtime, health, queue);
  streams->AwaitMethods<Call>(api.rpcs);
  streams->AwaitMethods<ItemCall>(api.item_rpcs);
  return std::jthread([streams = std::move(streams), &queue] {
    void* tag = nullptr;
    bool ok = false;
    while (queue.Next(&tag, &ok)) streams->HandleEvent(tag, ok);
  });
}

// This thread polls its queue and sleeps in between. A thread that blocks on any queue also reads
// the API's sockets, and would then have to wake an RPC thread for each call.
std::jthread ServeProbes(Runtime& runtime, RawService& health, grpc::ServerCompletionQueue& queue) {
  return std::jthread([streams = std::make_unique<StreamSet>(runtime, health, queue), &queue] {
    void* tag = nullptr;
    bool ok = false;
    for (;;) {
      const auto next = queue.AsyncNext(&tag, &ok, gpr_time_0(GPR_CLOCK_MONOTONIC));
      if (next == grpc::CompletionQueue::SHUTDOWN) return;
      if (next == grpc::CompletionQueue::GOT_EVENT) streams->HandleEvent(tag, ok);
      if (next == grpc::CompletionQueue::TIMEOUT) std::this_thread::sleep_for(kProbePollInterval);
    }
  });
}

}  // namespace mechc::server
