#include "client/cli/sweep/report.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "client/cli/figure.h"
#include "client/cli/table.h"

namespace mechc::cli::sweep {
namespace {

using Json = nlohmann::ordered_json;

std::string ShellWord(const std::string& word) {
  const auto is_plain = [](char c) {
    return absl::ascii_isalnum(c) || std::string_view("+-./=_").find(c) != std::string_view::npos;
  };
  if (std::ranges::all_of(word, is_plain)) return word;
  return fmt::format("'{}'", absl::StrReplaceAll(word, {{"'", "'\\''"}}));
}

std::vector<std::string> MemberOptions(const v1::BuildMemberRequest& request) {
  std::vector<std::string> options;
  const auto add = [&](bool is_set, const char* option, const auto& value) {
    if (is_set) options.push_back(fmt::format("{} {}", option, ShellWord(fmt::to_string(value))));
  };
  add(!request.material().empty(), "--material", request.material());
  add(request.has_density_g_cm3(), "--density", request.density_g_cm3());
  add(request.has_shell_modulus_mpa(), "--shell-modulus", request.shell_modulus_mpa());
  add(request.has_strap_modulus_mpa(), "--strap-modulus", request.strap_modulus_mpa());
  add(request.has_shear_modulus_mpa(), "--shear-modulus", request.shear_modulus_mpa());
  add(request.has_poisson_ratio(), "--poisson", request.poisson_ratio());
  add(request.has_length_mm(), "--length", request.length_mm());
  add(request.has_max_segment_mm(), "--max-segment", request.max_segment_mm());
  return options;
}

std::string CommandFor(const Design& design, const Report& report) {
  const std::string name =
      design.shape != nullptr
          ? *design.shape
          : absl::StrReplaceAll(absl::AsciiStrToLower(design.Name()), {{" ", "-"}});
  std::vector<std::string> words{"mechc member", report.request.section().has_custom()
                                                     ? "--request " + ShellWord(report.request_file)
                                                     : ShellWord(name)};
  if (!design.settings.empty()) words.push_back(TypedSettings(design));
  if (design.strap != nullptr) words.push_back("--strap " + ShellWord(design.StrapName()));
  std::ranges::move(MemberOptions(report.request), std::back_inserter(words));
  return absl::StrJoin(words, " ");
}

std::string NamesOf(const auto& items) {
  return absl::StrJoin(items, ", ",
                       [](std::string* out, const auto* item) { *out += item->name(); });
}

void AddName(std::string* out, const Candidate& candidate) {
  const std::vector<std::string>& shapes = candidate.shapes;
  *out += shapes.size() == 1 ? shapes.front() : candidate.profile.name();
  if (shapes.size() > 1) *out += fmt::format(" ({} shapes)", shapes.size());
}

std::string Described(const std::vector<double>& values) {
  if (values.size() <= 8) return fmt::format("{}", fmt::join(values, ", "));
  return fmt::format("{} values from {} to {}", values.size(), values.front(), values.back());
}

std::string Described(const Envelope& envelope) {
  return fmt::format("{} x {}", Figure(envelope.x_mm, 2), Figure(envelope.y_mm, 2));
}

Table Coverage(const Report& report, const Beam& winner) {
  const Plan& plan = report.plan;
  const bool has_straps = !plan.straps().empty();
  Table rows{{"profiles", absl::StrJoin(plan.candidates(), ", ", AddName)}};
  if (has_straps) rows.push_back({"straps", NamesOf(plan.straps())});
  const bool has_metal = !std::ranges::all_of(plan.candidates(), &Candidate::has_straps);
  if (has_metal && report.request.material().empty() && !report.request.has_density_g_cm3()) {
    rows.push_back({"material", has_straps ? "PLA with straps, and steel without" : "steel"});
  }
  for (const auto& [name, values] : plan.given()) rows.push_back({name, Described(values)});
  if (const auto names = plan.SearchedNames(); !names.empty()) {
    rows.push_back({"searched to fit", absl::StrJoin(names, ", ")});
  }
  const bool leaves_sizes =
      has_straps && !report.goal.fit && !report.request.section().has_custom();
  rows.push_back({"all else", leaves_sizes
                                  ? "at its default; --fit searches the sizes that are not given"
                                  : "at its default"});
  if (const auto options = MemberOptions(report.request); !options.empty()) {
    rows.push_back(
        {report.request.has_length_mm() ? "member" : "materials", absl::StrJoin(options, " ")});
  }
  if (report.goal.span) rows.push_back({"span", report.goal.span->InWords()});
  rows.push_back({"limits", report.goal.LimitsInWords()});
  rows.push_back({"stiffness", report.goal.StiffnessInWords(winner)});
  return rows;
}

Table Counts(const Tally& tally) {
  Table rows{{std::to_string(tally.passed()), "passed"}};
  for (const auto& [limit, count] : tally.outside()) {
    rows.push_back({std::to_string(count), fmt::format("outside --{}", limit)});
  }
  for (const auto& [reason, rejected] : tally.rejected()) {
    rows.push_back({std::to_string(rejected.count),
                    fmt::format("rejected as {}, such as: {}", reason, rejected.example)});
  }
  return rows;
}

Table Ranking(const std::vector<Beam>& beams, const Report& report) {
  const Goal& goal = report.goal;
  Table rows{{"PROFILE", "ENVELOPE", "MASS", "EI BONDED", "EI SLIDING", "EI/MASS", "PARAMETERS"},
             {"", "mm", "g/m", "N m2", "N m2", "N m2/(g/m)"}};
  for (const Beam& beam : beams) {
    const Design& design = beam.design;
    const std::string strap = report.plan.straps().size() > 1 && design.strap != nullptr
                                  ? "strap=" + design.StrapName() + " "
                                  : "";
    rows.push_back({design.Name(), Described(beam.turned.envelope), Significant(beam.mass_g_m),
                    Significant(beam.ei_n_m2[kBonded][goal.axis]),
                    Significant(beam.ei_n_m2[kSliding][goal.axis]),
                    Significant(goal.StiffnessPerMassOf(beam)), strap + TypedSettings(design)});
  }
  const auto add_column = [&](ptrdiff_t place, const char* name, const char* unit, auto text_of) {
    std::vector<std::string> cells{name, unit};
    for (const Beam& beam : beams) cells.push_back(text_of(beam));
    for (size_t i = 0; i < rows.size(); ++i) rows[i].insert(rows[i].begin() + place, cells[i]);
  };
  constexpr ptrdiff_t kAfterMass = 3;
  if (report.plan.straps().empty()) {
    for (auto& row : rows) row.erase(row.begin() + kAfterMass);
    rows.front()[kAfterMass] = "EI";
  }
  if (goal.min_torsion_n_m2) {
    add_column(kAfterMass, "GJ", "N m2",
               [&](const Beam& beam) { return Significant(beam.gj_n_m2[goal.straps]); });
  }
  if (goal.span) {
    add_column(kAfterMass, "SAG", "mm",
               [&](const Beam& beam) { return Significant(goal.SagMmOf(beam)); });
  }
  if (goal.fit) {
    add_column(1, "TURN", "deg", [](const Beam& beam) { return Figure(beam.turned.turn_deg); });
  }
  return rows;
}

// Returns an empty string if no beam had straps to leave out.
std::string BaselineText(const Report& report) {
  const JudgedBeam* shell = report.tally.baseline();
  if (shell == nullptr) return "";
  const std::string heading = "\nBaseline: the best shell with no strap in its channels";
  if (!shell->verdict.Passes()) return TableText(heading, {{"none is within the limits"}});
  const std::vector<Beam> best = report.tally.Best();
  const bool wins = !best.empty() && shell->verdict.Beats(report.goal.Judge(best.front()));
  return TableText(heading + (wins ? ", which beats every beam above" : ""),
                   Ranking({shell->beam}, report));
}

Json ToJson(const Beam& beam, const Goal& goal) {
  Json params = Json::object();
  for (const auto& [parameter, value] : beam.design.settings) params[parameter->name()] = value;
  Json item{
      {"section",
       {{"profile", beam.design.Name()}, {"strap", beam.design.StrapName()}, {"params", params}}}};
  const auto names = goal.FigureNames();
  const auto figures = goal.FiguresOf(beam);
  for (size_t i = 0; i < figures.size(); ++i) item[std::string(names[i])] = figures[i];
  return item;
}

Json Listed(const std::vector<Beam>& beams, const Goal& goal) {
  Json list = Json::array();
  for (const Beam& beam : beams) list.push_back(ToJson(beam, goal));
  return list;
}

}  // namespace

void Report::PrintTables() const {
  const std::vector<Beam> best = tally.Best();
  PrintTable("Sweep", Coverage(*this, best.front()));
  PrintTable(fmt::format("\n{}", Counted(tally.tried(), "point")), Counts(tally));
  PrintTable("\nBest by " + goal.RankInWords(), Ranking(best, *this));
  fmt::print("{}", BaselineText(*this));
  PrintTable("\nTo build the first", {{CommandFor(best.front().design, *this)}});
}

void Report::PrintJson() const {
  const std::vector<Beam> best = tally.Best();
  const JudgedBeam* shell = tally.baseline();
  const bool has_baseline = shell != nullptr && shell->verdict.Passes();
  Json rejected = Json::object();
  for (const auto& [reason, points] : tally.rejected()) rejected[reason] = points.count;
  Json json{{"rank", kRankNames[goal.rank]},
            {"axis", kAxisNames[goal.axis]},
            {"straps", kStrapsNames[goal.straps]},
            {"searched", plan.SearchedNames()},
            {"tried", tally.tried()},
            {"passed", tally.passed()},
            {"outside", tally.outside()},
            {"rejected", rejected},
            {"command", best.empty() ? Json() : Json(CommandFor(best.front().design, *this))},
            {"best", Listed(best, goal)},
            {"baseline", has_baseline ? ToJson(shell->beam, goal) : Json()},
            {"front", Listed(tally.Front(), goal)}};
  if (const std::optional<Span>& span = goal.span) {
    json["span"] = {{"length_mm", span->length_mm},
                    {"support", kSupportNames[span->ends]},
                    {"load_n", span->load_n},
                    {"spread_load_n_m", span->spread_load_n_m},
                    {"self_weight", span->has_self_weight},
                    {"max_sag_mm", span->max_sag_mm ? Json(*span->max_sag_mm) : Json()}};
  }
  // A file's name need not be UTF-8.
  fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
}

std::string Report::WhyNonePasses() const {
  std::string text = TableText(
      fmt::format("No beam passes, of {}", Counted(tally.tried(), "point")), Counts(tally));
  if (const auto& miss = tally.nearest_miss())
    text += TableText("\nNearest to the limits", Ranking({miss->beam}, *this));
  text += BaselineText(*this);
  text.pop_back();
  return text;
}

}  // namespace mechc::cli::sweep
