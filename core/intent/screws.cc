#include "core/intent/screws.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

namespace mechc::part {
namespace {

// The coarse pitches are those of ISO 261, the tap drills of ISO 2306, and the holes of ISO 273.
constexpr auto kMetricScrews = std::to_array<Screw>({
    {1, 0.25, 0.75, {1.1, 1.2, 1.3}},   {1.2, 0.25, 0.95, {1.3, 1.4, 1.5}},
    {1.4, 0.3, 1.1, {1.5, 1.6, 1.8}},   {1.6, 0.35, 1.25, {1.7, 1.8, 2}},
    {1.8, 0.35, 1.45, {2, 2.1, 2.2}},   {2, 0.4, 1.6, {2.2, 2.4, 2.6}},
    {2.5, 0.45, 2.05, {2.7, 2.9, 3.1}}, {3, 0.5, 2.5, {3.2, 3.4, 3.6}},
    {3.5, 0.6, 2.9, {3.7, 3.9, 4.2}},   {4, 0.7, 3.3, {4.3, 4.5, 4.8}},
    {4.5, 0.75, 3.7, {4.8, 5, 5.3}},    {5, 0.8, 4.2, {5.3, 5.5, 5.8}},
    {6, 1, 5, {6.4, 6.6, 7}},           {7, 1, 6, {7.4, 7.6, 8}},
    {8, 1.25, 6.8, {8.4, 9, 10}},       {10, 1.5, 8.5, {10.5, 11, 12}},
    {12, 1.75, 10.2, {13, 13.5, 14.5}}, {14, 2, 12, {15, 15.5, 16.5}},
    {16, 2, 14, {17, 17.5, 18.5}},      {18, 2.5, 15.5, {19, 20, 21}},
    {20, 2.5, 17.5, {21, 22, 24}},      {22, 2.5, 19.5, {23, 24, 26}},
    {24, 3, 21, {25, 26, 28}},          {27, 3, 24, {28, 30, 32}},
    {30, 3.5, 26.5, {31, 33, 35}},      {33, 3.5, 29.5, {34, 36, 38}},
    {36, 4, 32, {37, 39, 42}},          {39, 4, 35, {40, 42, 45}},
    {42, 4.5, 37.5, {43, 45, 48}},      {45, 4.5, 40.5, {46, 48, 52}},
    {48, 5, 43, {50, 52, 56}},          {52, 5, 47, {54, 56, 62}},
    {56, 5.5, 50.5, {58, 62, 66}},      {60, 5.5, 54.5, {62, 66, 70}},
    {64, 6, 58, {66, 70, 74}},
});

// ISO 261 takes all its fine pitches from this series.
constexpr std::array kFinePitchesMm{0.2, 0.25, 0.35, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 3.0, 4.0};

// Its lengths are in inches.
struct UnifiedScrew {
  struct Series {
    int threads_per_inch;
    double tap_drill;
  };

