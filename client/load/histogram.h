// A histogram of latencies, whose buckets grow by a fixed ratio from 1 microsecond up.
#pragma once

#include <cstdint>
#include <vector>

namespace mechc::load {

class Histogram {
 public:
  static constexpr double kBucketRatio = 1.005;

  void Add(double seconds);
  void Add(const Histogram& other);

  int64_t count() const { return count_; }

  // Returns the least latency that this share of all calls is within. The result is never too low.
  // Above 1 microsecond, it is too high by at most kBucketRatio. A share of 1 gives the greatest
  // latency exactly, and an empty histogram gives 0.
  double Quantile(double share) const;

 private:
  std::vector<int64_t> buckets_;
  int64_t count_ = 0;
  double greatest_ = 0;
};

}  // namespace mechc::load
