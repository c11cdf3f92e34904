#include "client/cli/loose_words.h"

#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "client/cli/quantity.h"
#include "client/common/failure.h"

namespace mechc::cli {

bool ContinuesShapeName(const std::string& name, const std::string& word) {
  constexpr const char* kSeries =
      R"((?i)(IPE|HE[- ]?[ABM]?|UPN|UNP|UPE|[RSC]HS|HSS|[LWC])( ?\d.*)?)";
  return RE2::FullMatch(name, kSeries) && RE2::FullMatch(word, R"((?i)[x×]?[\d.].*|[x×ABM])");
}

void CheckUnitsAreJoined(const std::vector<std::string>& arguments) {
  for (auto value = arguments.begin() + 1; value < arguments.end(); ++value) {
    std::string name;
    std::string number;
    if (!RE2::FullMatch(*value, R"((.*=)?([-+]?[\d.][-+\d./eE]*))", &name, &number)) continue;
    // A number with no name and no option is a size, as in HE 140 M.
    if (name.empty() && !value[-1].starts_with("--")) continue;
    const std::vector<std::string> unit(value + 1,
                                        std::find_if_not(value + 1, arguments.end(), IsUnit));
    if (unit.empty()) continue;
    throw WrongUsage(fmt::format("a space parts {} from its unit; write {}{}", number, *value,
                                 fmt::join(unit, "")));
  }
}

}  // namespace mechc::cli
