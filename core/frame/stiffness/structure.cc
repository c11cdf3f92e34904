#include "core/frame/stiffness/structure.h"

#include "core/frame/faults.h"

namespace mechc::frame {
namespace {

using Eigen::Index;
using Eigen::VectorXd;

// The factoring cannot be interrupted. This much takes a few seconds.
constexpr double kMostMultiplications = 2e10;

Index FirstUnknownOf(size_t node) { return static_cast<Index>(node) * kNodeUnknowns; }

}  // namespace

Structure::Structure(const Model& model, const Supports& supports, Rejection& rejection)
    : model_(model),
      supports_(supports),
      node_unknowns_(FirstUnknownOf(model.nodes.size())),
      elements_(Mapped(model.beams,
                       [&](const Beam& beam) { return Element(beam, model.SectionOf(beam)); })),
      inner_roots_(std::ssize(elements_) * kInnerUnknowns),
      loads_(VectorXd::Zero(size())) {
  for (size_t i = 0; i < model.nodes.size(); ++i) {
    loads_.segment<kNodeUnknowns>(FirstUnknownOf(i)) << ToEigen(model.nodes[i].force),
        ToEigen(model.nodes[i].moment);
  }
  for (size_t i = 0; i < elements_.size(); ++i) {
    AddPart(elements_[i].SpreadLoad(), i, loads_);
    inner_roots_.segment<kInnerUnknowns>(static_cast<Index>(i) * kInnerUnknowns) =
        elements_[i].InnerStiffness().cwiseSqrt();
  }

  const Eigen::SparseMatrix<double> stiffness = LowerStiffness();
  cholesky_.analyzePattern(stiffness);
  if (cholesky_.Multiplications() > kMostMultiplications) {
    rejection.Add(Culprit{"members", "members"}.Past(
        "the number of multiplications that members would take to solve",
        cholesky_.Multiplications(), "", Reason::kTooIntricate, {Bound::kMax, kMostMultiplications},
        "so that a job ends in time; use fewer members, or fewer that join distant nodes"));
    return;
  }
  cholesky_.factorize(stiffness);
  if (cholesky_.info() != Eigen::Success) rejection.Add(TooIllConditioned());
}

// An unknown that is held has only a 1, on the diagonal.
Eigen::SparseMatrix<double> Structure::LowerStiffness() const {
  std::vector<Eigen::Triplet<double>> terms;
  terms.reserve(elements_.size() * kEndUnknowns * (kEndUnknowns + 1) / 2);
  for (Index unknown = 0; unknown < node_unknowns_; ++unknown) {
    if (supports_.Holds(unknown)) terms.emplace_back(unknown, unknown, 1);
  }
  for (size_t beam = 0; beam < elements_.size(); ++beam) {
    const auto unknown = [&nodes = model_.beams[beam].nodes](Index own) {
      return FirstUnknownOf(nodes.at(own / kNodeUnknowns)) + own % kNodeUnknowns;
    };
    const auto stiffness = elements_[beam].EndStiffness();
    for (Index i = 0; i < kEndUnknowns; ++i) {
      for (Index j = 0; j < kEndUnknowns; ++j) {
        if (unknown(i) >= unknown(j) && !supports_.Holds(unknown(i)) &&
            !supports_.Holds(unknown(j)))
          terms.emplace_back(unknown(i), unknown(j), stiffness(i, j));
      }
    }
  }
  Eigen::SparseMatrix<double> lower(node_unknowns_, node_unknowns_);
  lower.setFromTriplets(terms.begin(), terms.end());
  return lower;
}

VectorXd Structure::Reduced(VectorXd forces) const {
  auto at_nodes = forces.head(node_unknowns_);
  supports_.Balance(at_nodes);
  for (Index unknown = 0; unknown < node_unknowns_; ++unknown) {
    if (supports_.Holds(unknown)) at_nodes[unknown] = 0;
  }
  VectorXd ordered = cholesky_.permutationP() * at_nodes;
  cholesky_.matrixL().solveInPlace(ordered);
  at_nodes = ordered;
  forces.tail(inner_roots_.size()).array() /= inner_roots_.array();
  return forces;
}

VectorXd Structure::MotionFrom(const VectorXd& reduced) const {
  VectorXd ordered = reduced.head(node_unknowns_);
  cholesky_.matrixU().solveInPlace(ordered);
  VectorXd motion(size());
  motion.head(node_unknowns_) = cholesky_.permutationPinv() * ordered;
  for (Index unknown = 0; unknown < node_unknowns_; ++unknown) {
    if (supports_.Holds(unknown)) motion[unknown] = 0;
  }
  supports_.Recentre(motion.head(node_unknowns_));
  motion.tail(inner_roots_.size()) = reduced.tail(inner_roots_.size()).cwiseQuotient(inner_roots_);
  return motion;
}

Element::Unknowns Structure::PartOf(const VectorXd& motion, size_t beam) const {
  const auto [start, end] = model_.beams[beam].nodes;
  Element::Unknowns part;
  part << motion.segment<kNodeUnknowns>(FirstUnknownOf(start)),
      motion.segment<kNodeUnknowns>(FirstUnknownOf(end)),
      motion.segment<kInnerUnknowns>(node_unknowns_ + static_cast<Index>(beam) * kInnerUnknowns);
  return part;
}

void Structure::AddPart(const Element::Unknowns& part, size_t beam, VectorXd& forces) const {
  const auto [start, end] = model_.beams[beam].nodes;
  forces.segment<kNodeUnknowns>(FirstUnknownOf(start)) += part.head<kNodeUnknowns>();
  forces.segment<kNodeUnknowns>(FirstUnknownOf(end)) += part.segment<kNodeUnknowns>(kNodeUnknowns);
  forces.segment<kInnerUnknowns>(node_unknowns_ + static_cast<Index>(beam) * kInnerUnknowns) +=
      part.tail<kInnerUnknowns>();
}

VectorXd Structure::MeanTensions(const VectorXd& motion) const {
  return VectorXd::NullaryExpr(std::ssize(elements_), [&](Index beam) {
    return elements_[beam].MeanTension(PartOf(motion, beam));
  });
}

VectorXd Structure::Softening(const VectorXd& reduced, const VectorXd& tensions) const {
  const VectorXd motion = MotionFrom(reduced);
  VectorXd forces = VectorXd::Zero(size());
  for (Index beam = 0; beam < tensions.size(); ++beam)
    AddPart(-elements_[beam].GeometricForces(PartOf(motion, beam), tensions[beam]), beam, forces);
  return Reduced(std::move(forces));
}

Violation TooIllConditioned() {
  return Fault("members", Reason::kTooIntricate,
               "differ so much in stiffness, or form so long a chain, that rounding would spoil "
               "the figures; check the sections' units, and merge very short members");
}

}  // namespace mechc::frame
