#include "core/frame/stiffness/factor.h"

#include <Eigen/SparseCholesky>

#include "core/frame/faults.h"

namespace mechc::frame {
namespace {

using Eigen::Index;
using Eigen::VectorXd;
using Sparse = Eigen::SparseMatrix<double, Eigen::ColMajor, Index>;
using Order = Eigen::PermutationMatrix<Eigen::Dynamic, Eigen::Dynamic, Index>;

// The factoring cannot be interrupted. This much takes a few seconds.
constexpr double kMostMultiplications = 2e10;

struct Cholesky : Eigen::SimplicialLLT<Sparse, Eigen::Upper, Eigen::NaturalOrdering<Index>> {
  // This is known once the pattern has been analysed.
  double Multiplications() const { return m_nonZerosPerCol.cast<double>().squaredNorm(); }
};

bool Couples(const Model& model, const Beam& beam) {
  return std::ranges::none_of(
      beam.nodes, [&](size_t node) { return model.nodes[node].support == Support::kFixed; });
}

// Returns the nodes in an order that keeps the factor sparse.
Order OrderOf(const Model& model) {
  std::vector<Eigen::Triplet<double, Index>> links;
  links.reserve(model.nodes.size() + model.beams.size());
  for (Index node = 0; node < std::ssize(model.nodes); ++node) links.emplace_back(node, node, 1);
  for (const Beam& beam : model.beams) {
    if (Couples(model, beam)) links.emplace_back(beam.nodes[0], beam.nodes[1], 1);
  }
  Sparse graph(std::ssize(model.nodes), std::ssize(model.nodes));
  graph.setFromTriplets(links.begin(), links.end());
  Order order;
  Eigen::AMDOrdering<Index>()(graph, order);
  return order;
}

// Returns the blocks of each column down to the diagonal. An unknown that is held has only a 1.
std::vector<std::vector<Factor::Coupling>> UpperBlocks(const Model& model,
                                                       const std::vector<Element>& elements,
                                                       const Supports& supports,
                                                       const Order& places) {
  std::vector<std::vector<Factor::Coupling>> columns(model.nodes.size());
  for (size_t node = 0; node < model.nodes.size(); ++node) {
    const Index place = places.indices()[static_cast<Index>(node)];
    columns[place] = {{place, (1 - supports.Freedom(node).array()).matrix().asDiagonal()}};
  }
  for (size_t i = 0; i < elements.size(); ++i) {
    const auto [start, end] = model.beams[i].nodes;
    Eigen::Matrix<double, kEndUnknowns, 1> freedom;
    freedom << supports.Freedom(start), supports.Freedom(end);
    const Eigen::Matrix<double, kEndUnknowns, kEndUnknowns> stiffness =
        freedom.asDiagonal() * elements[i].EndStiffness() * freedom.asDiagonal();
    const auto block = [&](Index row, Index column) {
      return stiffness.block<kNodeUnknowns, kNodeUnknowns>(row * kNodeUnknowns,
                                                           column * kNodeUnknowns);
    };
    const std::array place{places.indices()[static_cast<Index>(start)],
                           places.indices()[static_cast<Index>(end)]};
    for (const Index own : {0, 1}) columns[place.at(own)].front().block += block(own, own);
    const Index later = place[0] < place[1] ? 1 : 0;
    if (Couples(model, model.beams[i]))
      columns[place.at(later)].push_back({place.at(1 - later), block(1 - later, later)});
  }
  for (auto& column : columns) std::ranges::sort(column, {}, &Factor::Coupling::row);
  return columns;
}

// The zeros within a block are kept, so that the factor has only whole blocks too.
Sparse AsSparse(const std::vector<std::vector<Factor::Coupling>>& columns) {
  const Index size = std::ssize(columns) * kNodeUnknowns;
  Sparse upper(size, size);
  for (Index column = 0; column < size; ++column) {
    upper.startVec(column);
    for (const auto& [place, block] : columns[column / kNodeUnknowns]) {
      for (Index i = 0, row = place * kNodeUnknowns; i < kNodeUnknowns && row <= column; ++i, ++row)
        upper.insertBack(row, column) = block(i, column % kNodeUnknowns);
    }
  }
  upper.finalize();
  return upper;
}

// Returns one column of the factor's blocks. The one on the diagonal comes first.
std::vector<Factor::Coupling> BlocksOf(const Sparse& lower, Index place) {
  std::vector<Factor::Coupling> blocks(lower.col(place * kNodeUnknowns).nonZeros() / kNodeUnknowns,
                                       {0, Factor::Block::Zero()});
  for (Index column = 0; column < kNodeUnknowns; ++column) {
    Index row = column;
    for (Sparse::InnerIterator term(lower, place * kNodeUnknowns + column); term; ++term, ++row) {
      blocks[row / kNodeUnknowns].row = term.row() / kNodeUnknowns;
      blocks[row / kNodeUnknowns].block(row % kNodeUnknowns, column) = term.value();
    }
  }
  return blocks;
}

}  // namespace

Factor::Factor(const Model& model, const std::vector<Element>& elements, const Supports& supports,
               Rejection& rejection) {
  const Order order = OrderOf(model);
  const Sparse stiffness = AsSparse(UpperBlocks(model, elements, supports, order.inverse()));
  Cholesky cholesky;
  cholesky.analyzePattern(stiffness);
  if (cholesky.Multiplications() > kMostMultiplications) {
    rejection.Add(Culprit{"members", "members"}.Past(
        "the number of multiplications that members would take to solve",
        cholesky.Multiplications(), "", Reason::kTooIntricate, {Bound::kMax, kMostMultiplications},
        "so that a job ends in time; use fewer members, or fewer that join distant nodes"));
    return;
  }
  cholesky.factorize(stiffness);
  if (cholesky.info() != Eigen::Success) {
    rejection.Add(TooIllConditioned());
    return;
  }
  columns_.reserve(model.nodes.size());
  for (Index place = 0; place < order.size(); ++place) {
    const Index node = order.indices()[place];
    std::vector<Coupling> blocks = BlocksOf(cholesky.matrixL().nestedExpression(), place);
    Block inverse = supports.Freedom(node).asDiagonal();
    for (auto column : inverse.colwise())
      blocks.front().block.triangularView<Eigen::Lower>().solveInPlace(column);
    blocks.erase(blocks.begin());
    columns_.push_back({node, inverse, std::move(blocks)});
  }
}

void Factor::Reduce(const Eigen::Ref<const ByNode>& forces, Eigen::Ref<ByNode> reduced) const {
  for (Index place = 0; const Column& column : columns_)
    reduced.col(place++) = forces.col(column.node);
  for (Index place = 0; const Column& column : columns_) {
    const Eigen::Matrix<double, kNodeUnknowns, 1> solved = column.inverse * reduced.col(place);
    reduced.col(place++) = solved;
    for (const auto& [row, block] : column.below) reduced.col(row).noalias() -= block * solved;
  }
}

void Factor::Expand(const Eigen::Ref<const ByNode>& reduced, Eigen::Ref<ByNode> motion) const {
  for (Index place = std::ssize(columns_) - 1; place >= 0; --place) {
    const Column& column = columns_[place];
    Eigen::Matrix<double, kNodeUnknowns, 1> rest = reduced.col(place);
    for (const auto& [row, block] : column.below)
      rest.noalias() -= block.transpose() * motion.col(columns_[row].node);
    motion.col(column.node).noalias() = column.inverse.transpose() * rest;
  }
}

Violation TooIllConditioned() {
  return Fault("members", Reason::kTooIntricate,
               "differ so much in stiffness, or form so long a chain, that rounding would spoil "
               "the figures; check the sections' units, and merge very short members");
}

}  // namespace mechc::frame
