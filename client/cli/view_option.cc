#include "client/cli/view_option.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_split.h>

#include "client/cli/json.h"
#include "client/cli/quantity.h"
#include "core/picture/view_request.h"

namespace mechc::cli {
namespace {

google::protobuf::Value WordOrDirection(const std::string& text) {
  google::protobuf::Value view;
  if (!absl::StrContains(text, ',')) {
    view.set_string_value(text);
    return view;
  }
  const std::vector<std::string> numbers = absl::StrSplit(text, ',');
  for (const std::string& number : numbers) {
    view.mutable_list_value()->add_values()->set_number_value(
        ParseInUnit("a number of --view", number, ""));
  }
  return view;
}

}  // namespace

google::protobuf::Value ParseView(const std::string& text) {
  google::protobuf::Value view;
  const std::string typed(absl::StripAsciiWhitespace(text));
  if (typed.starts_with('{') || typed.starts_with('[')) {
    JsonFile("--view", typed).Fill(view);
    return view;
  }
  const size_t colon = typed.find(':');
  const std::string cut = typed.substr(0, colon);
  const size_t equals = cut.find('=');
  const std::string plane = absl::AsciiStrToLower(cut.substr(0, equals));
  if (plane.size() == typed.size() &&
      std::ranges::count(kSectionWords, plane, &SectionWord::name) == 0) {
    return WordOrDirection(typed);
  }
  auto& keys = *view.mutable_struct_value()->mutable_fields();
  keys["section"].set_string_value(plane);
  if (equals != std::string::npos) {
    keys["offset"].set_number_value(
        ParseInUnit("the offset of --view", cut.substr(equals + 1), "mm"));
  }
  if (colon != std::string::npos) keys["from"] = WordOrDirection(typed.substr(colon + 1));
  return view;
}

}  // namespace mechc::cli
