#include "core/pieces/keyed.h"

#include <fmt/format.h>

#include "core/geometry/arcs.h"

namespace mechc::pieces {
namespace {

using frame::kWorld;

constexpr double kBellFloorMm = 2;
constexpr double kFlareDeg = 30;
// The flare ends this far out from the shell, so that no cone meets the shell's own corners.
constexpr double kFlareLedgeMm = 0.05;
constexpr double kReliefHeightMm = 0.4;
constexpr double kLeadInLengthMm = 1.5;
// At least this much of each piece lies bare between its sockets and bells.
constexpr double kLeastBareMm = 1;

// Returns the area that an outline gains as it is offset outward, by Steiner's formula. The offsets
// of two sides overlap at a concave corner, or at a fillet that is smaller than the distance.
double AreaGained(const Loop& outline, double distance) {
  double area = (Perimeter(outline) + std::numbers::pi * distance) * distance;
  const auto take_overlap = [&](double turn, double radius) {
    if (turn < 0 && radius < distance)
      area -= std::pow(distance - radius, 2) * (std::tan(-turn / 2) + turn / 2);
  };
  const Edge* before = &outline.back();
  for (const Edge& edge : outline) {
    take_overlap(AngleFrom(TangentAt(*before, edge.from), TangentAt(edge, edge.from)), 0);
    take_overlap(edge.sweep, edge.radius);
    before = &edge;
  }
  return std::max(area, 0.0);
}

// A label runs up the longest straight or convex side. On an arc it is no taller than leaves its
// edges half as deep as its middle.
LabelPatch PatchOn(const Loop& outline, double from, double to, double depth) {
  const auto room_on = [depth](const Edge& side) {
    const double share = 0.6 * side.PathLength();
    if (!side.IsArc()) return share;
    return side.sweep < 0 ? 0 : std::min(share, 2 * std::sqrt(side.radius * depth));
  };
  // Of equal sides it takes the one that looks most toward -y, which the pictures show.
  const Edge side = std::ranges::max(outline, {}, [&](const Edge& each) {
    return room_on(each) + kNothingMm * Unit(each.to - each.from).x;
  });
  const Point middle = side.PointAt(0.5);
  const Point outward = -Left(TangentAt(side, middle));
  const Xyz normal{outward.x, outward.y, 0};
  return {frame::AxesAlong({middle.x, middle.y, (from + to) / 2}, normal.Cross(frame::kUp), normal),
          {0.8 * (to - from), room_on(side)},
          depth};
}

void CutBoresAndChannels(const Shape& shape, double length, HistoryWriter& writer) {
  for (const std::vector<Loop>* holes : {&shape.bores, &shape.channels}) {
    for (const Loop& hole : *holes)
      writer.Cut({kWorld, ReversedLoop(hole), -kOvershootMm, length + kOvershootMm});
  }
}

Point ChannelSize(const Section& section) {
  const Strip strip(section.resolved.values);
  return {strip.channel_width, strip.channel_height};
}

}  // namespace

KeyedEnds::KeyedEnds(const Member& member, double clearance)
    : section_(&member.section),
      material_(member.material),
      name_(SectionInWords(member)),
      clearance_(clearance) {
  const Report& report = section_->report;
  bell_depth_ =
      std::clamp(std::round(0.8 * std::max(report.envelope.x, report.envelope.y)), 16.0, 40.0);
  const double wall = report.min_wall.value_or(std::min(report.envelope.x, report.envelope.y));
  relief_ = std::min(0.15, wall / 8);
  lead_in_ = std::min(0.4, wall / 4);
  label_depth_ = std::min(0.2, wall / 4);
}

double KeyedEnds::FlareHeight() const { return (Girth() - kFlareLedgeMm) * Cot(kFlareDeg); }

int KeyedEnds::CountFor(double length, std::optional<double> height) const {
  if (!height || length <= *height + kToleranceMm) return 1;
  return static_cast<int>(std::ceil(length / (*height - bell_depth_ + kToleranceMm)));
}

double KeyedEnds::LeastHeightFor(double length, double socket_depth) const {
  const double under_bell = kBellFloorMm + FlareHeight();
  const double least_pitch =
      std::max(bell_depth_ + std::max(under_bell, socket_depth), socket_depth + under_bell) +
      kLeastBareMm;
  const double most_pieces = std::floor(length / least_pitch);
  return most_pieces < 2 ? length : length / most_pieces + bell_depth_;
}

Piece KeyedEnds::PieceOf(double pitch, bool has_bell, const Bed& bed) const {
  const Box box = Bounds(section_->shape);
  const double girth = has_bell ? Girth() : 0;
  std::vector<Xyz> corners;
  for (const Edge& side :
       LoopRound({box.min - Point{girth, girth}, box.max + Point{girth, girth}})) {
    for (const double z : {0.0, pitch + (has_bell ? bell_depth_ : 0)})
      corners.push_back({side.from.x, side.from.y, z});
  }
  return {
      .kind = Piece::kMember,
      .description = fmt::format("{}, {:g} mm long{}", name_, pitch,
                                 has_bell ? fmt::format(" with a {} mm bell", bell_depth_) : ""),
      .material = material_,
      .volume_mm3 = Volume(pitch, has_bell),
      .write = std::bind_front(&KeyedEnds::Write, *this, pitch, has_bell),
      .pose = Standing(corners, kWorld, bed)};
}

void KeyedEnds::Write(double pitch, bool has_bell, const std::string& label,
                      HistoryWriter& writer) const {
  const Loop& outline = section_->shape.outline;
  const double under_floor = pitch - kBellFloorMm;
  const double bare_top = has_bell ? under_floor - FlareHeight() : pitch;
  writer.Add({kWorld, outline, 0, kReliefHeightMm, -relief_});
  writer.Add({kWorld, outline, kReliefHeightMm, bare_top});
  if (has_bell) {
    writer.Add({kWorld, outline, under_floor, bare_top, Girth(), kFlareDeg});
    writer.Add({kWorld, outline, under_floor, pitch + bell_depth_, Girth()});
    writer.Cut({kWorld, outline, pitch, pitch + bell_depth_ + kOvershootMm, clearance_});
  }
  CutBoresAndChannels(section_->shape, pitch, writer);
  CutLeadIns(0, 1, writer);
  CutLeadIns(pitch, -1, writer);
  writer.Engrave(label, PatchOn(outline, kReliefHeightMm, bare_top, label_depth_));
}

// Each tool runs on past the funnel's two ends, to outside the piece and to inside the channel.
void KeyedEnds::CutLeadIns(double z, double inward, HistoryWriter& writer) const {
  for (const Channel& channel : section_->channels) {
    const Point size = ChannelSize(*section_);
    const auto ring_at = [&](double depth) {
      const double wider = 2 * lead_in_ * (1 - depth / kLeadInLengthMm);
      std::vector<Xyz> ring =
          Mapped(channel.Rectangle(size.x + wider, size.y + wider), [&](Point at) {
            return Xyz{at.x, at.y, z + inward * depth};
          });
      std::ranges::reverse(ring);
      return ring;
    };
    const std::vector<Xyz> mouth = ring_at(-kOvershootMm);
    const std::vector<Xyz> throat = ring_at(kLeadInLengthMm + std::min(kOvershootMm, size.y));
    writer.Cut(inward > 0 ? Frustum(mouth, throat) : Frustum(throat, mouth));
  }
}

double KeyedEnds::Volume(double pitch, bool has_bell) const {
  const Loop& outline = section_->shape.outline;
  double volume =
      section_->report.shell.area * pitch - Perimeter(outline) * relief_ * kReliefHeightMm;
  if (!section_->channels.empty()) {
    const Point size = ChannelSize(*section_);
    const double funnel = lead_in_ * kLeadInLengthMm * (size.x + size.y + 4 * lead_in_ / 3);
    volume -= 2 * section_->report.channels * funnel;
  }
  if (!has_bell) return volume;
  const auto gain = [&](double distance) { return AreaGained(outline, distance); };
  // The flare is integrated by Simpson's rule.
  const double mean_of_flare =
      (gain(kFlareLedgeMm) + 4 * gain((kFlareLedgeMm + Girth()) / 2) + gain(Girth())) / 6;
  return volume + mean_of_flare * FlareHeight() + gain(Girth()) * (kBellFloorMm + bell_depth_) -
         gain(clearance_) * bell_depth_;
}

Piece StockPiece(const Member& member, double length) {
  const auto write = [&shape = member.section.shape, length](const std::string& /*label*/,
                                                             HistoryWriter& writer) {
    writer.Add({kWorld, shape.outline, 0, length});
    CutBoresAndChannels(shape, length, writer);
  };
  const std::string_view name = member.material.name.empty() ? "stock" : member.material.name;
  return {.kind = Piece::kStock,
          .description = fmt::format("{} {}", name, SectionInWords(member)),
          .material = member.material,
          .volume_mm3 = member.section.report.shell.area * length,
          .write = write,
          .length_mm = length};
}

}  // namespace mechc::pieces
