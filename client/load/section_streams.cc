#include "client/load/section_streams.h"

#include <algorithm>
#include <deque>

#include <google/protobuf/unknown_field_set.h>

#include "client/common/channel.h"

namespace mechc::load {

class SectionStream {
 public:
  static constexpr Seconds kLifetime{1};

  SectionStream(Stub& stub, const std::string& path, double timeout_s, grpc::CompletionQueue& queue)
      : stub_(stub) {
    context_.set_deadline(DeadlineIn(kLifetime.count() + timeout_s));
    stream_ = stub.PrepareCall(&context_, path, &queue);
    stream_->StartCall(&written_);
    stream_->Read(&response_, &read_);
  }

  bool IsOpenOn(const Stub& stub) const { return &stub == &stub_ && !is_closed_; }
  bool IsOld() const { return Clock::now() > opened_ + kLifetime; }
  bool IsOver() const { return has_ended_ && !is_writing_; }

  void Send(std::unique_ptr<Call> call) {
    unsent_.push_back(std::move(call));
    WriteNext();
  }

  void Close() {
    is_closed_ = true;
    WriteNext();
  }

  Calls Handle(Event::Kind event, bool ok) {
    if (event == Event::kStreamEnded) return FailTheRest();
    if (event == Event::kWritten) {
      is_writing_ = false;
      if (!ok) StopWriting();
      WriteNext();
      return {};
    }
    if (!ok) {
      StopWriting();
      stream_->Finish(&status_, &ended_);
      return {};
    }
    Calls answered = TakeResults();
    stream_->Read(&response_, &read_);
    return answered;
  }

 private:
  void StopWriting() { is_closed_ = is_done_writing_ = true; }

  void WriteNext() {
    if (is_writing_ || is_done_writing_ || (unsent_.empty() && !is_closed_)) return;
    is_writing_ = true;
    if (unsent_.empty()) {
      is_done_writing_ = true;
      return stream_->WritesDone(&written_);
    }
    unanswered_.push_back(std::move(unsent_.front()));
    unsent_.pop_front();
    // Messages that are ready together share a packet.
    grpc::WriteOptions options;
    if (!unsent_.empty()) options.set_buffer_hint();
    stream_->Write(*unanswered_.back()->test.request, options, &written_);
  }

  // Splits the response into its results, and leaves each unparsed, as a call's reply is.
  Calls TakeResults() {
    grpc::Slice bytes;
    google::protobuf::UnknownFieldSet results;
    const bool is_read = response_.DumpToSingleSlice(&bytes).ok() &&
                         results.ParseFromArray(bytes.begin(), static_cast<int>(bytes.size()));
    response_.Clear();
    if (!is_read || results.field_count() > std::ssize(unanswered_)) context_.TryCancel();
    Calls answered;
    for (int i = 0; i < results.field_count() && !unanswered_.empty(); ++i) {
      const google::protobuf::UnknownField& result = results.field(i);
      if (result.type() != google::protobuf::UnknownField::TYPE_LENGTH_DELIMITED) continue;
      Call& call = *answered.emplace_back(std::move(unanswered_.front()));
      unanswered_.pop_front();
      if (!call.test.is_checked) continue;
      const grpc::Slice reply(result.length_delimited());
      call.reply = grpc::ByteBuffer(&reply, 1);
    }
    return answered;
  }

  Calls FailTheRest() {
    has_ended_ = true;
    if (status_.ok()) status_ = {grpc::INTERNAL, "the stream ended with no result for a section"};
    Calls failed;
    for (auto* calls : {&unanswered_, &unsent_}) {
      std::ranges::move(*calls, std::back_inserter(failed));
    }
    for (const auto& call : failed) call->status = status_;
    return failed;
  }

  const Stub& stub_;
  const Clock::time_point opened_ = Clock::now();
  grpc::ClientContext context_;
  std::unique_ptr<grpc::ClientAsyncReaderWriter<google::protobuf::Message, grpc::ByteBuffer>>
      stream_;
  Event written_{.kind = Event::kWritten, .stream = this};
  Event read_{.kind = Event::kRead, .stream = this};
  Event ended_{.kind = Event::kStreamEnded, .stream = this};
  std::deque<std::unique_ptr<Call>> unsent_;
  std::deque<std::unique_ptr<Call>> unanswered_;
  grpc::ByteBuffer response_;
  grpc::Status status_;
  bool is_writing_ = true;  // Starting the call counts as a write.
  bool is_closed_ = false;  // A closed stream takes no more sections.
  bool is_done_writing_ = false;
  bool has_ended_ = false;
};

SectionStreams::SectionStreams(grpc::CompletionQueue& queue, double timeout_s)
    : queue_(queue), timeout_s_(timeout_s) {}

SectionStreams::~SectionStreams() = default;

void SectionStreams::Send(Stub& stub, const std::string& path, std::unique_ptr<Call> call) {
  const std::lock_guard lock(mutex_);
  for (SectionStream& stream : streams_) {
    if (!stream.IsOpenOn(stub)) continue;
    if (!stream.IsOld()) return stream.Send(std::move(call));
    stream.Close();
  }
  streams_.emplace_back(stub, path, timeout_s_, queue_).Send(std::move(call));
}

Calls SectionStreams::Handle(const Event& event, bool ok) {
  const std::lock_guard lock(mutex_);
  SectionStream* const stream = event.stream;
  Calls ended = stream->Handle(event.kind, ok);
  if (stream->IsOver()) {
    streams_.remove_if([stream](const SectionStream& each) { return &each == stream; });
    if (streams_.empty()) are_over_.notify_all();
  }
  return ended;
}

void SectionStreams::Close() {
  const std::lock_guard lock(mutex_);
  for (SectionStream& stream : streams_) stream.Close();
}

bool SectionStreams::AreOver() {
  const std::lock_guard lock(mutex_);
  return streams_.empty();
}

void SectionStreams::WaitUntilOver() {
  std::unique_lock lock(mutex_);
  are_over_.wait(lock, [this] { return streams_.empty(); });
}

}  // namespace mechc::load
