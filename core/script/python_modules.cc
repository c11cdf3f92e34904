#include "core/script/python_modules.h"

#include <algorithm>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

namespace mechc::python {
namespace {

std::vector<std::string> Split(std::string_view text, const char* separator) {
  return absl::StrSplit(std::string(text), separator);
}

// Returns the module that a line such as `from .body import Body` names, in a module of `folder`.
std::string ImportedModule(const std::string& line, const std::string& folder) {
  const std::string dotted = Split(line, " ").at(1);
  const std::string path = dotted.starts_with("..") ? dotted.substr(2) : folder + dotted;
  return absl::StrReplaceAll(path, {{".", "/"}});
}

// Maps a key such as "solid/drill" to the module of that folder that defines the name.
std::map<std::string, std::string> ModulesByDefinition() {
  std::map<std::string, std::string> modules;
  for (const auto& [path, text] : Sources()) {
    for (const std::string& line : Split(text, "\n")) {
      if (!line.starts_with("def ") && !line.starts_with("class ")) continue;
      const std::vector<std::string> words = absl::StrSplit(line, absl::ByAnyChar(" (:"));
      modules.emplace(Split(path, "/").front() + "/" + words[1], path);
    }
  }
  return modules;
}

}  // namespace

std::string Modules::Use(std::string_view folder, const std::string& name) {
  static const std::map<std::string, std::string> modules = ModulesByDefinition();
  Add(modules.at(fmt::format("{}/{}", folder, name)));
  return name;
}

std::string Modules::UseLayout(std::string_view profile) {
  const std::string name = absl::AsciiStrToLower(std::string(profile));
  return Use("profiles", "lay_out_" + absl::StrReplaceAll(name, {{"-", "_"}, {" ", "_"}}));
}

void Modules::Add(const std::string& name) {
  if (!names_.insert(name).second) return;
  // The formatter keeps the imports of this package in one paragraph, and the others in theirs.
  std::vector<std::string> kept;
  for (const std::string& paragraph : Split(Sources().at(name), "\n\n")) {
    if (paragraph.starts_with("from .")) {
      for (const std::string& line : Split(paragraph, "\n")) {
        if (line.starts_with("from .")) Add(ImportedModule(line, Split(name, "/").front()));
      }
    } else if (paragraph.starts_with("from ") || paragraph.starts_with("import ")) {
      for (const std::string& line : Split(paragraph, "\n")) imports_.insert(line);
    } else {
      kept.push_back(paragraph);
    }
  }
  code_ += fmt::format("{}{}", code_.empty() ? "" : "\n\n", fmt::join(kept, "\n\n"));
}

std::string Modules::Fill(std::string_view name, std::map<std::string, std::string> slots) const {
  // The lines that start with `import` go before those that start with `from`.
  std::vector imports(imports_.begin(), imports_.end());
  std::ranges::rotate(imports, std::ranges::lower_bound(imports, "import"));
  slots["imports"] = fmt::to_string(fmt::join(imports, "\n"));
  slots["modules"] = code_;

  std::string script;
  for (const std::string& line : Split(Sources().at(fmt::format("templates/{}", name)), "\n")) {
    const size_t mark = line.find("# <");
    if (mark == std::string::npos) {
      script += line + '\n';
      continue;
    }
    const std::string indent(line.find_first_not_of(' '), ' ');
    std::string code = slots.at(line.substr(mark + 3, line.size() - mark - 4));
    absl::StripTrailingAsciiWhitespace(&code);
    for (const std::string& each : Split(code, "\n")) {
      script += (each.empty() ? "" : indent) + each + '\n';
    }
  }
  script.pop_back();  // The template's own last newline has already ended its last line.
  return script;
}

}  // namespace mechc::python
