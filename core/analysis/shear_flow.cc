#include "core/analysis/shear_flow.h"

#include <numeric>
#include <ranges>

namespace mechc::analysis {

ShearSolver::ShearSolver(const Mesh& mesh, const std::vector<Region>& regions,
                         const Checkpoint& checkpoint)
    : mesh_(mesh),
      regions_(regions),
      checkpoint_(checkpoint),
      forest_(SpanningForest(mesh)),
      nodes_(Mapped(mesh.cells, [&](const Cell& cell) { return NodesOf(mesh, cell); })),
      elements_(nodes_.begin(), nodes_.end()) {
  Numbering numbering = NumberingOf(mesh, forest_);
  displacement_.Start(std::move(numbering.displacement));
  stress_function_.Start(std::move(numbering.stress_function));
  for (size_t cell = 0; cell < size(); ++cell) {
    const NodeMatrix stiffness = elements_[cell].Stiffness();
    displacement_.Add(cell, stiffness, material(cell).shear_modulus_mpa);
    stress_function_.Add(cell, stiffness, 1 / material(cell).shear_modulus_mpa);
  }
  for (Laplacian* matrix : {&displacement_, &stress_function_}) {
    checkpoint();
    matrix->Factor();
  }
}

std::vector<Source> ShearSolver::FlexureSources(Point rate) const {
  if (rate == Point{}) return {};
  return Mapped(std::views::iota(size_t{0}, size()), [&](size_t cell) {
    const Point slope = rate * material(cell).modulus_mpa;
    return Source{Centre(cell), Dot(slope, Centre(cell)), slope};
  });
}

// The mesh's centroid is not quite the section's, and what is left over would act at one node.
void ShearSolver::Balance(std::vector<Source>& sources) const {
  double total = 0;
  double stiffness = 0;
  for (size_t cell = 0; cell < sources.size(); ++cell) {
    total += elements_[cell].Integral(sources[cell].At(elements_[cell].at));
    stiffness += material(cell).modulus_mpa * elements_[cell].weights.sum();
  }
  for (size_t cell = 0; cell < sources.size(); ++cell) {
    sources[cell].value -= material(cell).modulus_mpa * total / stiffness;
  }
}

// Returns what Source::Drain carries into the cell between each node of its rim and the next.
std::array<double, kRimNodes> ShearSolver::DrainThroughRim(size_t cell,
                                                           const Source& source) const {
  std::array<double, kRimNodes> inflows{};
  double rest = elements_[cell].Integral(source.At(elements_[cell].at));
  for (int side = 0; side < 3; ++side) {
    const Edge edge = mesh_.Side(mesh_.cells[cell], side);
    const double sweep = edge.sweep / kOrder;
    const double over_chord = edge.radius * edge.radius * sweep * sweep * sweep / 12;
    for (int i = side * kOrder; i < (side + 1) * kOrder; ++i) {
      const Point from = nodes_[cell][i] - source.centre;
      const Point to = nodes_[cell][(i + 1) % kRimNodes] - source.centre;
      inflows[i] = Cross(from, to) / 2 * source.At(source.centre + (from + to) / 3) +
                   over_chord * source.At(source.centre + (from + to) / 2);
      rest -= inflows[i];
    }
  }
  for (double& inflow : inflows) inflow += rest / kRimNodes;
  return inflows;
}

// Returns a stress function that, with each cell's own drain, is in equilibrium. Each cell draws
// all that it and its branches need from the cell before it in the forest. The function jumps from
// cell to cell, but the flow across their sides does not.
std::vector<NodeValues> ShearSolver::BalancingFunction(const std::vector<Source>& sources) const {
  std::vector<NodeValues> function(size(), NodeValues::Zero());
  if (sources.empty()) return function;
  std::vector<std::array<double, 3>> outflows(size());
  for (const auto [cell, entry] : forest_ | std::views::reverse) {
    const std::array<double, kRimNodes> drained = DrainThroughRim(cell, sources[cell]);
    std::array<double, 3>& outflow = outflows[cell];
    if (entry != kNone) {
      const double need =
          std::reduce(drained.begin(), drained.end()) + std::reduce(outflow.begin(), outflow.end());
      const int before = mesh_.cells[cell].neighbours[entry];
      outflow[entry] = -need;
      outflows[before][mesh_.cells[before].SideToward(cell)] = need;
    }
    for (int i = 0; i + 1 < kRimNodes; ++i) {
      function[cell][i + 1] = function[cell][i] + drained[i] + outflow[i / kOrder] / kOrder;
    }
  }
  return function;
}

ShearFlow ShearSolver::Solve(const Prestrain& prestrain, std::vector<Source> sources) const {
  checkpoint_();
  Balance(sources);
  const std::vector<NodeValues> balancing = BalancingFunction(sources);
  std::vector<NodeValues> forces(size());
  std::vector<NodeValues> misfits(size());
  for (size_t cell = 0; cell < size(); ++cell) {
    const Element& element = elements_[cell];
    const double modulus = material(cell).shear_modulus_mpa;
    Vectors<kGaussPoints> strain = prestrain.At(element.at);
    forces[cell] = -modulus * element.LoadOf(strain);
    if (!sources.empty()) {
      forces[cell] += element.LoadOf(sources[cell].At(element.at));
      const auto flow = sources[cell].Drain(element.at) - element.Gradient(balancing[cell]).Left();
      strain = strain - flow * (1 / modulus);
    }
    misfits[cell] = element.LoadOf(strain.Left());
  }

  ShearFlow flow{prestrain, std::move(sources), displacement_.Solve(std::move(forces)),
                 stress_function_.Solve(std::move(misfits))};
  for (size_t cell = 0; cell < size(); ++cell) flow.stress_function[cell] += balancing[cell];
  return flow;
}

}  // namespace mechc::analysis
