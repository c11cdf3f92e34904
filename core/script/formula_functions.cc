#include "core/script/formula_functions.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include "core/history/number.h"
#include "core/script/python_modules.h"

namespace mechc::python {
namespace {

// Returns whether the operand that starts at `at` names a parameter. It is read toward `end`, which
// may be backward, up to a space or an unmatched bracket.
bool OperandHasParameter(auto at, const auto& end, char opening, char closing) {
  for (int depth = 0; at != end; ++at) {
    if (*at == '{') return true;
    if (depth == 0 && (*at == ' ' || *at == closing)) break;
    if (*at == opening) ++depth;
    if (*at == closing) --depth;
  }
  return false;
}

}  // namespace

std::string FunctionsIn(std::string_view formulas) {
  if (formulas.find(part::kFunctionPrefix) == std::string_view::npos) return "";
  // Two blank lines part the definitions from each other, and from the imports before them.
  constexpr std::string_view kDefinition = "def ";
  std::string code;
  const std::vector<std::string> blocks =
      absl::StrSplit(std::string(Sources().at("formulas/functions")), "\n\n\n");
  for (std::string block : blocks) {
    if (block.starts_with(kDefinition)) {
      const std::string call = block.substr(0, block.find('(') + 1).substr(kDefinition.size());
      if (formulas.find(call) == std::string_view::npos) continue;
    }
    absl::StripTrailingAsciiWhitespace(&block);
    code += block + "\n\n\n";
  }
  return code;
}

bool HasParameterInCallOrPower(std::string_view formula) {
  constexpr std::string_view kPower = " ** ";
  const auto starts_with_one = [](std::string_view text) {
    return OperandHasParameter(text.begin(), text.end(), '(', ')');
  };
  const auto ends_with_one = [](std::string_view text) {
    return OperandHasParameter(text.rbegin(), text.rend(), ')', '(');
  };
  for (size_t i = 0; i < formula.size(); ++i) {
    const std::string_view rest = formula.substr(i);
    if (rest.starts_with(part::kFunctionPrefix) && starts_with_one(rest)) return true;
    if (rest.starts_with(kPower) &&
        (ends_with_one(formula.substr(0, i)) || starts_with_one(rest.substr(kPower.size())))) {
      return true;
    }
  }
  return false;
}

}  // namespace mechc::python
