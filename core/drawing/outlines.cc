#include "core/drawing/outlines.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/drawing/network.h"
#include "core/geometry/moments.h"
#include "core/geometry/touching.h"
#include "core/rejection/limits.h"
#include "core/rejection/names.h"

namespace mechc::drawing {
namespace {

using Chain = Network::Chain;

// In a closed stroke, a shorter edge than this is only the rounding of the file's numbers.
constexpr double kSliverMm = kGapMm / 10;

// Returns where one edge should end and the next start. Lines keep their directions if they can,
// and an arc keeps its end.
Point JointOf(const Edge& before, const Edge& after) {
  if (before.IsArc() != after.IsArc()) return before.IsArc() ? before.to : after.from;
  const Point middle = (before.to + after.from) / 2;
  const Point in = before.to - before.from;
  const Point out = after.to - after.from;
  if (before.IsArc() || Cross(in, out) == 0) return middle;
  const Point corner = before.to + in * (Cross(after.from - before.to, out) / Cross(in, out));
  const double reach = std::min({2 * kGapMm, Length(in) / 4, Length(out) / 4});
  return Length(corner - middle) < reach ? corner : middle;
}

// Returns the edges, with each gap between two of them closed.
Loop WithGapsClosed(const Loop& edges) {
  Polygon joints;
  for (size_t i = 0; i < edges.size(); ++i) {
    joints.push_back(JointOf(edges[(i + edges.size() - 1) % edges.size()], edges[i]));
  }
  Loop loop;
  for (size_t i = 0; i < edges.size(); ++i) {
    Edge edge = edges[i];
    edge.from = joints[i];
    edge.to = joints[(i + 1) % edges.size()];
    if (edge.from != edge.to) loop.push_back(ThroughItsEnds(edge));
  }
  return loop;
}

double WidestGapIn(const Loop& edges) {
  double widest = Length(edges.back().to - edges.front().from);
  for (size_t i = 1; i < edges.size(); ++i) {
    widest = std::max(widest, Length(edges[i - 1].to - edges[i].from));
  }
  return widest < kNothingMm ? 0 : widest;
}

Loop WithoutRounding(const Loop& edges) {
  Loop kept;
  for (const Edge& edge : edges) {
    const Point reached = kept.empty() ? edges.front().from : kept.back().to;
    if (Length(edge.to - reached) >= kSliverMm) kept.push_back(edge);
  }
  return kept;
}

// The arcs that are shorter than a gap are kept, unless the chain has real gaps that could turn
// them round.
Loop EdgesAlong(const Chain& chain) {
  Loop edges;
  for (const Network::Link& link : chain) {
    edges.insert(edges.end(), link.arcs_before.begin(), link.arcs_before.end());
    edges.push_back(link.edge);
    edges.insert(edges.end(), link.arcs_after.begin(), link.arcs_after.end());
  }
  edges = WithoutRounding(edges);
  const bool is_tight = !edges.empty() && WidestGapIn(edges) < kSliverMm;
  return is_tight ? edges : Mapped(chain, &Network::Link::edge);
}

bool IsStraight(const Chain& chain) {
  const Edge line{chain.front().edge.from, chain.back().edge.to};
  return line.from != line.to && std::ranges::all_of(chain, [&](const Network::Link& link) {
           return !link.edge.IsArc() && Distance(link.edge.to, line) < kGapMm;
         });
}

class Joiner {
 public:
  Joiner(const std::vector<Stroke>& strokes, Effort& effort) : strokes_(strokes), effort_(effort) {}

  Outlines Join() && {
    std::vector<Network::Link> loose;
    for (size_t i = 0; i < strokes_.size(); ++i) {
      if (TakeWhole(i)) continue;
      for (const Edge& edge : strokes_[i].edges) loose.push_back({edge, i});
    }
    const std::vector<Loop> whole = Mapped(outlines_.closed, &Outline::loop);
    Network network(std::move(loose), effort_);
    network.KeepOnly(WithoutStrays(network, EdgeTree(whole)));
    const std::vector<Chain> chains = network.Chains();
    RequireNoLooseEnds(network, chains);
    for (const Chain& chain : chains) TakeChain(network, chain);
    return std::move(outlines_);
  }

