#include "core/drawing/bodies.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "core/drawing/fills.h"
#include "core/drawing/groups.h"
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

Surroundings SurroundingsOf(size_t own, const std::vector<Outline>& outlines, const EdgeTree& tree,
                            const Contacts& contacts, Effort& effort) {
  Surroundings found{.same = {&outlines[own]}};
  for (const size_t other : tree.LoopsAround(own)) {
    effort.Spend();
    if (!contacts.contains({own, other})) found.around.push_back(&outlines[other]);
  }
  for (auto each = contacts.lower_bound({own, 0}); each != contacts.lower_bound({own + 1, 0});
       ++each) {
    const auto& [pair, contact] = *each;
    const bool is_same = !contact.Leaves() && !ContactBack(contacts, pair).Leaves();
    auto& within = is_same ? found.same : found.around;
    (contact.goes_outside ? found.touching : within).push_back(&outlines[pair.second]);
  }
  return found;
}

// Returns why two outlines that meet cannot be one body. It is empty if they can.
std::string_view FaultOfContact(const Contact& there, const Contact& back, const Outline& own,
                                const Outline& other) {
  if (!there.goes_outside || !back.goes_outside) return "an outline that touches the one around it";
  const bool overlaps = there.goes_inside || back.goes_inside;
  if (overlaps && !AreOnePaint(own, other)) return "two outlines that cross";
  return own.look.IsBlank() != other.look.IsBlank() ? "a white shape that meets another" : "";
}

void RequireOneBody(const Contact& there, const Contact& back, const Outline& own,
                    const Outline& other) {
  const std::string_view fault = FaultOfContact(there, back, own, other);
  if (fault.empty()) return;
  const Point place = NearestPlace(*there.edge, *there.other_edge);
  Refuse(Reason::kAmbiguous,
         fmt::format("has {} at {}, so it is not clear which side is material; trim them, or "
                     "choose the layers to read {}",
                     fault, Printable(place), kLayerOption),
         place);
}

}  // namespace

Bodies BodiesOf(const std::vector<Outline>& outlines, Effort& effort) {
  const std::vector<Loop> loops = Mapped(outlines, &Outline::loop);
  const EdgeTree tree(loops);
  Contacts contacts;
  for (size_t i = 0; i < loops.size(); ++i) {
    for (const Edge& edge : loops[i]) AddContacts(i, edge, loops, tree, effort, contacts);
  }
  Bodies found;
  std::vector<bool> is_left_out = RepeatsAmong(loops.size(), contacts);
  const bool has_fills =
      std::ranges::any_of(outlines, [](const Outline& each) { return !each.look.fill.empty(); });
  for (size_t i = 0; has_fills && i < loops.size(); ++i) {
    if (is_left_out[i] || !IsCovered(SurroundingsOf(i, outlines, tree, contacts, effort))) continue;
    is_left_out[i] = true;
    found.covered.push_back(&outlines[i]);
  }
  Groups groups(loops.size());
  for (const auto& [pair, contact] : contacts) {
    if (is_left_out[pair.first] || is_left_out[pair.second]) continue;
    RequireOneBody(contact, ContactBack(contacts, pair), outlines[pair.first],
                   outlines[pair.second]);
    groups.Unite(pair.first, pair.second);
  }

  const std::vector<double> areas =
      Mapped(loops, [](const Loop& loop) { return MomentsOf(loop, loop.front().from).area; });
  const auto area_of = [&](size_t i) { return areas[i]; };
  std::vector<size_t> order(loops.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t i) { return std::pair(-areas[i], i); });

  // Each outline starts or joins a body here. That of a hole is the one that would fill it.
  std::map<size_t, Body> bodies;
  std::vector<bool> is_hole(loops.size());
  for (const size_t i : order) {
    if (is_left_out[i]) continue;
    std::vector<size_t> around = tree.LoopsAround(i);
    effort.Spend(around.size());
    std::erase_if(around, [&](size_t j) { return is_left_out[j] || contacts.contains({i, j}); });
    Body& body = bodies[groups.LeaderOf(i)];
    body.solids.push_back(&outlines[i]);
    body.area += areas[i];
    body.bounds.Include(Bounds(loops[i]));
    if (around.empty()) continue;
    const size_t parent = std::ranges::min(around, {}, area_of);
    is_hole[i] = !is_hole[parent];
    Body& outer = bodies[groups.LeaderOf(parent)];
    outer.holes.push_back(&outlines[i]);
    outer.area -= areas[i];
  }

  for (auto& [leader, body] : bodies) {
    (is_hole[leader] ? found.in_holes : found.as_drawn).push_back(std::move(body));
  }
  SortByArea(found.as_drawn);
  return found;
}

void SortByArea(std::vector<Body>& bodies) {
  // Bodies whose areas differ only by rounding are counted from the left.
  std::ranges::sort(bodies, {}, [](const Body& body) {
    constexpr double kLeastDifferenceMm2 = 1e-4;
    return std::pair(-std::round(body.area / kLeastDifferenceMm2), body.bounds.min);
  });
}

}  // namespace mechc::drawing
