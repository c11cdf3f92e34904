#include "server/transport/item_call.h"

#include <utility>

namespace mechc::server {
namespace {

// A lot is full at either of these. An RPC thread does not look at its sockets while it gathers
// one, so a larger lot would hold up other calls.
constexpr size_t kFullLotItems = 128;
constexpr size_t kFullLotBytes = 64 << 10;
// Responses share a message up to this size.
constexpr size_t kFullMessageBytes = 256 << 10;
constexpr size_t kMostUnreadMessages = 2;

}  // namespace

ItemCall::ItemCall(const ServedMethod& method, const ItemRpc& rpc, Metrics::Method& metrics)
    : ApiCall(method, metrics), rpc_(rpc) {}

// The call is counted only now, since gRPC tells of a cancellation after the end of the requests.
ItemCall::~ItemCall() {
  if (charged_bytes_ > 0) runtime_.buffers.ReleaseReply(peer_, charged_bytes_);
  if (!outcome_) return;
  CountAsHandled((outcome_->ok() && has_caller_left_ ? WhyCallerLeft() : *outcome_).error_code());
}

std::unique_ptr<Stream> ItemCall::NewForSameMethod() const {
  return std::make_unique<ItemCall>(method_, rpc_, metrics_);
}

void ItemCall::Open(bool has_request) {
  peer_ = context_.peer();
  if (!Admit()) Abandon(DrainingStatus());
  OnAnotherRequest(has_request);
}

void ItemCall::OnAnotherRequest(bool has_arrived) {
  is_reading_ = false;
  if (!has_arrived) StopReading(grpc::Status::OK);
  if (!outcome_) {
    grpc::Slice& item = gathered_.items.emplace_back();
    if (!request_.TrySingleSlice(&item).ok() && !request_.DumpToSingleSlice(&item).ok()) {
      Abandon(RejectedStatus(Malformed(method_.descriptor().input_type()->full_name())));
    }
    gathered_.bytes += item.size();
  }
  request_.Clear();
  Advance();
}

void ItemCall::OnJobEnded(const grpc::Status& status) {
  has_job_ = false;
  in_hand_bytes_ = in_hand_.bytes;
  if (!is_writing()) start_of_wait_ = Clock::now();
  for (const std::string& reply : std::exchange(replies_, {})) {
    const grpc::Slice bytes(reply);
    Write({&bytes, 1});
  }
  if (!status.ok()) Abandon(status);
  Advance();
}

void ItemCall::OnReplyTaken() {
  start_of_wait_ = Clock::now();
  Advance();
}

void ItemCall::OnCallerLeft() {
  Abandon(WhyCallerLeft());
  Advance();
}

void ItemCall::OnTick() {
  const auto waited = Clock::now() - start_of_wait_;
  const bool is_idle = !has_job_ && in_hand_.items.empty() && gathered_.items.empty();
  if (is_writing() && !is_abandoned_ && IsReaderStalled(waited)) {
    runtime_.metrics.stalled_calls().Increment();
    context_.TryCancel();
    Abandon(grpc::Status::CANCELLED);
  } else if (is_idle && !is_writing() && waited >= runtime_.stall_timeout) {
    runtime_.metrics.stalled_calls().Increment();
    StopReading(StalledStatus(runtime_.stall_timeout.count()));
  }
  Advance();
}

void ItemCall::Advance() {
  if (runtime_.is_draining && !outcome_) {
    // The caller sends the rest to another replica, so only the job in hand is worth a wait.
    Abandon(DrainingStatus());
  }
  if (is_abandoned_ && has_job_ && runtime_.jobs.Withdraw(*this)) has_job_ = false;
  if (!is_abandoned_ && !has_job_ && unwritten().size() < kMostUnreadMessages) SubmitLot();
  if (is_abandoned_ && !has_job_) {
    gathered_ = in_hand_ = {};
    in_hand_bytes_ = 0;
  }
  ChargeBudget();

  if (outcome_) {
    if (!has_job_ && in_hand_.items.empty() && gathered_.items.empty()) Send(*outcome_);
  } else if (!is_reading_ && gathered_.items.size() < kFullLotItems &&
             gathered_.bytes < kFullLotBytes) {
    is_reading_ = true;
    ReadAnother();
  }
}

// If the queue is full, the stream waits, and tries again at the next tick.
void ItemCall::SubmitLot() {
  if (in_hand_.items.empty()) std::swap(in_hand_, gathered_);
  in_hand_bytes_ = in_hand_.bytes;
  if (in_hand_.items.empty()) return;
  if (!runtime_.buffers.HasRoomForReply(peer_)) return Abandon(UnreadRepliesStatus());
  size = in_hand_.items.front().size();
  has_job_ = runtime_.jobs.TrySubmit(*this);
}

void ItemCall::ChargeBudget() {
  size_t bytes = gathered_.bytes + in_hand_bytes_;
  for (const grpc::ByteBuffer& reply : unwritten()) bytes += reply.Length();
  bytes -= bytes % kMostUncountedReplyBytes;
  if (bytes > charged_bytes_) runtime_.buffers.HoldReply(peer_, bytes - charged_bytes_);
  if (bytes < charged_bytes_) runtime_.buffers.ReleaseReply(peer_, charged_bytes_ - bytes);
  charged_bytes_ = bytes;
}

void ItemCall::StopReading(const grpc::Status& status) {
  if (!outcome_) outcome_ = status;
}

void ItemCall::Abandon(const grpc::Status& status) {
  if (!std::exchange(is_abandoned_, true)) outcome_ = status;
}

JobPool::Job::Ending ItemCall::Run(Worker* worker, const Turn& turn) try {
  return EndJob(
      Attempt([this](const CallContext& call) { return AnswerForSlice(call); }, worker, &turn));
} catch (const Preempted&) {
  // Any responses are sent first, so that they do not wait for the long item.
  return replies_.empty() ? Ending::kPreempted : EndJob(grpc::Status::OK);
}

grpc::Status ItemCall::AnswerForSlice(const CallContext& call) {
  const size_t full_bytes = std::min(kFullMessageBytes, call.max_reply_bytes);
  do {
    const grpc::Slice& item = in_hand_.items.front();
    std::string response =
        rpc_.answer({reinterpret_cast<const char*>(item.begin()), item.size()}, call);
    if (replies_.empty() || replies_.back().size() + response.size() > full_bytes) {
      replies_.push_back(std::move(response));
    } else {
      replies_.back() += response;
    }
    in_hand_.bytes -= item.size();
    in_hand_.items.pop_front();
  } while (!in_hand_.items.empty() && replies_.size() == 1 && !call.turn->IsSliceOver());
  return grpc::Status::OK;
}

}  // namespace mechc::server
