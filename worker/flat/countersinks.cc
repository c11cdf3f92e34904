#include "worker/flat/countersinks.h"

#include "core/geometry/arcs.h"
#include "core/history/ids.h"
#include "worker/flat/declined.h"

namespace mechc::worker::flat {
namespace {

// Returns the hole whose countersink this face is, or null.
const part::Hole* CountersunkHoleOf(const Lineage& face) {
  const auto* hole = std::get_if<part::Hole>(&face.makers.front()->operation);
  const bool is_one =
      hole != nullptr && face.ids.size() == 1 && face.ids.front().ends_with("/countersink");
  return is_one ? hole : nullptr;
}

// Puts the ring in the order of a whole cylinder: its seam, one rim, its seam again, and its other
// rim. Returns the place of the second seam.
size_t StartAtSeam(Ring& ring, size_t face, bool goes_up) {
  const auto is_upright = [](const Segment& each) { return each.border == kNone; };
  const auto is_first = [&](const Segment& each) {
    return is_upright(each) && (each.to.height > each.from.height) == goes_up;
  };
  if (std::ranges::count_if(ring, is_upright) != 2 ||
      std::ranges::count(ring, face, &Segment::other) != 2)
    throw Declined(kBrokenCountersink);
  std::ranges::rotate(ring, std::ranges::find_if(ring, is_first));
  return std::find_if(ring.begin() + 1, ring.end(), is_upright) - ring.begin();
}

class Sinker {
 public:
  Sinker(std::vector<TracedFace>& faces, const Stack& stack) : stack_(stack), map_(stack.map()) {
    for (TracedFace& face : faces) by_number_[face.patchwork->face] = &face;
  }

  void Sink(TracedFace& wall, const part::Hole& hole) {
    TracedFace& seat = SeatOf(wall);
    const bool opens_upward = seat.patchwork->patches.front().kind == Patch::kTop;
    Ring& ring = wall.rings.front();
    const size_t second_seam = StartAtSeam(ring, wall.patchwork->face, opens_upward);
    Ring throat = ThroatOf(seat, ring, second_seam, hole);
    // The wall of the hole has its seam where the throat starts, and the cone must have it there
    // too.
    const TracedFace& bore = *by_number_.at(throat.front().other);
    const Edge& rim = map_.borders[wall.first_border].edge;
    const size_t vertex = map_.borders[bore.first_border].from;
    if (std::abs(AngleFrom(map_.vertices[vertex] - rim.centre, rim.from - rim.centre)) > kSameAngle)
      throw Declined(kBrokenCountersink);
    std::ranges::rotate(throat, std::ranges::find(throat, vertex, [](const Segment& each) {
                          return each.from.vertex;
                        }));
    throat.front().from.is_past_seam = ring[second_seam].to.is_past_seam;
    throat.back().to.is_past_seam = ring.front().from.is_past_seam;
    ring[second_seam].to = throat.front().from;
    ring.front().from = throat.back().to;
    ring.resize(second_seam + 1);
    ring.insert(ring.end(), throat.begin(), throat.end());
    wall.throat = {hole.diameter.value / 2, throat.front().from.height};
    const part::Step*& changed_by = stack_.LineageOf(wall.patchwork->face).changed_by;
    changed_by = std::max(changed_by, stack_.LineageOf(seat.patchwork->face).changed_by);
    seat.rings.clear();
  }

 private:
  TracedFace& SeatOf(const TracedFace& wall) const {
    if (wall.rings.size() > 1 || map_.borders[wall.first_border].edge.sweep > 0)
      throw Declined(kBrokenCountersink);
    const std::string& id = stack_.LineageOf(wall.patchwork->face).ids.front();
    const std::vector seat_ids{std::string(part::ToolIn(id)) + "/seat"};
    const auto beside = std::ranges::find_if(wall.rings.front(), [&](const Segment& each) {
      return stack_.LineageOf(each.other).ids == seat_ids;
    });
    if (beside == wall.rings.front().end()) throw Declined(kBrokenCountersink);
    return *by_number_.at(beside->other);
  }

  // Returns the seat's inner ring, once the wall and the seat are seen to be whole.
  Ring ThroatOf(const TracedFace& seat, const Ring& wall, size_t second_seam,
                const part::Hole& hole) const {
    const double depth = std::abs(wall.front().to.height - wall.front().from.height);
    const auto is_on_seat = [&](const Segment& each) { return each.other == seat.patchwork->face; };
    const auto is_on_throat = [&](const Segment& each) {
      return std::abs(2 * map_.borders[each.border].edge.radius - hole.diameter.value) < kWeldMm;
    };
    const auto throat = std::ranges::find_if(
        seat.rings, [&](const Ring& ring) { return std::ranges::all_of(ring, is_on_throat); });
    if (std::abs(depth - hole.MouthDepth()) > kWeldMm || seat.rings.size() != 2 ||
        throat == seat.rings.end() ||
        !std::ranges::all_of(std::span(wall).subspan(second_seam + 1), is_on_seat)) {
      throw Declined(kBrokenCountersink);
    }
    return *throat;
  }

  const Stack& stack_;
  const Arrangement& map_;
  absl::flat_hash_map<size_t, TracedFace*> by_number_;
};

}  // namespace

// This is Pappus's theorem, for a right triangle whose upright side is on the mouth.
double VolumeOfWedge(const part::Hole& hole) {
  const double width = hole.MouthRadius() - hole.diameter.value / 2;
  return kWholeTurn * (hole.MouthRadius() - width / 3) * width * hole.MouthDepth() / 2;
}

size_t SinkCones(std::vector<TracedFace>& faces, const Stack& stack) {
  std::optional<Sinker> sinker;
  size_t count = 0;
  for (TracedFace& face : faces) {
    const part::Hole* hole = CountersunkHoleOf(stack.LineageOf(face.patchwork->face));
    if (hole == nullptr) continue;
    (sinker ? *sinker : sinker.emplace(faces, stack)).Sink(face, *hole);
    ++count;
  }
  return count;
}

}  // namespace mechc::worker::flat
