#include "core/pieces/piece.h"

#include <set>

#include <fmt/format.h>

namespace mechc::pieces {

std::vector<std::string> Piece::Owners() const {
  std::vector<std::string> owners;
  std::set<std::string_view> seen;
  for (const Use& use : uses) {
    if (!use.owner.empty() && seen.insert(use.owner).second) owners.push_back(use.owner);
  }
  return owners;
}

part::History Piece::MakeHistory() const {
  HistoryWriter writer;
  writer.StartBody(label);
  write(label, writer);
  return std::move(writer).Finish();
}

void CheckFit(const Piece& piece, const Bed& bed, Rejection& rejection) {
  if (!bed || !piece.IsPrinted() || piece.pose.Fits(bed)) return;
  const Xyz size = piece.pose.size;
  const auto [axis, needed, given] = std::ranges::max(
      {std::tuple{'x', size.x, bed->x}, {'y', size.y, bed->y}, {'z', size.z, bed->z}}, {},
      [](const auto& side) { return std::get<1>(side) / std::get<2>(side); });
  const auto up = [](double mm) { return std::ceil(mm - kToleranceMm); };
  Violation violation = piece.culprit.Fault(
      Reason::kLargerThanBed,
      fmt::format("has a {} that needs a bed of {} x {} x {} mm, but bed_mm.{} is {}; use a "
                  "larger bed or a smaller section{}",
                  piece.kind == Piece::kMember ? "piece" : piece.KindName(), up(size.x), up(size.y),
                  up(size.z), axis, given,
                  piece.kind == Piece::kJoint ? ", or wider angles between its members" : ""));
  violation.value = given;
  violation.limit = {Bound::kMin, needed};
  violation.unit = "mm";
  rejection.Add(std::move(violation));
}

std::string SectionInWords(const Member& member) {
  const Section& section = member.section;
  if (section.resolved.standard != nullptr) return std::string(section.resolved.Name());
  return fmt::format("{} {:.4g} x {:.4g}", section.resolved.Name(), section.report.envelope.x,
                     section.report.envelope.y);
}

}  // namespace mechc::pieces
