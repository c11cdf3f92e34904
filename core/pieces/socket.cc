#include "core/pieces/socket.h"

#include "core/geometry/moments.h"
#include "core/pieces/envelope.h"

namespace mechc::pieces {
namespace {

constexpr double kBackWallMm = 3;
constexpr double kLeastWallMm = 7;  // A side wall takes the screws.
constexpr double kLidMm = 4;
constexpr double kLeastFloorMm = 4;
constexpr double kLeastTipMm = 1;  // A lid has no knife edges, which would not print.
constexpr double kOverSlotMm = 2;
// The lid still stands this far off the walls when it has closed on the member, so it clamps.
constexpr double kClampGapMm = 0.4;
// The slot is this much wider than the cradle, so that their walls are never nearly the same.
constexpr double kSlotPlayMm = 0.5;
// A member's length is rounded to 0.01 mm, which must not take from the play at its ends.
constexpr double kEndPlayMm = 0.01;

constexpr double kScrewHoleMm = 3.4;
constexpr double kPilotHoleMm = 2.5;
constexpr double kPilotDepthMm = 13;
constexpr double kScrewInsetMm = 4.5;
constexpr double kEngravingMm = 0.4;

Box ExtentOf(std::span<const Segment> lines) {
  Box box;
  for (const auto& [from, to] : lines) {
    box.Include(from);
    box.Include(to);
  }
  return box;
}

// Returns the outline of a cut that takes all above the lines, and all above `rim`, from the block.
Loop CutAbove(std::vector<Segment> lines, double left, double right, double rim, const Box& block) {
  lines.push_back({{left, rim}, {right, rim}});
  Polygon corners = LowerEnvelope(lines, left, right);
  corners.push_back({right, block.max.y + 2 * kOvershootMm});
  corners.push_back({left, block.max.y + 2 * kOvershootMm});
  return PlainLoop(corners);
}

// Returns the loop as it lies within the block, which only its overshoot leaves.
Loop Clipped(const Loop& cut, const Box& block) {
  return PlainLoop(Mapped(cut, [&](const Edge& side) {
    return Point{std::clamp(side.from.x, block.min.x, block.max.x),
                 std::min(side.from.y, block.max.y)};
  }));
}

double HoleVolume(double diameter, double depth) {
  return std::numbers::pi * diameter * diameter / 4 * depth;
}

bool AreAlike(const Loop& a, const Loop& b) {
  return a.size() == b.size() && std::ranges::all_of(a, [&](const Edge& side) {
           return std::ranges::any_of(
               b, [&](const Edge& other) { return Length(side.from - other.from) < kNothingMm; });
         });
}

Loop Mirrored(const Loop& loop) {
  Loop mirrored = Mapped(loop, [](const Edge& edge) {
    const auto flip = [](Point at) { return Point{-at.x, at.y}; };
    return Edge{flip(edge.to), flip(edge.from), flip(edge.centre), edge.radius, edge.sweep};
  });
  std::ranges::reverse(mirrored);
  return mirrored;
}

}  // namespace

std::optional<Socket> Socket::For(const frame::CrossSection& section, Point opening, bool is_at_end,
                                  double clearance) {
  const Member& member = section.member.value();
  const Section& shape = member.section;
  const auto turned = [&](Point at) {
    const Point from_axis = at - section.stiffness.centroid;
    return Point{Cross(from_axis, opening), Dot(from_axis, opening)};
  };
  const std::vector<Segment> lines = LinesRound(Placed(shape.shape.outline, turned), clearance);
  const Box extent = ExtentOf(lines);
  const Polygon floor = LowerEnvelope(lines, extent.min.x, extent.max.x);
  const Polygon roof = UpperEnvelope(lines, extent.min.x, extent.max.x);
  const auto hooks = HooksFor(shape, [&](Point tip) {
    const auto [x, y] = turned(tip);
    return y < HeightAt(floor, x, Box::kFar) || y > HeightAt(roof, x, -Box::kFar);
  });
  if (!hooks) return std::nullopt;

  Socket socket;
  socket.section_name_ = SectionInWords(member);
  socket.material_ = section.is_stock ? kDefaultMaterial : member.material;
  socket.clearance_ = clearance;
  socket.bundle_ = BundleThickness(shape);
  socket.hooks_ = *hooks;
  const double size = std::max(shape.report.envelope.x, shape.report.envelope.y);
  socket.wall_ = std::max(kLeastWallMm, std::round(size / 10));
  socket.seat_ = std::ceil(kBackWallMm + clearance + socket.bundle_);
  socket.mouth_ = socket.seat_ + std::clamp(std::round(size), 24.0, 50.0);
  const auto seen = [&](const Loop& loop) {
    return is_at_end ? Mirrored(Placed(loop, turned)) : Placed(loop, turned);
  };
  socket.ShapeRound(seen(shape.shape.outline), Mapped(*hooks, [&](const Hook& hook) {
                      return seen(hook.Outline(shape.resolved.values));
                    }));
  return socket;
}

void Socket::ShapeRound(const Loop& outline, const std::vector<Loop>& hook_outlines) {
  const std::vector<Segment> lines = LinesRound(outline, clearance_);
  cavity_ = ExtentOf(lines);
  wall_top_ = cavity_.max.y - 2 * clearance_ - kClampGapMm;
  block_ = {cavity_.min - Point{wall_, std::max(kLeastFloorMm, wall_ / 2)},
            cavity_.max + Point{wall_, kLidMm}};
  block_.min.y = std::min(block_.min.y, wall_top_ - kPilotDepthMm - kOverSlotMm);
  if (!hook_outlines.empty()) {
    std::vector<Segment> round_hooks = LinesRound(outline, clearance_ + kSlotPlayMm);
    for (const Loop& hook : hook_outlines)
      std::ranges::copy(LinesRound(hook, clearance_ + kSlotPlayMm),
                        std::back_inserter(round_hooks));
    const Box slot = ExtentOf(round_hooks);
    block_.Include(slot.min - Point{kOverSlotMm, kOverSlotMm});
    block_.Include(slot.max + Point{kOverSlotMm, -kSlotPlayMm});
    slot_ = CutAbove(round_hooks, slot.min.x, slot.max.x, block_.max.y + kOvershootMm, block_);
  }
  cradle_ =
      CutAbove(lines, block_.min.x - kOvershootMm, block_.max.x + kOvershootMm, wall_top_, block_);

  // The lid reaches down onto the section, between the cradle's walls.
  const double left = cavity_.min.x + clearance_;
  const double right = cavity_.max.x - clearance_;
  const double underside = cavity_.max.y;
  const double tip = std::min(kLeastTipMm, (right - left) / 2);
  std::vector<Segment> blunted = lines;
  for (const auto& [from, to] : {std::pair{left, left + tip}, {right - tip, right}}) {
    const double level = std::ranges::max(UpperEnvelope(lines, from, to), {}, &Point::y).y;
    blunted.push_back({{from, level}, {to, level}});
  }
  Polygon corners = UpperEnvelope(blunted, left, right);
  corners.insert(corners.end(), {{right, underside},
                                 {block_.max.x, underside},
                                 {block_.max.x, underside + kLidMm},
                                 {block_.min.x, underside + kLidMm},
                                 {block_.min.x, underside},
                                 {left, underside}});
  lid_ = PlainLoop(corners);
}

bool Socket::HasLidLike(const Socket& other) const {
  return material_.name == other.material_.name &&
         material_.density_g_cm3 == other.material_.density_g_cm3 && seat_ == other.seat_ &&
         mouth_ == other.mouth_ &&
         std::abs(cavity_.min.x - other.cavity_.min.x) +
                 std::abs(cavity_.max.x - other.cavity_.max.x) <
             kNothingMm &&
         AreAlike(lid_, other.lid_);
}

bool Socket::IsLike(const Socket& other) const {
  return HasLidLike(other) && bundle_ == other.bundle_ && AreAlike(cradle_, other.cradle_) &&
         AreAlike(slot_, other.slot_);
}

// With hooks, the cradle starts at the shoulder that they catch behind.
double Socket::CradleStart() const {
  return seat_ + (clearance_ + kEndPlayMm) * (hooks_.empty() ? -1 : 1);
}

std::array<Xyz, kScrewsPerLid> Socket::ScrewsAt(double y) const {
  const double left = cavity_.min.x - wall_ / 2;
  const double right = cavity_.max.x + wall_ / 2;
  const double near = seat_ + kScrewInsetMm;
  const double far = mouth_ - kScrewInsetMm;
  return {{{left, y, near}, {right, y, near}, {left, y, far}, {right, y, far}}};
}

void Socket::CutInto(const Axes& place, const std::string& label, HistoryWriter& writer) const {
  writer.Cut({place, cradle_, CradleStart(), mouth_ + kOvershootMm});
  if (!hooks_.empty())
    writer.Cut({place, slot_, 2 * seat_ - CradleStart() - bundle_, CradleStart()});
  for (const Xyz screw : ScrewsAt(wall_top_))
    writer.Drill(frame::AxesAlong(frame::PointFrom(place, screw), place.x, place.y), kPilotHoleMm,
                 kPilotDepthMm);
  const Xyz middle =
      frame::PointFrom(place, {block_.Centre().x, block_.min.y, (seat_ + mouth_) / 2});
  writer.Engrave(label, {frame::AxesAlong(middle, place.z, place.y * -1),
                         {0.8 * block_.Size().x, 0.6 * (mouth_ - seat_)},
                         kEngravingMm});
}

double Socket::CutVolume() const {
  const auto area = [&](const Loop& cut) { return MomentsOf(Clipped(cut, block_)).area; };
  const double slot = hooks_.empty() ? 0 : area(slot_) * (2 * (CradleStart() - seat_) + bundle_);
  return area(cradle_) * (mouth_ - CradleStart()) + slot +
         kScrewsPerLid * HoleVolume(kPilotHoleMm, kPilotDepthMm);
}

// The slot and the pilot holes are left out, since a printer bridges them.
std::vector<Facet> Socket::Facets() const {
  const Point centre = block_.Centre();
  const Point size = block_.Size();
  const double start = CradleStart();
  const Loop cut = Clipped(cradle_, block_);
  const double cut_area = MomentsOf(cut).area;
  const double side_area = size.y * start + (wall_top_ - block_.min.y) * (mouth_ - start);
  std::vector<Facet> facets{{{0, -1, 0}, {centre.x, block_.min.y, mouth_ / 2}, size.x * mouth_},
                            {{0, 1, 0}, {centre.x, block_.max.y, start / 2}, size.x * kBackWallMm},
                            {{-1, 0, 0}, {block_.min.x, centre.y, mouth_ / 2}, side_area},
                            {{1, 0, 0}, {block_.max.x, centre.y, mouth_ / 2}, side_area},
                            {{0, 0, 1}, {centre.x, centre.y, mouth_}, size.x * size.y - cut_area},
                            {{0, 0, 1}, {centre.x, centre.y, start}, cut_area}};
  for (const Edge& side : cut) {
    const Point middle = side.PointAt(0.5);
    if (middle.y > wall_top_ + kNothingMm) continue;
    const Point normal = Left(Unit(side.to - side.from));
    facets.push_back({{normal.x, normal.y, 0},
                      {middle.x, middle.y, (start + mouth_) / 2},
                      side.PathLength() * (mouth_ - start)});
  }
  return facets;
}

Piece Socket::Lid(const Bed& bed) const {
  using frame::kWorld;
  const double from = seat_ + clearance_ + kEndPlayMm;
  const double underside = cavity_.max.y;
  const auto write = [*this, from, underside](const std::string& label, HistoryWriter& writer) {
    writer.Add({kWorld, lid_, from, mouth_});
    for (const Xyz screw : ScrewsAt(underside + kLidMm))
      writer.Drill(frame::AxesAlong(screw, kWorld.x, kWorld.y), kScrewHoleMm,
                   kLidMm + kOvershootMm);
    // The label is under the lid, between two screws, since its top lies on the bed.
    const Xyz middle{cavity_.min.x - wall_ / 2, underside, (seat_ + mouth_) / 2};
    writer.Engrave(label, {frame::AxesAlong(middle, kWorld.x, kWorld.y * -1),
                           {mouth_ - seat_ - 2 * (kScrewInsetMm + kScrewHoleMm), 0.6 * wall_},
                           kEngravingMm});
  };
  std::vector<Xyz> corners;
  for (const Edge& side : lid_) {
    for (const double z : {from, mouth_}) corners.push_back({side.from.x, side.from.y, z});
  }
  return {.kind = Piece::kLid,
          .description = "lid for " + section_name_,
          .material = material_,
          .volume_mm3 = MomentsOf(lid_).area * (mouth_ - from) -
                        kScrewsPerLid * HoleVolume(kScrewHoleMm, kLidMm),
          .write = write,
          .pose = Standing(corners, frame::AxesAlong({}, kWorld.z, kWorld.y * -1), bed)};
}

}  // namespace mechc::pieces
