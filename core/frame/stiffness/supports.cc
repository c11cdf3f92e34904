#include "core/frame/stiffness/supports.h"

#include <Eigen/Dense>
#include <fmt/format.h>

#include "core/frame/faults.h"

namespace mechc::frame {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// Supports that miss a line by under this share of the frame's size lie on that line.
constexpr double kLeastLeverShare = 1e-5;

Index HeldUnknownCount(Support support) {
  return support == Support::kFixed ? kNodeUnknowns : support == Support::kNone ? 0 : 3;
}

// The six rigid motions of the nodes, as columns. Each moves the furthest node by about 1.
struct RigidMotions {
  explicit RigidMotions(const Model& model)
      : columns(MatrixXd::Zero(std::ssize(model.nodes) * kNodeUnknowns, kNodeUnknowns)) {
    const Xyz pivot = model.nodes.front().place;
    for (const Node& node : model.nodes) size = std::max(size, (node.place - pivot).Length());
    for (Index first = 0; const Node& node : model.nodes) {
      columns.block<3, 3>(first, 0).setIdentity();
      columns.block<3, 3>(first, 3) =
          Eigen::Matrix3d::Identity().colwise().cross(ToEigen(node.place - pivot) / size);
      columns.block<3, 3>(first + 3, 3).diagonal().setConstant(1 / size);
      first += kNodeUnknowns;
    }
  }

  // Returns the rigid motions that leave these unknowns at zero.
  MatrixXd Leaving(const std::vector<Index>& unknowns) const {
    MatrixXd resistance = MatrixXd::Zero(kNodeUnknowns, kNodeUnknowns);
    for (const Index unknown : unknowns) {
      const Eigen::RowVectorXd row = columns.row(unknown).normalized();
      resistance += row.transpose() * row;
    }
    const Eigen::SelfAdjointEigenSolver<MatrixXd> modes(resistance);
    const Index free = (modes.eigenvalues().array() < kLeastLeverShare * kLeastLeverShare).count();
    return columns * modes.eigenvectors().leftCols(free);
  }

  double size = 0;
  MatrixXd columns;
};

Violation Mechanism(const Model& model, const VectorXd& motion, double size) {
  const auto by_node = motion.reshaped(kNodeUnknowns, std::ssize(model.nodes));
  Index node = 0;
  const double furthest = by_node.topRows<3>().colwise().norm().maxCoeff(&node);
  const Xyz axis = ToXyz(by_node.col(0).tail<3>());
  std::string how = "can spin freely about " + WayInWords(axis);
  if (furthest > 1e-3)
    how = "can move freely along " + WayInWords(ToXyz(by_node.col(node).head<3>()));
  if (furthest > 1e-3 && axis.Length() * size > 1e-3)
    how += ", as the frame turns about " + WayInWords(axis);
  return Culprit::OfNode(model, node)
      .Fault(Reason::kMechanism, how + "; fix a node, or support three that are not in one line");
}

}  // namespace

Supports::Supports(const Model& model, Rejection& rejection)
    : freedom_(VectorXd::Ones(std::ssize(model.nodes) * kNodeUnknowns)) {
  std::vector<Index> held;
  std::vector<Index> sprung;
  for (Index first = 0; const Node& node : model.nodes) {
    for (Index i = 0; i < HeldUnknownCount(node.support); ++i)
      (node.support == Support::kFloor && i < 2 ? sprung : held).push_back(first + i);
    first += kNodeUnknowns;
  }
  const RigidMotions rigid(model);
  std::vector<Index> all = held;
  all.insert(all.end(), sprung.begin(), sprung.end());
  if (const MatrixXd free = rigid.Leaving(all); free.cols() > 0) {
    rejection.Add(Mechanism(model, free.col(0), rigid.size));
    return;
  }

  for (const Index unknown : held) freedom_[unknown] = 0;
  drifts_ = rigid.Leaving(held);
  shares_ = MatrixXd::Zero(drifts_.rows(), drifts_.cols());
  if (drifts_.cols() == 0) return;
  const MatrixXd at_springs = drifts_(sprung, Eigen::all);
  shares_(sprung, Eigen::all) = at_springs * (at_springs.transpose() * at_springs).inverse();
  const Eigen::ColPivHouseholderQR<MatrixXd> firmest(at_springs.transpose());
  for (Index i = 0; i < drifts_.cols(); ++i)
    freedom_[sprung[firmest.colsPermutation().indices()[i]]] = 0;
}

void Supports::Balance(Eigen::Ref<VectorXd> forces) const {
  if (drifts_.cols() > 0) forces -= shares_ * (drifts_.transpose() * forces);
}

void Supports::Recentre(Eigen::Ref<VectorXd> motion) const {
  if (drifts_.cols() > 0) motion -= drifts_ * (shares_.transpose() * motion);
}

}  // namespace mechc::frame
