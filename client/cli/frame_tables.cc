// The tables of a built frame.

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>

#include "client/cli/figure.h"
#include "client/cli/report_tables.h"
#include "client/cli/table.h"
#include "core/geometry/mapped.h"

namespace mechc::cli {
namespace {

constexpr size_t kMostRowsUnasked = 8;

// An id is the caller's text, so anything that a terminal might obey is escaped.
std::string Id(const std::string& id) {
  const std::string quoted = fmt::format("{:?}", id);
  return quoted.size() == id.size() + 2 ? id : quoted;
}

std::string Components(const v1::Vector& vector, int decimals) {
  return fmt::format("{}, {}, {}", Figure(vector.x(), decimals), Figure(vector.y(), decimals),
                     Figure(vector.z(), decimals));
}

double SizeOf(const v1::Vector& vector) { return std::hypot(vector.x(), vector.y(), vector.z()); }

// Prints a row for each item in order, or else for the few with the greatest measure.
template <typename Item>
void PrintSome(const std::string& things, std::string_view greatest,
               const google::protobuf::RepeatedPtrField<Item>& items, bool lists_all,
               const auto& measure, std::vector<std::string> heads, const auto& row_of) {
  std::vector<const Item*> shown(items.pointer_begin(), items.pointer_end());
  std::string heading = "\n" + things;
  if (!lists_all && shown.size() > kMostRowsUnasked) {
    std::ranges::partial_sort(shown, shown.begin() + kMostRowsUnasked, std::greater(),
                              [&](const Item* item) { return measure(*item); });
    shown.resize(kMostRowsUnasked);
    heading += fmt::format(": the {} of {} that {}; --all lists the rest", shown.size(),
                           items.size(), greatest);
  }
  Table rows{std::move(heads)};
  for (const Item* item : shown) rows.push_back(row_of(*item));
  PrintTable(heading, rows);
}

void PrintSummary(const v1::FrameAnalysis& analysis) {
  const auto& members = analysis.members();
  const auto in = [](const v1::MemberResult& member, double along) {
    return fmt::format("in {}, {} mm from its start", Id(member.id()), Figure(along, 0));
  };
  const auto& sagging =
      *std::ranges::max_element(members, {}, &v1::MemberResult::max_deflection_mm);
  Table rows{{"greatest deflection", Significant(sagging.max_deflection_mm(), 4) + " mm",
              in(sagging, sagging.max_deflection_at_mm())}};
  const auto add_stress = [&](const char* name, auto has_stress, auto stress_of) {
    const auto size_of = [&](const v1::MemberResult& member) {
      return (member.*has_stress)() ? std::abs((member.*stress_of)().max_normal_mpa()) : -1;
    };
    const auto& worst = *std::ranges::max_element(members, {}, size_of);
    if (size_of(worst) < 0) return;
    const v1::MemberStress& stress = (worst.*stress_of)();
    rows.push_back(
        {name, Significant(stress.max_normal_mpa(), 4) + " MPa", in(worst, stress.at_mm())});
  };
  add_stress("normal stress, shell", &v1::MemberResult::has_shell_stress,
             &v1::MemberResult::shell_stress);
  add_stress("normal stress, strap", &v1::MemberResult::has_strap_stress,
             &v1::MemberResult::strap_stress);
  rows.push_back({"buckling factor", analysis.has_buckling_factor()
                                         ? Significant(analysis.buckling_factor(), 4)
                                         : "none"});
  PrintTable("Analysis", rows);
}

void PrintNodesAndMembers(const v1::FrameAnalysis& analysis, bool lists_all) {
  PrintSome(
      "Nodes", "bear or move most", analysis.nodes(), lists_all,
      [](const v1::NodeResult& node) {
        return std::pair(SizeOf(node.reaction_n()), SizeOf(node.displacement_mm()));
      },
      {"id", "moves x, y, z, mm", "reaction x, y, z, N", "its moment, N mm"},
      [](const v1::NodeResult& node) {
        return std::vector{Id(node.id()), Components(node.displacement_mm(), 3),
                           SizeOf(node.reaction_n()) > 0 ? Components(node.reaction_n(), 2) : "",
                           SizeOf(node.reaction_moment_n_mm()) > 0
                               ? Components(node.reaction_moment_n_mm(), 0)
                               : ""};
      });
  PrintSome(
      "Members", "deflect most", analysis.members(), lists_all,
      [](const v1::MemberResult& member) { return member.max_deflection_mm(); },
      {"id", "length, mm", "deflection, mm", "axial force, N", "shell, MPa", "its shear, at most",
       "strap, MPa"},
      [](const v1::MemberResult& member) {
        const auto stress = [](bool is_known, double mpa) {
          return is_known ? Figure(mpa, 2) : "";
        };
        const double axial =
            std::ranges::max(member.start_forces().axial_n(), member.end_forces().axial_n(), {},
                             [](double n) { return std::abs(n); });
        return std::vector{
            Id(member.id()),
            Figure(member.length_mm(), 1),
            Figure(member.max_deflection_mm(), 3),
            Figure(axial, 1),
            stress(member.has_shell_stress(), member.shell_stress().max_normal_mpa()),
            stress(member.has_shell_stress(), member.shell_stress().shear_bound_mpa()),
            stress(member.has_strap_stress(), member.strap_stress().max_normal_mpa())};
      });
}

void PrintPurchases(const v1::BuildFrameResponse& response) {
  Table cuts;
  for (const auto* list : {&response.cut_list(), &response.stock_list()}) {
    for (const v1::Cut& cut : *list) {
      cuts.push_back({cut.label(), fmt::format("{} x", cut.count()),
                      Figure(cut.length_mm(), 1) + " mm", cut.description(),
                      cut.hook_mm() > 0
                          ? fmt::format("bend {} mm at each end", Figure(cut.hook_mm(), 1))
                          : ""});
    }
  }
  if (!cuts.empty()) PrintTable("\nTo cut", cuts);
  PrintTable("\nTo buy", Mapped(response.hardware(), [](const v1::Hardware& item) {
               return std::vector{fmt::format("{} x", item.count()), item.description()};
             }));
  const auto grams = [](double mass) { return Figure(mass, 0) + " g"; };
  Table totals{{"printed", fmt::format("{}, on {}", grams(response.printed_mass_g()),
                                       Counted(response.plate_count(), "plate"))}};
  if (response.strap_mass_g() > 0) totals.push_back({"straps", grams(response.strap_mass_g())});
  if (response.stock_mass_g() > 0) totals.push_back({"stock", grams(response.stock_mass_g())});
  totals.push_back({"in all", grams(response.total_mass_g())});
  PrintTable("\nMass", totals);
}

void PrintExtent(const v1::BuildFrameResponse& response) {
  Table rows{{"from", Components(response.min_mm(), 1) + " mm"},
             {"to", Components(response.max_mm(), 1) + " mm"}};
  std::map<std::pair<std::string, double>, std::vector<std::string>> feet;
  for (const v1::Foot& foot : response.feet())
    feet[{foot.mount(), foot.offset_mm()}].push_back(Id(foot.node()));
  for (const auto& [sole, nodes] : feet) {
    const size_t shown = std::min(nodes.size(), kMostRowsUnasked);
    rows.push_back({"feet", fmt::format("{} mm toward {} from {}{}", Figure(sole.second),
                                        sole.first, fmt::join(std::span(nodes).first(shown), ", "),
                                        shown < nodes.size()
                                            ? fmt::format(" and {} more", nodes.size() - shown)
                                            : "")});
  }
  PrintTable("\nWhen built, with its joints", rows);
}

void PrintAssembly(const v1::BuildFrameResponse& response) {
  const auto socket = [](const v1::Socket& end) {
    return fmt::format("{}: {}-{}, {}", Id(end.node()), end.joint(), end.number(), end.lid());
  };
  Table rows{{"member", "pieces from its start", "straps", "start: socket, lid", "end: socket, lid",
              "goes in from"}};
  for (const v1::AssemblyStep& step : response.assembly()) {
    rows.push_back({Id(step.member()), fmt::to_string(fmt::join(step.pieces(), " ")),
                    fmt::to_string(fmt::join(step.straps(), " ")), socket(step.start()),
                    socket(step.end()), Components(step.opening(), 2)});
  }
  PrintTable("\nAssembly", rows);
}

}  // namespace

void PrintPieces(const google::protobuf::RepeatedPtrField<v1::Piece>& pieces) {
  PrintTable("\nTo print", Mapped(pieces, [](const v1::Piece& piece) {
               const v1::Vector& size = piece.size_mm();
               return std::vector{
                   piece.label(),
                   fmt::format("{} x", piece.count()),
                   piece.description(),
                   piece.material(),
                   fmt::format("{:.0f} x {:.0f} x {:.0f} mm", size.x(), size.y(), size.z()),
                   Figure(piece.mass_g(), 1) + " g",
                   std::string(piece.needs_support() ? "needs support" : "")};
             }));
}

void PrintTables(const v1::BuildFrameResponse& response, bool lists_all) {
  PrintSummary(response.analysis());
  for (const auto sentence : absl::StrSplit(response.analysis().assumptions(), ". "))
    fmt::print("  {}.\n", std::string(absl::StripSuffix(sentence, ".")));
  PrintNodesAndMembers(response.analysis(), lists_all);
  if (response.pieces().empty()) return;
  PrintPieces(response.pieces());
  PrintPurchases(response);
  PrintExtent(response);
  if (lists_all) PrintAssembly(response);
}

}  // namespace mechc::cli
