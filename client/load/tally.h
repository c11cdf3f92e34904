// Counts a load test's calls and their latencies, by outcome.
#pragma once

#include <map>
#include <string>

#include "client/load/histogram.h"
#include "client/load/workload.h"

namespace mechc::load {

// An Outcome says how a call ended.
struct Outcome {
  enum Verdict {
    kGood,    // The request was built, or was rejected as intended.
    kFailed,  // The call was refused, late, lost or never sent.
    kWrong,   // The server gave a wrong answer.
  };

  Kind::Id kind;
  Verdict verdict;
  std::string status;  // gRPC's name for the code, or NOT_SENT.
  std::string reason;  // The reason in a failure's ErrorInfo, such as OVERLOADED.

  bool operator<(const Outcome& other) const {
    return std::tie(kind, verdict, status, reason) <
           std::tie(other.kind, other.verdict, other.status, other.reason);
  }
};

struct Tally {
  struct Row {
    Histogram latency;
    std::string example;  // What was wrong with the first such call.
  };

  void Add(const Tally& other);

  int64_t Count(Outcome::Verdict verdict) const;
  Histogram Latency() const;  // Covers every call, whatever its outcome.

  std::map<Outcome, Row> rows;
  int64_t sections = 0;  // Counts only the sections of good calls.
  int64_t checked = 0;
  // Rates use these two: the good calls that ended within the measured time, and their sections.
  int64_t timely_calls = 0;
  int64_t timely_sections = 0;
};

}  // namespace mechc::load
