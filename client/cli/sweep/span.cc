#include "client/cli/sweep/span.h"

#include <vector>

#include <absl/strings/str_split.h>

#include "client/cli/figure.h"
#include "client/cli/sweep/option_values.h"
#include "core/units/units.h"

namespace mechc::cli::sweep {
namespace {

// The sag is (of_load P L^3 + of_spread_load w L^4) / EI.
struct LoadCase {
  double of_load;
  double of_spread_load;
  const char* supports;
  const char* place;
};

// The rows are in the order of Ends.
constexpr auto kLoadCases = std::to_array<LoadCase>({
    {1.0 / 48, 5.0 / 384, "simply supported", "the middle"},
    {1.0 / 192, 1.0 / 384, "fixed at both ends", "the middle"},
    {1.0 / 3, 1.0 / 8, "a cantilever", "the free end"},
});

// Reads a length, or a share of the span such as "span/300" or "L/300".
double ParseSag(const std::string& text, double span_mm) {
  const std::vector<std::string> parts = absl::StrSplit(text, '/');
  if (parts.size() != 2 || !(SameName(parts[0], "span") || SameName(parts[0], "L"))) {
    // Engineers write 1/300 for a share of the span, so a fraction is a length only with its unit.
    if (parts.size() == 1 || HasUnit(text)) return Positive("--max-sag", text, "mm");
  } else if (!HasUnit(parts[1])) {
    return span_mm / Positive("the divisor of --max-sag", parts[1], "");
  }
  throw WrongUsage(
      fmt::format("--max-sag is {:?} but must be such as 5mm, 1/4in or span/300", text));
}

}  // namespace

std::optional<Span> Span::From(const SweepOptions& options) {
  if (!options.span) {
    for (const auto& [option, is_set] : {std::pair("--support", options.support.has_value()),
                                         {"--load", options.load.has_value()},
                                         {"--spread-load", options.spread_load.has_value()},
                                         {"--no-self-weight", options.no_self_weight},
                                         {"--max-sag", options.max_sag.has_value()}}) {
      if (is_set) throw WrongUsage(fmt::format("{} needs --span", option));
    }
    return std::nullopt;
  }
  if (options.no_self_weight && !options.load && !options.spread_load) {
    throw WrongUsage("with --no-self-weight nothing loads the span; add --load or --spread-load");
  }
  if (options.load && options.load->find("/m") != std::string::npos) {
    throw WrongUsage("--load is one force; give a force on each metre as --spread-load");
  }
  Span span{.length_mm = Positive("--span", *options.span, "mm"),
            .ends = Choice<Ends>("--support", options.support.value_or("simple"), kSupportNames),
            .has_self_weight = !options.no_self_weight};
  if (options.load) span.load_n = Positive("--load", *options.load, "N");
  if (options.spread_load) {
    span.spread_load_n_m = Positive("--spread-load", *options.spread_load, "N/m");
  }
  if (options.max_sag) span.max_sag_mm = ParseSag(*options.max_sag, span.length_mm);
  return span;
}

double Span::SagMm(double ei_n_m2, double mass_g_m) const {
  const LoadCase& load_case = kLoadCases[ends];
  const double metres = length_mm / 1000;
  const double weight_n_m = has_self_weight ? mass_g_m / 1000 * units::kNewtonsPerKg : 0;
  const double spread_n = (spread_load_n_m + weight_n_m) * metres;
  return 1000 * (load_case.of_load * load_n + load_case.of_spread_load * spread_n) *
         std::pow(metres, 3) / ei_n_m2;
}

std::string Span::InWords() const {
  const LoadCase& load_case = kLoadCases[ends];
  std::vector<std::string> loads;
  if (load_n > 0) loads.push_back(fmt::format("{} N at {}", Figure(load_n), load_case.place));
  if (spread_load_n_m > 0) loads.push_back(Figure(spread_load_n_m) + " N/m all along");
  if (has_self_weight) loads.emplace_back("its own weight");
  return fmt::format("{} mm, {}, with {}", Figure(length_mm), load_case.supports,
                     fmt::join(loads, " and "));
}

}  // namespace mechc::cli::sweep
