// One call with any number of requests, or items, each of which gets a response, in order.
//
// The RPC thread only reads and writes. It gathers items while a job thread answers the last lot
// for a slice of time, and the responses of a slice share a message. So a busy stream pays little
// for each item, and a lone item is answered at once.
//
// Nothing is answered while two messages are unread, and nothing is read while a full lot waits.
// HTTP/2's flow control then holds the caller back.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "server/transport/api_call.h"

namespace mechc::server {

class ItemCall final : public ApiCall {
 public:
  ItemCall(const ServedMethod& method, const ItemRpc& rpc, Metrics::Method& metrics);
  ~ItemCall() override;

  std::unique_ptr<Stream> NewForSameMethod() const override;

 private:
  // Some encoded requests, in order.
  struct Lot {
    std::deque<grpc::Slice> items;
    size_t bytes = 0;
  };

  void Start() override { Open(/*has_request=*/true); }
  void OnNoRequest() override { Open(/*has_request=*/false); }
  void Open(bool has_request);
  void OnAnotherRequest(bool has_arrived) override;
  void OnJobEnded(const grpc::Status& status) override;
  void OnReplyTaken() override;
  void OnCallerLeft() override;
  void OnTick() override;

  // Starts whatever may now be started: a job, a read, or the end of the call.
  void Advance();
  void SubmitLot();
  void ChargeBudget();
  // Reads no more. The call ends with this status when the items that were read are answered.
  void StopReading(const grpc::Status& status);
  // Ends the call with this status as soon as no job is running.
  void Abandon(const grpc::Status& status);

  // These two run on a job thread.
  Ending Run(Worker* worker, const Turn& turn) override;
  grpc::Status AnswerForSlice(const CallContext& call);

  const ItemRpc& rpc_;
  Lot gathered_;
  bool is_reading_ = false;
  bool has_job_ = false;
  bool is_abandoned_ = false;
  std::optional<grpc::Status> outcome_;
  // This is when the server last began to wait for the caller, to read or to send.
  Clock::time_point start_of_wait_;

  // While there is a job, only its thread may use these two.
  Lot in_hand_;
  std::vector<std::string> replies_;

  // All that the call holds is charged to its connection, as unread replies are.
  std::string peer_;
  size_t in_hand_bytes_ = 0;
  size_t charged_bytes_ = 0;
};

}  // namespace mechc::server
