#include "core/drawing/outlines.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/drawing/open_corners.h"
#include "core/drawing/strays.h"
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
    const EdgeTree whole_tree(whole);
    Network network(std::move(loose), effort_);
    const Strays strays(network, whole_tree, effort_);
    const std::vector<Chain> chains = network.Chains();
    RequireNoLooseEnds(LooseEndsOf(network, chains), strays, whole_tree);
    for (const Chain& chain : chains) TakeChain(network, chain);
    LeaveOut(strays);
    return std::move(outlines_);
  }

 private:
  // Takes a stroke that is an outline by itself. It may then share its sides with others.
  bool TakeWhole(size_t number) {
    const Stroke& stroke = strokes_[number];
    const Loop edges = WithoutRounding(stroke.edges);
    if (edges.size() < 2 || WidestGapIn(edges) >= kGapMm) return false;
    const Loop loop = WithGapsClosed(edges);
    if (!HasArea(loop) || WhereTouchesItself(loop, effort_.checkpoint())) return false;
    Keep({loop, stroke.look, stroke.label->layer, {number}}, edges);
    return true;
  }

  void TakeChain(const Network& network, const Chain& chain) {
    const Point start = chain.front().edge.from;
    if (const size_t count = network.LinkCountAt(chain.front().from_node); count != 2) {
      Refuse(Reason::kAmbiguous,
             fmt::format("has {} lines that meet at {}{}, so its outline could go either way; "
                         "delete or trim the extra lines, or choose the layers to read {}",
                         count, Printable(start), OnLayerOf(chain.front().stroke), kLayerOption),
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
                         OnLayerOf(chain.front().stroke)),
             place);
    }
    const std::string& layer = strokes_[chain.front().stroke].label->layer;
    Keep({loop, LookOf(chain), layer, Mapped(chain, &Network::Link::stroke)}, edges);
  }

  // A chain has a fill only if one element drew it all, and its direction is lost.
  Look LookOf(const Chain& chain) const {
    Look look = strokes_[chain.front().stroke].look;
    for (const Network::Link& link : chain) {
      if (strokes_[link.stroke].look.element != look.element) look.fill = "";
    }
    look.is_even_odd = true;
    look.is_alone = false;
    return look;
  }

  static bool HasArea(const Loop& loop) {
    return loop.size() >= 2 &&
           std::abs(MomentsOf(loop, loop.front().from).area) > kSliverMm * Perimeter(loop) / 2;
  }

  void Keep(Outline outline, const Loop& as_drawn) {
    Loop& loop = outline.loop;
    if (MomentsOf(loop, loop.front().from).area < 0) {
      loop = ReversedLoop(std::move(loop));
      outline.winding = -1;
    }
    outlines_.widest_gap_mm = std::max(outlines_.widest_gap_mm, WidestGapIn(as_drawn));
    outlines_.closed.push_back(std::move(outline));
    RequireAtMost(kMostOutlines, outlines_.closed.size(), "closed outlines");
  }

  void LeaveOut(const Strays& strays) {
    if (const std::optional<Network::Link> side = strays.SideOfARegion()) {
      const Point corner = side->edge.from;
      Refuse(Reason::kAmbiguous,
             fmt::format("has lines{} that run past each other and enclose a region with a corner "
                         "at {}; trim them to their corners if they are an outline, or else delete "
                         "them or choose the layers to read {}",
                         OnLayerOf(side->stroke), Printable(corner), kLayerOption),
             corner);
    }
    if (const std::optional<Gap> gap = strays.GapInARegion()) RefuseOpenOutline(*gap);
    RequireNoOpenPolygon(strays);
    for (const Chain& chain : strays.chains()) {
      for (const Network::Link& link : chain) outlines_.stray_strokes.insert(link.stroke);
    }
  }

  void RequireNoOpenPolygon(const Strays& strays) {
    if (strays.lines().empty()) return;
    const std::vector<Loop> loops = Mapped(outlines_.closed, &Outline::loop);
    const auto polygon = OpenPolygonAmong(strays.lines(), EdgeTree(loops), effort_);
    if (!polygon) return;
    RefuseOpenOutline(
        {strays.chains()[polygon->line].front().stroke, polygon->from, polygon->to},
        fmt::format(", and {} lines would enclose a region if they reached its corners",
                    polygon->side_count));
  }

  void RequireNoLooseEnds(std::vector<LooseEnd> ends, const Strays& strays, const EdgeTree& whole) {
    if (ends.empty()) return;
    const LooseEnd first = ends.front();
    std::erase_if(ends, [&](const LooseEnd& end) { return IsOn(whole, end.at, effort_); });
    if (!ends.empty()) {
      RefuseOpenOutline(NarrowestGap(ends, strays),
                        ends.size() > 2 ? fmt::format(", and {} ends are loose", ends.size()) : "");
    }
    Refuse(Reason::kAmbiguous,
           fmt::format("has a line{} that joins a closed outline at {} and has no free end, so it "
                       "could bound material; delete the line, or choose the layers to read {}",
                       OnLayerOf(first.chain->front().stroke), Printable(first.at), kLayerOption),
           first.at);
  }

  // The narrowest gap is the most likely to be a mistake. It may lead to a line that seemed stray.
  Gap NarrowestGap(const std::vector<LooseEnd>& ends, const Strays& strays) {
    std::vector<LooseEnd> others = ends;
    others.insert(others.end(), strays.free_ends().begin(), strays.free_ends().end());
    // Each end has a very short edge, so that a tree can find it.
    const Loop marks = Mapped(others, [](const LooseEnd& end) {
      return Edge{end.at, end.at + Point{kNothingMm, 0}};
    });
    const EdgeTree tree({&marks, 1});
    double width = kNoDistance;
    Gap narrowest{ends.front().chain->front().stroke, ends.front().at};
    for (const LooseEnd& end : ends) {
      const bool is_straight = IsStraight(*end.chain);
      tree.ForEachNear({end.at, end.at}, width, [&](const EdgeTree::Item& item) {
        effort_.Spend();
        const LooseEnd& other = others[item.index];
        const double distance = Length(other.at - end.at);
        const bool is_gap = item.index >= ends.size()
                                ? distance < kWidestNearMissMm
                                : other.at != end.at && !(is_straight && other.chain == end.chain);
        if (!is_gap || distance >= width) return;
        width = distance;
        narrowest = {end.chain->front().stroke, end.at, other.at};
      });
    }
    return narrowest;
  }

  [[noreturn]] void RefuseOpenOutline(const Gap& gap, std::string_view more = "") const {
    Violation fault{.scope = Scope::kSection,
                    .parameter = "drawing",
                    .reason = Reason::kOpenOutline,
                    .message = fmt::format("a line ends at {}", Printable(gap.from)),
                    .place = gap.from};
    if (gap.to) {
      fault.value = Length(*gap.to - gap.from);
      fault.limit = Limit{Bound::kMax, Printable({Bound::kMax, kGapMm})};
      fault.unit = "mm";
      fault.message = fmt::format("a gap of {:.4g} mm runs from {} to {}", *fault.value,
                                  Printable(gap.from), Printable(*gap.to));
    }
    fault.message = fmt::format(
        "drawing has an open outline{}: {}{}; close it to within {:.2g} mm, or if it is no part of "
        "the section, delete it or choose the layers to read {}",
        OnLayerOf(gap.stroke), fault.message, more, kGapMm, kLayerOption);
    throw Refusal(std::move(fault));
  }

  std::string OnLayerOf(size_t stroke) const { return OnLayer(strokes_[stroke].label->layer); }

  const std::vector<Stroke>& strokes_;
  Effort& effort_;
  Outlines outlines_;
};

}  // namespace

Outlines OutlinesOf(const std::vector<Stroke>& strokes, Effort& effort) {
  return Joiner(strokes, effort).Join();
}

}  // namespace mechc::drawing
