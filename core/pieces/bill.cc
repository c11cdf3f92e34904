#include "core/pieces/bill.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "core/export/csv.h"

namespace mechc::pieces {

std::string WriteBill(const Kit& kit) {
  std::string bill =
      "label,action,kind,count,description,material,x_mm,y_mm,z_mm,needs_support,length_mm,hook_mm,"
      "each_g,total_g,used_in,mark\r\n";
  for (const Piece& piece : kit.pieces) {
    const auto [x, y, z] = piece.pose.size;
    const std::string sizes =
        piece.IsPrinted() ? fmt::format("{:.1f},{:.1f},{:.1f},{},,", x, y, z,
                                        piece.pose.needs_support ? "yes" : "no")
                          : fmt::format(",,,,{:.1f},{:.1f}", piece.length_mm, piece.hook_mm);
    std::string owners = fmt::to_string(fmt::join(piece.Owners(), ", "));
    std::ranges::replace_if(owners, absl::ascii_iscntrl, ' ');
    bill += fmt::format("{},{},{},{},{},{},{},{:.1f},{:.1f},{},\r\n", piece.label,
                        piece.IsPrinted() ? "print" : "cut", piece.KindName(), piece.uses.size(),
                        CsvText(piece.description), piece.material.name, sizes, piece.MassG(),
                        piece.MassG() * static_cast<double>(piece.uses.size()),
                        CsvText(std::move(owners)));
  }
  for (const auto& [description, count] : kit.hardware)
    bill +=
        fmt::format(",buy,hardware,{},{},,,,,,,,,,,\r\n", count, CsvText(std::string(description)));
  return bill;
}

}  // namespace mechc::pieces
