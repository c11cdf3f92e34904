#pragma once

#include <functional>
#include <vector>

#include <Eigen/Core>

// Finds the greatest eigenvalue of a symmetric operator, by Lanczos's method with no restarts.
//
// A frame that is mostly in tension has a greatest eigenvalue near zero, among many others. The
// restarted method of the Spectra library does not converge on that. This one does, and keeps only
// three vectors. Its vectors drift from being orthogonal, which does no harm to the greatest value.
namespace mechc::frame {

class Lanczos {
 public:
  using Operator = std::function<Eigen::VectorXd(const Eigen::VectorXd&)>;

  Lanczos(Eigen::Index size, Operator times);

  double greatest() const { return greatest_; }
  // An eigenvalue that is no larger than this cannot be told from zero.
  double noise() const { return noise_; }

  Eigen::VectorXd Eigenvector() const;

 private:
  // Calls `visit` with each vector of the basis and its column of the tridiagonal matrix, for as
  // long as that returns true.
  void Run(const std::function<bool(const Eigen::VectorXd&, double diagonal, double below)>& visit)
      const;
  bool HasConverged();
  // Returns the eigenvector in terms of the basis.
  Eigen::VectorXd Weights() const;

  Eigen::Index size_;
  Operator times_;
  std::vector<double> diagonal_, below_;
  double greatest_ = 0;
  double noise_ = 0;
};

}  // namespace mechc::frame
