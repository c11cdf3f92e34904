#include "core/section/standard/kindred.h"

#include <algorithm>

#include "core/units/units.h"

namespace mechc {
namespace {

// Every shape of AISC's is less deep than this in inches, and its metric name is deeper.
constexpr double kLeastMetricDepth = 50;

bool IsOfSeries(const Designation& given, std::initializer_list<std::string_view> series) {
  return !given.sizes.empty() && std::ranges::count(series, given.letters) > 0;
}

}  // namespace

std::optional<std::string_view> PlainProfileFor(const Designation& given) {
  if (IsOfSeries(given, {"UB", "UC", "UBP", "UKB", "UKC", "HD", "HP", "IPN", "INP", "S"}))
    return "I";
  if (IsOfSeries(given, {"T", "WT", "MT", "ST"})) return "Tee";
  if (IsOfSeries(given, {"MC"})) return "Channel";
  return std::nullopt;
}

std::optional<Designation> InAiscUnits(const Designation& given) {
  constexpr double kKgPerMPerPlf = units::kNewtonsPerMPerPlf / units::kNewtonsPerKg;
  if (!IsOfSeries(given, {"W", "C", "HSS"}) || given.sizes[0] < kLeastMetricDepth)
    return std::nullopt;
  // A C with no weight is a European channel.
  if (given.letters == "C" && given.sizes.size() != 2) return std::nullopt;
  Designation converted = given;
  for (size_t i = 0; i < given.sizes.size(); ++i) {
    const bool is_weight = i == 1 && given.letters != "HSS";
    converted.sizes[i] /= is_weight ? kKgPerMPerPlf : units::kMmPerInch;
  }
  return converted;
}

std::vector<Designation> KindredOf(const Designation& given) {
  if (const std::optional<Designation> converted = InAiscUnits(given)) return {*converted};
  if (IsOfSeries(given, {"PFC", "U", "UAP", "C"}) && given.sizes[0] >= kLeastMetricDepth) {
    return {{"UPN", {given.sizes[0]}}, {"UPE", {given.sizes[0]}}};
  }
  if (IsOfSeries(given, {"IPBL"})) return {{"HEA", given.sizes}};
  if (IsOfSeries(given, {"IPB"})) return {{"HEB", given.sizes}};
  if (IsOfSeries(given, {"IPBV"})) return {{"HEM", given.sizes}};
  return {given};
}

}  // namespace mechc
