#include <ctime>
#include <memory>
#include <numbers>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "core/rejection/limits.h"
#include "server/handlers/forecast.h"
#include "server/handlers/handlers.h"
#include "server/handlers/section_answer.h"
#include "server/handlers/section_result.h"

namespace mechc::server {
namespace {

// Unlike the time of day, this does not grow while other work has the CPU.
double ThreadSeconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

// Steps of this size visit every place in a ring, and any run of them is spread evenly round it.
size_t GoldenStride(size_t count) {
  auto stride = static_cast<size_t>(static_cast<double>(count) / std::numbers::phi);
  while (std::gcd(stride, count) != 1) ++stride;
  return stride;
}

// Builds a batch in slices. It takes the sections in a scattered order, so that the first few
// foretell the rest, and a batch that cannot be answered is refused before much is spent on it.
class SlicedBatch : public std::enable_shared_from_this<SlicedBatch> {
 public:
  SlicedBatch(const v1::BatchBuildSectionsRequest& request, ResultOptions options)
      : request_(request), options_(std::move(options)), results_(request.sections_size()) {}

  grpc::Status QueueNextSlice(const CallContext& call) {
    const double share_left = static_cast<double>(results_.size() - done_) /
                              static_cast<double>(std::max<size_t>(done_, 1));
    return call.ContinueLater(std::bind_front(&SlicedBatch::RunSlice, shared_from_this()),
                              time_spent_ * share_left);
  }

 private:
  grpc::Status RunSlice(const CallContext& call) {
    // The first slice only measures the pace, so that batches that must wait hold few results.
    constexpr size_t kFirstSliceSections = 16;
    const double start = ThreadSeconds();
    do {
      BuildNext(call);
      RequireRoom(call.max_reply_bytes);
      if (done_ == results_.size()) return Finish(call);
    } while (done_ != kFirstSliceSections && !call.turn->IsSliceOver());
    time_spent_ += Seconds(ThreadSeconds() - start);

    const auto left = call.callers_deadline - std::chrono::system_clock::now();
    if (Seconds(seconds_.LeastRest()) > std::max<Seconds>(left, {})) {
      const double allowed = Seconds(left).count() + seconds_.Total() - seconds_.Rest();
      return DeadlineTooShortStatus(results_.size(), seconds_.Total(), std::max(0.0, allowed));
    }
    return QueueNextSlice(call);
  }

  void BuildNext(const CallContext& call) {
    const size_t index = done_ * stride_ % results_.size();
    const v1::Section& asked = request_.sections(static_cast<int>(index));
    // Reading the thread's clock takes a system call, which a quick section is not worth.
    const bool is_timed = options_.analysis.AsksForAnalysis() || !IsQuickToBuild(asked);
    const double start = is_timed ? ThreadSeconds() : 0;
    EncodedResult result = ResultOf(asked, options_, call);
    seconds_.Add(is_timed ? ThreadSeconds() - start : 0);

    const size_t bare_size = result.bytes.size() - result.outline_bytes;
    bytes_.Add(static_cast<double>(result.bytes.size()));
    bare_bytes_.Add(static_cast<double>(bare_size));
    largest_ = std::max(largest_, result.bytes.size());
    largest_bare_ = std::max(largest_bare_, bare_size);
    results_[index] = std::move(result.bytes);
    ++done_;
  }

  void RequireRoom(size_t limit) const {
    if (bytes_.LeastTotal() <= static_cast<double>(limit)) return;
    std::vector<std::string> remedies;
    if (largest_ <= limit) remedies = {"send fewer sections", "call StreamSections"};
    if (bare_bytes_.Total() <= static_cast<double>(limit)) {
      remedies.emplace_back("leave include_outlines off");
    } else if (remedies.empty() && largest_bare_ <= limit) {
      remedies.emplace_back("send fewer sections and leave include_outlines off");
    }
    const double each = bytes_.Total() / static_cast<double>(results_.size());
    ReplyTooLarge reply(
        std::llround(bytes_.Total()), std::move(remedies),
        {fmt::format("sections has {}, and {} such sections would fit", results_.size(),
                     std::floor(static_cast<double>(limit) / each))});
    reply.is_forecast = done_ < results_.size();
    throw ReplyTooLarge(reply);
  }

  grpc::Status Finish(const CallContext& call) {
    call.encoded_fields.reserve(static_cast<size_t>(bytes_.Total()));
    for (const std::string& result : std::exchange(results_, {})) call.encoded_fields += result;
    return grpc::Status::OK;
  }

  const v1::BatchBuildSectionsRequest& request_;
  const ResultOptions options_;
  std::vector<std::string> results_;
  const size_t stride_ = GoldenStride(results_.size());
  size_t done_ = 0;
  Seconds time_spent_{};

  Forecast seconds_{results_.size()};
  // A bare result is one without its outline.
  Forecast bytes_{results_.size()};
  Forecast bare_bytes_{results_.size()};
  size_t largest_ = 0;
  size_t largest_bare_ = 0;
};

}  // namespace

grpc::Status HandleBatchBuildSections(const v1::BatchBuildSectionsRequest& request,
                                      v1::BatchBuildSectionsResponse& /*response*/,
                                      const CallContext& call) {
  constexpr Range kBatchSize{.min = 1, .max = 2000};
  const Quantity size{.scope = Scope::kRequest,
                      .name = "sections",
                      .unit = "",
                      .value = static_cast<double>(request.sections_size()),
                      .subject = "the number of sections"};
  Rejection faults;
  CheckRange(size, kBatchSize, faults);
  ResultOptions options(request, faults);
  if (!faults.empty()) return call.Reject(faults);
  return std::make_shared<SlicedBatch>(request, std::move(options))->QueueNextSlice(call);
}

}  // namespace mechc::server