 private:
  // The end of a chain, where no other link meets it.
  struct LooseEnd {
    Point at;
    const Chain* chain;
  };

  // Takes a stroke that is an outline by itself. It may then share its sides with others.
  bool TakeWhole(size_t number) {
    const Stroke& stroke = strokes_[number];
    const Loop edges = WithoutRounding(stroke.edges);
    if (edges.size() < 2 || WidestGapIn(edges) >= kGapMm) return false;
    const Loop loop = WithGapsClosed(edges);
    if (!HasArea(loop) || WhereTouchesItself(loop, effort_.checkpoint())) return false;
    Keep({loop, stroke.look.paint, {number}}, edges);
    return true;
  }

  void TakeChain(const Network& network, const Chain& chain) {
    const Point start = chain.front().edge.from;
    if (const size_t count = network.LinkCountAt(chain.front().from_node); count != 2) {
      Refuse(Reason::kAmbiguous,
             fmt::format("has {} lines that meet at {}{}, so its outline could go either way; trim "
                         "them, or choose the layers to read (--layer)",
                         count, Printable(start), OnLayerOf(chain)),
             start);
    }
    const Loop edges = EdgesAlong(chain);
    const Loop loop = WithGapsClosed(edges);
    const std::optional<Point> crossing =
        loop.size() < 2 ? start : WhereTouchesItself(loop, effort_.checkpoint());
    if (crossing || !HasArea(loop)) {
      const Point place = crossing.value_or(start);
      Refuse(Reason::kCrossesItself,
             fmt::format("has an outline that crosses or touches itself at {}{}", Printable(place),
                         OnLayerOf(chain)),
             place);
    }
    Keep({loop, 0, Mapped(chain, &Network::Link::stroke)}, edges);
  }

  static bool HasArea(const Loop& loop) {
    return loop.size() >= 2 &&
           std::abs(MomentsOf(loop, loop.front().from).area) > kSliverMm * Perimeter(loop) / 2;
  }

  void Keep(Outline outline, const Loop& as_drawn) {
    Loop& loop = outline.loop;
    if (MomentsOf(loop, loop.front().from).area < 0) {
      std::ranges::reverse(loop);
      loop = Mapped(loop, Reversed);
    }
    outlines_.widest_gap_mm = std::max(outlines_.widest_gap_mm, WidestGapIn(as_drawn));
    outlines_.closed.push_back(std::move(outline));
    RequireAtMost(kMostOutlines, outlines_.closed.size(), "closed outlines");
  }

  static std::vector<LooseEnd> LooseEndsOf(const Network& network,
                                           const std::vector<Chain>& chains) {
    std::vector<LooseEnd> ends;
    for (const Chain& chain : chains) {
      if (network.LinkCountAt(chain.front().from_node) == 1)
        ends.push_back({chain.front().edge.from, &chain});
      if (network.LinkCountAt(chain.back().to_node) == 1)
        ends.push_back({chain.back().edge.to, &chain});
    }
    return ends;
  }

  // Returns a very short edge at each end, so that a tree can find it.
  static Loop MarksAt(const std::vector<LooseEnd>& ends) {
    return Mapped(ends, [](const LooseEnd& end) {
      return Edge{end.at, end.at + Point{kNothingMm, 0}};
    });
  }

  bool IsOn(const EdgeTree& tree, Point point) {
    bool is_on = false;
    effort_.ForEachWithin(kGapMm, point, tree, [&](const EdgeTree::Item&) { is_on = true; });
    return is_on;
  }

