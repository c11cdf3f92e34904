#include "core/frame/stiffness/structure.h"

namespace mechc::frame {
namespace {

using Eigen::Index;
using Eigen::VectorXd;

Index FirstUnknownOf(size_t node) { return static_cast<Index>(node) * kNodeUnknowns; }

}  // namespace

Structure::Structure(const Model& model, const Supports& supports, Rejection& rejection)
    : model_(model),
      supports_(supports),
      node_unknowns_(FirstUnknownOf(model.nodes.size())),
      elements_(Mapped(model.beams,
                       [&](const Beam& beam) { return Element(beam, model.SectionOf(beam)); })),
      inner_scales_(std::ssize(elements_) * kInnerUnknowns),
      loads_(VectorXd::Zero(size())),
      factor_(model, elements_, supports, rejection) {
  for (size_t i = 0; i < model.nodes.size(); ++i) {
    loads_.segment<kNodeUnknowns>(FirstUnknownOf(i)) << ToEigen(model.nodes[i].force),
        ToEigen(model.nodes[i].moment);
  }
  for (size_t i = 0; i < elements_.size(); ++i) {
    AddPart(elements_[i].SpreadLoad(), i, loads_);
    inner_scales_.segment<kInnerUnknowns>(static_cast<Index>(i) * kInnerUnknowns) =
        elements_[i].InnerStiffness().cwiseSqrt().cwiseInverse();
  }
}

VectorXd Structure::Reduced(VectorXd forces) const {
  supports_.Balance(forces.head(node_unknowns_));
  VectorXd reduced(size());
  factor_.Reduce(ByNode(forces), ByNode(reduced));
  reduced.tail(inner_scales_.size()) =
      forces.tail(inner_scales_.size()).cwiseProduct(inner_scales_);
  return reduced;
}

VectorXd Structure::MotionFrom(const VectorXd& reduced) const {
  VectorXd motion(size());
  factor_.Expand(ByNode(reduced), ByNode(motion));
  supports_.Recentre(motion.head(node_unknowns_));
  motion.tail(inner_scales_.size()) =
      reduced.tail(inner_scales_.size()).cwiseProduct(inner_scales_);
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

}  // namespace mechc::frame