  std::string_view name;
  double diameter;
  Series coarse, fine;
  std::array<double, 3> clearance;
};

// The threads are the UNC and UNF series, with the usual drills for 75% of a full thread. The holes
// are those of ASME B18.2.8. Size #0 has only a fine thread.
constexpr auto kUnifiedScrews = std::to_array<UnifiedScrew>({
    {"#0", 0.06, {80, 0.0469}, {80, 0.0469}, {0.067, 0.076, 0.094}},
    {"#1", 0.073, {64, 0.0595}, {72, 0.0595}, {0.081, 0.089, 0.104}},
    {"#2", 0.086, {56, 0.07}, {64, 0.07}, {0.094, 0.102, 0.116}},
    {"#3", 0.099, {48, 0.0785}, {56, 0.082}, {0.106, 0.116, 0.128}},
    {"#4", 0.112, {40, 0.089}, {48, 0.0935}, {0.12, 0.128, 0.144}},
    {"#5", 0.125, {40, 0.1015}, {44, 0.104}, {0.141, 0.156, 0.172}},
    {"#6", 0.138, {32, 0.1065}, {40, 0.113}, {0.154, 0.17, 0.185}},
    {"#8", 0.164, {32, 0.136}, {36, 0.136}, {0.18, 0.196, 0.213}},
    {"#10", 0.19, {24, 0.1495}, {32, 0.159}, {0.206, 0.221, 0.238}},
    {"#12", 0.216, {24, 0.177}, {28, 0.182}, {0, 0, 0}},
    {"1/4", 0.25, {20, 0.201}, {28, 0.213}, {0.266, 0.281, 0.297}},
    {"5/16", 0.3125, {18, 0.257}, {24, 0.272}, {0.328, 0.344, 0.359}},
    {"3/8", 0.375, {16, 0.3125}, {24, 0.332}, {0.391, 0.406, 0.422}},
    {"7/16", 0.4375, {14, 0.368}, {20, 0.3906}, {0.453, 0.469, 0.484}},
    {"1/2", 0.5, {13, 0.4219}, {20, 0.4531}, {0.531, 0.562, 0.609}},
    {"9/16", 0.5625, {12, 0.4844}, {18, 0.5156}, {0, 0, 0}},
    {"5/8", 0.625, {11, 0.5312}, {18, 0.5781}, {0.656, 0.688, 0.734}},
    {"3/4", 0.75, {10, 0.6562}, {16, 0.6875}, {0.781, 0.812, 0.906}},
    {"7/8", 0.875, {9, 0.7656}, {14, 0.8125}, {0.906, 0.938, 1.031}},
    {"1", 1, {8, 0.875}, {12, 0.9219}, {1.031, 1.094, 1.156}},
});

// Returns a size in capitals, without spaces or an inch mark.
std::string PlainSize(const std::string& size) {
  return absl::StrReplaceAll(absl::AsciiStrToUpper(size), {{" ", ""}, {"\"", ""}, {"\u00d7", "X"}});
}

Screw InMillimetres(const UnifiedScrew& screw, UnifiedScrew::Series series) {
  const auto mm = [](double inches) { return std::round(inches * 25.4e6) / 1e6; };
  return {mm(screw.diameter),
          25.4 / series.threads_per_inch,
          mm(series.tap_drill),
          {mm(screw.clearance[0]), mm(screw.clearance[1]), mm(screw.clearance[2])}};
}

struct ScrewTable {
  std::map<std::string, Screw> by_spelling;
  std::vector<std::string> usual_names;
};

ScrewTable MakeScrewTable() {
  ScrewTable table;
  for (const Screw& coarse : kMetricScrews) {
    const std::string name = table.usual_names.emplace_back(fmt::format("M{}", coarse.diameter_mm));
    const auto add_with_pitch = [&](const Screw& screw) {
      table.by_spelling[fmt::format("{}X{}", name, screw.pitch_mm)] = screw;
      table.by_spelling[fmt::format("{}X{:#}", name, screw.pitch_mm)] = screw;
    };
    table.by_spelling[name] = coarse;
    add_with_pitch(coarse);
    for (const double pitch : kFinePitchesMm) {
      if (pitch < coarse.pitch_mm)
        add_with_pitch(
            {coarse.diameter_mm, pitch, coarse.diameter_mm - pitch, coarse.clearance_mm});
    }
  }
  for (const UnifiedScrew& unified : kUnifiedScrews) {
    const std::string name(unified.name);
    for (const auto& [series, suffix] : {std::pair{unified.coarse, "UNC"}, {unified.fine, "UNF"}}) {
      const std::string whole = fmt::format("{}-{}", name, series.threads_per_inch);
      const std::string bare = whole.substr(whole.starts_with('#') ? 1 : 0);
      table.usual_names.push_back(whole);
      for (const std::string& spelling : {name, whole, bare}) {
        table.by_spelling.emplace(spelling, InMillimetres(unified, series));
        table.by_spelling.emplace(spelling + suffix, InMillimetres(unified, series));
      }
    }
  }
  table.by_spelling.erase("1");  // This could be #1 or an inch.
  return table;
}

}  // namespace

std::optional<Screw> ReadScrew(Params& params) {
  constexpr size_t kMostSizesOffered = 8;
  static const ScrewTable table = MakeScrewTable();
  const auto* text = params.Raw("size").If<std::string>();
  const std::string size = text != nullptr ? PlainSize(std::string(Excerpt(*text))) : "";
  if (const auto found = table.by_spelling.find(size); found != table.by_spelling.end())
    return found->second;
  Violation fault = MustBe(params.Path("size"), params.Raw("size"),
                           "a size from M1 to M64 or from #0-80 to 1-8, such as M8, M8x1, #6 or "
                           "1/4-20, where the number after x is a pitch and not a length; for any "
                           "other, give diameter");
  fault.allowed =
      WithChoices(fault, size, {table.usual_names.begin(), table.usual_names.end()}).allowed;
  fault.allowed.resize(kMostSizesOffered);
  params.rejection.Add(std::move(fault));
  return std::nullopt;
}

}  // namespace mechc::part
