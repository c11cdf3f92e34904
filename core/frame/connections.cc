#include "core/frame/connections.h"

#include <map>

#include <fmt/format.h>

#include "core/frame/faults.h"

namespace mechc::frame {
namespace {

void CheckBeams(const Model& model, Rejection& rejection) {
  std::map<std::pair<size_t, size_t>, size_t> by_nodes;
  for (size_t i = 0; i < model.beams.size(); ++i) {
    const auto [start, end] = model.beams[i].nodes;
    const auto [first, is_new] = by_nodes.emplace(std::minmax(start, end), i);
    if (model.beams[i].length < kSamePlaceMm) {
      rejection.Add(Culprit::OfBeam(model, i).Fault(
          Reason::kSizeTooSmall,
          "has no length: it starts and ends at " + InWords(model.nodes[start].place)));
    } else if (!is_new) {
      rejection.Add(Culprit::OfBeam(model, i).Fault(
          Reason::kConflict,
          fmt::format("is given twice: {} also joins {} and {}; leave one out",
                      Culprit::OfBeam(model, first->second).words,
                      Culprit::OfNode(model, start).words, Culprit::OfNode(model, end).words)));
    }
  }
}

// The nodes are sorted along a direction that no usual grid is square to, so few are compared.
void CheckPlaces(const Model& model, Rejection& rejection) {
  const Xyz slant = Xyz{1, std::numbers::sqrt2, std::numbers::pi}.Unit();
  std::multimap<double, size_t> earlier;
  for (size_t i = 0; i < model.nodes.size(); ++i) {
    const Xyz place = model.nodes[i].place;
    const double along = place.Dot(slant);
    const auto end = earlier.upper_bound(along + kSamePlaceMm);
    const auto same =
        std::find_if(earlier.lower_bound(along - kSamePlaceMm), end, [&](const auto& other) {
          return (model.nodes[other.second].place - place).Length() < kSamePlaceMm;
        });
    if (same == end) {
      earlier.emplace(along, i);
      continue;
    }
    rejection.Add(Culprit::OfNode(model, i).Fault(
        Reason::kConflict, fmt::format("is in the same place as {}; make them one node",
                                       Culprit::OfNode(model, same->second).words)));
  }
}

// Returns the nodes of each connected part.
std::vector<std::vector<size_t>> PartsOf(const Model& model) {
  std::vector<std::vector<size_t>> parts;
  std::vector<bool> is_reached(model.nodes.size());
  for (size_t first = 0; first < model.nodes.size(); ++first) {
    if (is_reached[first]) continue;
    is_reached[first] = true;
    std::vector<size_t>& nodes = parts.emplace_back(1, first);
    for (size_t done = 0; done < nodes.size(); ++done) {
      for (const size_t beam : model.nodes[nodes[done]].beams) {
        for (const size_t next : model.beams[beam].nodes) {
          if (!is_reached[next]) nodes.push_back(next);
          is_reached[next] = true;
        }
      }
    }
  }
  return parts;
}

void CheckParts(const Model& model, Rejection& rejection) {
  const std::vector<std::vector<size_t>> parts = PartsOf(model);
  const auto& largest = *std::ranges::max_element(parts, {}, &std::vector<size_t>::size);
  for (const std::vector<size_t>& part : parts) {
    if (&part == &largest) continue;
    const Culprit node = Culprit::OfNode(model, part.front());
    if (part.size() == 1) {
      rejection.Add(node.Fault(Reason::kNotConnected,
                               "is the end of no member; join it, or leave it out. A member that "
                               "passes it must be split there"));
      continue;
    }
    rejection.Add(
        Culprit::OfBeam(model, model.nodes[part.front()].beams.front())
            .Fault(Reason::kNotConnected,
                   fmt::format("is not joined to the rest of the frame: no members lead from {} "
                               "to {}. Members are joined only at nodes that they share",
                               node.words, Culprit::OfNode(model, largest.front()).words)));
  }
}

}  // namespace

void CheckConnections(const Model& model, Rejection& rejection) {
  CheckBeams(model, rejection);
  CheckPlaces(model, rejection);
  if (rejection.empty()) CheckParts(model, rejection);
}

}  // namespace mechc::frame
