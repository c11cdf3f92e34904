#include "core/drawing/bodies.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "core/geometry/moments.h"
#include "core/rejection/limits.h"

namespace mechc::drawing {
namespace {

// This says where an outline goes from the places at which it touches another.
struct Contact {
  bool goes_inside = false;
  bool goes_outside = false;
  const Edge* edge = nullptr;  // These two edges touch.
  const Edge* other_edge = nullptr;

  bool Leaves() const { return goes_inside || goes_outside; }
};

using Contacts = std::map<std::pair<size_t, size_t>, Contact>;

// Returns whether one line has its ends well to either side of another.
bool Straddles(const Edge& line, const Edge& other) {
  if (line.IsArc() || other.IsArc()) return false;
  const Point along = Unit(other.to - other.from);
  const auto [right, left] =
      std::minmax({Cross(along, line.from - other.from), Cross(along, line.to - other.from)});
  return right < -kGapMm && left > kGapMm;
}

void AddContacts(size_t own, const Edge& edge, const std::vector<Loop>& loops, const EdgeTree& tree,
                 Effort& effort, Contacts& contacts) {
  std::map<size_t, std::vector<const Edge*>> touched;
  const auto note = [&](const EdgeTree::Item& item) {
    effort.Spend();
    if (Distance(edge, *item.edge) < kGapMm) touched[item.loop].push_back(item.edge);
  };
  tree.ForEachNear(edge, kGapMm, note, own);

  constexpr int kSteps = 16;
  constexpr size_t kEdgesPerEffort = 50;  // Crossing an edge with a ray is quick.
  for (const auto& [other, near_edges] : touched) {
    effort.Spend(kSteps / 2);
    Contact& contact = contacts[{own, other}];
    contact.edge = &edge;
    contact.other_edge = near_edges.front();
    // A thin wall may lie between two of the points that are tested below.
    const auto crosses = [&](const Edge* each) {
      return Straddles(edge, *each) && Straddles(*each, edge);
    };
    if (std::ranges::any_of(near_edges, crosses)) contact.goes_inside = contact.goes_outside = true;
    for (int step = 0; step <= kSteps; ++step) {
      const Point point = edge.PointAt(static_cast<double>(step) / kSteps);
      const auto is_near = [&](const Edge* each) { return Distance(point, *each) < kGapMm; };
      if (std::ranges::any_of(near_edges, is_near)) continue;
      effort.Spend(loops[other].size() / kEdgesPerEffort);
      (Encloses(loops[other], point) ? contact.goes_inside : contact.goes_outside) = true;
    }
  }
}

// Returns the same contact as the other outline has it.
Contact ContactBack(const Contacts& contacts, const Contacts::key_type& pair) {
  const auto back = contacts.find({pair.second, pair.first});
  return back != contacts.end() ? back->second : Contact{.goes_outside = true};
}

// Returns whether each outline lies wholly on an earlier one.
std::vector<bool> RepeatsAmong(size_t count, const Contacts& contacts) {
  std::vector<bool> is_repeat(count);
  for (const auto& [pair, contact] : contacts) {
    if (!contact.Leaves() && !ContactBack(contacts, pair).Leaves())
      is_repeat[std::max(pair.first, pair.second)] = true;
  }
  return is_repeat;
}

void RequireApartOrOnePaint(const Contact& there, const Contact& back, bool is_one_paint) {
  const bool overlaps = there.goes_inside || back.goes_inside;
  const bool is_nested = !there.goes_outside || !back.goes_outside;
  if (!is_nested && (!overlaps || is_one_paint)) return;
  const Point place = NearestPlace(*there.edge, *there.other_edge);
  Refuse(Reason::kAmbiguous,
         fmt::format(
             "has {} at {}, so it is not clear which side is material; trim them, or "
             "choose the layers to read (--layer)",
             is_nested ? "an outline that touches the one around it" : "two outlines that cross",
             Printable(place)),
         place);
}

// These are sets of outlines, each of which is known by one of its members.
class Groups {
 public:
  explicit Groups(size_t count) : leaders_(count) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  size_t LeaderOf(size_t member) {
    while (leaders_[member] != member) member = leaders_[member] = leaders_[leaders_[member]];
    return member;
  }

  void Unite(size_t a, size_t b) {
    const size_t leader = LeaderOf(b);
    leaders_[LeaderOf(a)] = leader;
  }

 private:
  std::vector<size_t> leaders_;
};

}  // namespace

std::vector<Body> BodiesOf(const std::vector<Outline>& outlines, Effort& effort) {
  const std::vector<Loop> loops = Mapped(outlines, &Outline::loop);
  const EdgeTree tree(loops);
  Contacts contacts;
  for (size_t i = 0; i < loops.size(); ++i) {
    for (const Edge& edge : loops[i]) AddContacts(i, edge, loops, tree, effort, contacts);
  }
  const std::vector<bool> is_repeat = RepeatsAmong(loops.size(), contacts);
  Groups groups(loops.size());
  for (const auto& [pair, contact] : contacts) {
    if (is_repeat[pair.first] || is_repeat[pair.second]) continue;
    const size_t paint = outlines[pair.first].paint;
    RequireApartOrOnePaint(contact, ContactBack(contacts, pair),
                           paint != 0 && paint == outlines[pair.second].paint);
    groups.Unite(pair.first, pair.second);
  }

  const std::vector<double> areas =
      Mapped(loops, [](const Loop& loop) { return MomentsOf(loop, loop.front().from).area; });
  const auto area_of = [&](size_t i) { return areas[i]; };
  std::vector<size_t> order(loops.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t i) { return std::pair(-areas[i], i); });

  std::map<size_t, Body> bodies;
  std::vector<bool> is_hole(loops.size());
  for (const size_t i : order) {
    if (is_repeat[i]) continue;
    std::vector<size_t> around = tree.LoopsAround(i);
    effort.Spend(around.size());
    std::erase_if(around, [&](size_t j) { return is_repeat[j] || contacts.contains({i, j}); });
    const size_t parent = around.empty() ? i : std::ranges::min(around, {}, area_of);
    is_hole[i] = parent != i && !is_hole[parent];
    Body& body = bodies[groups.LeaderOf(is_hole[i] ? parent : i)];
    (is_hole[i] ? body.holes : body.solids).push_back(&outlines[i]);
    body.area += is_hole[i] ? -areas[i] : areas[i];
    body.bounds.Include(Bounds(loops[i]));
  }

  std::vector<Body> sorted = Mapped(bodies, [](const auto& entry) { return entry.second; });
  // Bodies whose areas differ only by rounding are counted from the left.
  std::ranges::sort(sorted, {}, [](const Body& body) {
    constexpr double kLeastDifferenceMm2 = 1e-4;
    return std::pair(-std::round(body.area / kLeastDifferenceMm2), body.bounds.min);
  });
  return sorted;
}

}  // namespace mechc::drawing