  // Returns the chains that neither are stray lines nor run along the `whole` outlines.
  std::vector<Chain> WithoutStrays(const Network& network, const EdgeTree& whole) {
    std::vector<Chain> chains = network.Chains();
    std::erase_if(chains, [&](const Chain& chain) {
      return std::ranges::all_of(chain, [&](const Network::Link& link) {
        return std::ranges::all_of(std::array{0.0, 0.25, 0.5, 0.75, 1.0}, [&](double share) {
          return IsOn(whole, link.edge.PointAt(share));
        });
      });
    });

    // A line that nearly reaches another loose end may be one side of a broken outline.
    constexpr double kNearMissShare = 0.1;
    constexpr double kWidestNearMissMm = 2;
    const std::vector<LooseEnd> ends = LooseEndsOf(network, chains);
    const Loop marks = MarksAt(ends);
    const EdgeTree end_tree({&marks, 1});
    std::set<const Chain*> strays;
    for (const auto& [at, chain] : ends) {
      if (!IsStraight(*chain) || IsOn(whole, at)) continue;
      const double length = Length(chain->back().edge.to - chain->front().edge.from);
      size_t near_count = 0;
      effort_.ForEachWithin(std::min(kNearMissShare * length, kWidestNearMissMm), at, end_tree,
                            [&](const EdgeTree::Item&) { ++near_count; });
      if (near_count <= 1) strays.insert(chain);
    }

    std::vector<Chain> kept;
    for (const Chain& chain : chains) {
      if (!strays.contains(&chain)) {
        kept.push_back(chain);
        continue;
      }
      for (const Network::Link& link : chain) outlines_.stray_strokes.insert(link.stroke);
    }
    return kept;
  }

  // Names the narrowest gap, which is the most likely to be a mistake.
  void RequireNoLooseEnds(const Network& network, const std::vector<Chain>& chains) {
    const std::vector<LooseEnd> ends = LooseEndsOf(network, chains);
    if (ends.empty()) return;
    const Loop marks = MarksAt(ends);
    const EdgeTree tree({&marks, 1});
    double width = kNoDistance;
    const LooseEnd* first = ends.data();
    const LooseEnd* second = nullptr;
    for (const LooseEnd& end : ends) {
      const bool is_straight = IsStraight(*end.chain);
      tree.ForEachNear({end.at, end.at}, width, [&](const EdgeTree::Item& item) {
        effort_.Spend();
        const LooseEnd& other = ends[item.index];
        const bool is_gap = &other != &end && !(is_straight && other.chain == end.chain);
        if (!is_gap || Length(other.at - end.at) >= width) return;
        width = Length(other.at - end.at);
        first = &end;
        second = &other;
      });
    }
    const std::string gap = second == nullptr
                                ? fmt::format("a line ends at {}", Printable(first->at))
                                : fmt::format("a gap of {:.4g} mm runs from {} to {}", width,
                                              Printable(first->at), Printable(second->at));
    Violation fault{
        .scope = Scope::kSection,
        .parameter = "drawing",
        .reason = Reason::kOpenOutline,
        .message = fmt::format(
            "drawing has an open outline{}: {}{}; close it to within {:.2g} mm, "
            "or choose the layers to read (--layer)",
            OnLayerOf(*first->chain), gap,
            ends.size() > 2 ? fmt::format(", and {} ends are loose", ends.size()) : "", kGapMm),
        .place = first->at};
    if (second != nullptr) {
      fault.value = width;
      fault.limit = Limit{Bound::kMax, Printable({Bound::kMax, kGapMm})};
      fault.unit = "mm";
    }
    throw Refusal(std::move(fault));
  }

  std::string OnLayerOf(const Chain& chain) const {
    const std::string& layer = strokes_[chain.front().stroke].label->layer;
    return layer.empty() ? "" : " on layer " + Quoted(layer);
  }

  const std::vector<Stroke>& strokes_;
  Effort& effort_;
  Outlines outlines_;
};

}  // namespace

Outlines OutlinesOf(const std::vector<Stroke>& strokes, Effort& effort) {
  return Joiner(strokes, effort).Join();
}

}  // namespace mechc::drawing
