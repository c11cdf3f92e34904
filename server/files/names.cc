#include "server/files/names.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <zlib.h>

#include "core/rejection/names.h"

namespace mechc::server {

std::string FitForXml(std::string_view name) {
  std::string text = absl::StrReplaceAll(std::string(name), {{"\uFFFE", " "}, {"\uFFFF", " "}});
  std::ranges::replace_if(text, absl::ascii_iscntrl, ' ');
  return text;
}

std::string LabelFor(std::string_view name, std::string_view otherwise) {
  std::string label = FitForXml(Excerpt(name));
  absl::StripAsciiWhitespace(&label);
  return label.empty() ? std::string(otherwise) : label;
}

std::string TitleFor(std::string_view name, std::string_view otherwise) {
  return LabelFor(name, otherwise) + (Excerpt(name).size() < name.size() ? "\u2026" : "");
}

std::string StemFor(const std::string& name, std::string_view kind) {
  std::string stem;
  for (const char c : LabelFor(name, "")) {
    if (absl::ascii_isalnum(c) || (c == '_' && !stem.empty())) {
      stem += absl::ascii_tolower(c);
    } else if (!stem.empty() && stem.back() != '-') {
      stem += '-';
    }
  }
  if (stem.ends_with('-')) stem.pop_back();
  // Without the kind, "build123d.py" would import itself and "a_nx.py" would look like a journal.
  stem += fmt::format("{}{}", stem.empty() ? "" : "-", kind);
  if (std::ranges::all_of(name, absl::ascii_isascii)) return stem;
  return fmt::format("{}-{:08x}", stem,
                     crc32_z(0, reinterpret_cast<const Bytef*>(name.data()), name.size()));
}

}  // namespace mechc::server
