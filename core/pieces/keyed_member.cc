#include "core/pieces/keyed_member.h"

#include <fmt/format.h>

#include "core/pieces/keyed.h"

namespace mechc::pieces {

std::vector<Piece> KeyedPiecesOf(Member& member, double clearance, Rejection& rejection) {
  constexpr double kLeastLengthMm = 10;
  frame::CheckEdgeCount(member.section.shape, rejection);
  if (!member.section.regions.empty() || frame::IsMetal(member.material)) {
    rejection.Add(
        {Scope::kRequest, "ends", Reason::kConflict,
         member.section.regions.empty()
             ? "ends is keyed, but a metal member is not printed; name a plastic as its material"
             : "ends is keyed, but a composite is not printed"});
  }
  const KeyedEnds ends(member, clearance);
  const auto require = [&](const Parameter& parameter, double value, double least,
                           std::string_view purpose) {
    if (value > least - kToleranceMm) return;
    rejection.Add(PastLimit({Scope::kRequest, parameter.name, parameter.unit, value},
                            Reason::kSizeTooSmall, {Bound::kMin, least}, purpose));
  };
  require(kLengthParameter, member.length_mm, kLeastLengthMm, "to have keyed ends");
  require(kMaxSegmentParameter, member.max_segment_mm.value_or(kUnbounded),
          ends.LeastHeightFor(member.length_mm, 0), "to leave each piece room for a bell");
  if (!rejection.empty()) return {};

  const int count = ends.CountFor(member.length_mm, member.max_segment_mm);
  member.max_segment_mm = member.length_mm / count;
  member.is_keyed = true;
  std::vector<Piece> pieces;
  for (const bool has_bell : {true, false}) {
    if (has_bell && count == 1) continue;
    Piece& piece = pieces.emplace_back(ends.PieceOf(member.SegmentLengthMm(), has_bell, {}));
    piece.label = fmt::format("M{}", pieces.size());
    piece.uses.resize(has_bell ? count - 1 : 1);
  }
  return pieces;
}

part::History SideBySide(std::span<const Piece> pieces) {
  constexpr double kGapMm = 5;
  HistoryWriter writer;
  double x = 0;
  for (const Piece& piece : pieces) {
    writer.StartBody(piece.label);
    piece.write(piece.label, writer);
    if (x > 0) writer.Move({x, 0, 0});
    x += std::ceil(piece.pose.size.x + kGapMm);
  }
  return std::move(writer).Finish();
}

}  // namespace mechc::pieces
