#include "client/cli/completion/candidates.h"

#include <algorithm>
#include <filesystem>
#include <span>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "client/cli/completion/shells.h"
#include "client/cli/connection.h"
#include "client/cli/imports.h"
#include "client/cli/requests.h"
#include "client/cli/sweep/goal.h"
#include "core/picture/view_request.h"
#include "core/rejection/names.h"
#include "mechc/v1/geometry_service.grpc.pb.h"
#include "proto/file_formats.h"

namespace mechc::cli {
namespace {

class Completer {
 public:
  explicit Completer(const CommandLine& line) : line_(line) {}

  Completion Run() && {
    const std::span<const std::string> typed(line_.typed);
    const OptionEntry* waiting = nullptr;  // This option's value is the next word.
    for (const std::string& word : typed.first(typed.size() - 1)) {
      waiting = waiting != nullptr ? nullptr : TakeWord(word);
    }
    word_ = typed.back();
    const size_t equals = word_.find('=');
    if (waiting == nullptr && word_.starts_with("--") && equals != std::string::npos) {
      waiting = FindOption(word_.substr(0, equals));
      prefix_ = word_.substr(0, equals + 1);
      word_.erase(0, equals + 1);
    }
    if (waiting != nullptr) {
      OfferValues(*waiting);
    } else if (word_.starts_with('-')) {
      OfferOptions();
    } else {
      OfferArguments();
    }
    return std::move(completion_);
  }

 private:
  bool Is(std::string_view command) const {
    return command_ != nullptr && command_->name == command;
  }

  std::vector<const OptionEntry*> Options() const {
    std::vector<const OptionEntry*> options;
    for (const CommandEntry* owner : {command_, &line_.table}) {
      if (owner == nullptr) continue;
      for (const OptionEntry& option : owner->options) options.push_back(&option);
    }
    return options;
  }

  const OptionEntry* FindOption(const std::string& name) const {
    for (const OptionEntry* option : Options()) {
      if (std::ranges::count(option->names, name) > 0) return option;
    }
    return nullptr;
  }

  // Takes a word that is no option's value. Returns its option, if that needs a value.
  const OptionEntry* TakeWord(const std::string& word) {
    if (word.starts_with('-') && word != "-") {
      const OptionEntry* option = FindOption(word);
      return option != nullptr && !option->value.empty() ? option : nullptr;
    }
    if (command_ == nullptr) {
      command_ = FindByName(line_.table.commands, word);
    } else if (!absl::StrContains(word, '=')) {
      subjects_.push_back(word);
    }
    return nullptr;
  }

  // A name from a file or a server is offered only if no shell would read it as code.
  void Offer(std::string_view word, const std::string& description = "") {
    const std::string text(word);
    if (!absl::StartsWithIgnoreCase(text, word_)) return;
    if (!RE2::FullMatch(text.substr(word_.size()), R"([\w./+=-]*)")) return;
    if (std::ranges::count(completion_.candidates, prefix_ + text, &Candidate::word) > 0) return;
    std::string one_line = description;
    std::ranges::replace_if(one_line, absl::ascii_iscntrl, ' ');
    completion_.candidates.push_back({prefix_ + text, std::move(one_line)});
  }

  // Names match in any case and with hyphens for spaces, and these need no quotes.
  void OfferName(const std::string& name, const std::string& description = "") {
    std::string word = absl::AsciiStrToLower(name);
    std::ranges::replace(word, ' ', '-');
    if (!word.empty()) Offer(word, description);
  }

  v1::ListProfilesResponse Catalogue() const try {
    return Connection(line_).Call(&v1::GeometryService::Stub::ListProfiles,
                                  v1::ListProfilesRequest());
  } catch (const Failure&) {
    return {};
  }

  void OfferPartMaterials() try {
    const auto response = Connection(line_).Call(&v1::GeometryService::Stub::GetIntentSchema,
                                                 v1::GetIntentSchemaRequest());
    const auto schema = nlohmann::json::parse(response.json_schema());
    for (const std::string name :
         schema.value("/properties/material/enum"_json_pointer, nlohmann::json()))
      OfferName(name);
  } catch (const Failure&) {
    completion_ = {};
  }

  // Only a regular file is read, since a pipe or a terminal would make the shell wait.
  v1::Intent TypedIntent() const try {
    std::error_code error;
    if (subjects_.empty() || !std::filesystem::is_regular_file(subjects_[0], error)) return {};
    if (NamesStepFile(subjects_[0])) return {};
    return ReadPartRequest(std::filesystem::absolute(subjects_[0])).intent();
  } catch (const Failure&) {
    return {};
  }

  void OfferOptions() {
    for (const OptionEntry* option : Options()) {
      for (const std::string& name : option->names) Offer(name, option->description);
    }
  }

  void OfferEndings() {
    const size_t dot = word_.find('.', word_.rfind('/') + 1);
    if (dot == std::string::npos || dot == word_.rfind('/') + 1) return;
    const std::string stem = word_.substr(0, dot);
    if (Is("sweep")) {
      for (const char* ending : {".csv", ".front.csv", ".svg"}) Offer(stem + ending);
      return;
    }
    for (const FileFormat& format : kFileFormats) {
      if (Is("section") && !format.Has(FileFormat::kHoldsSection)) continue;
      if (Is("part") && !format.Has(FileFormat::kHoldsSolid)) continue;
      if (Is("frame") ? !format.Has(FileFormat::kHoldsFrame)
                      : format.traits == FileFormat::kHoldsFrame)
        continue;
      const auto* ending = std::ranges::find_if(
          format.endings, [](std::string_view each) { return each.starts_with('.'); });
      Offer(stem + std::string(*ending), std::string(format.help_note));
    }
  }

  void OfferIntentParameters() {
    const v1::Intent intent = TypedIntent();
    for (const v1::IntentParameter& each : intent.parameters()) {
      Offer(each.name() + "=", each.description());
    }
  }

  void OfferValues(const OptionEntry& option) {
    const std::string& name = option.names.back();
    completion_.takes_files = option.value == "FILE" || option.value == "PEM";
    if (name == "--output") OfferEndings();
    if (name == "--set") OfferIntentParameters();
    if (name == "--rank") {
      for (const char* rank : sweep::kRankNames) Offer(rank);
    }
    if (name == "--support") {
      for (const char* support : sweep::kSupportNames) Offer(support);
    }
    if (name == "--ends") {
      for (const char* ends : {"plain", "keyed"}) Offer(ends);
    }
    if (name == "--view") {
      for (const ViewWord& view : kViewWords) Offer(view.name);
      for (const SectionWord& section : kSectionWords) Offer(section.name, "A section");
    }
    if (name == "--material" && Is("part")) return OfferPartMaterials();
    if (name == "--strap" || name == "--material" || name == "--family") OfferFromCatalogue(name);
  }

  void OfferFromCatalogue(const std::string& name) {
    const v1::ListProfilesResponse catalogue = Catalogue();
    if (name == "--strap") {
      for (const v1::Strap& strap : catalogue.straps()) OfferName(strap.name());
    } else if (name == "--material") {
      for (const v1::Material& material : catalogue.materials()) OfferName(material.name());
      for (const v1::Material& metal : catalogue.metals()) OfferName(metal.name());
    } else {
      for (const v1::Profile& profile : catalogue.profiles()) OfferName(profile.family());
    }
  }

  void OfferProfilesAndParameters() {
    const v1::ListProfilesResponse catalogue = Catalogue();
    completion_.takes_files = subjects_.empty() && !Is("profiles");
    auto profiles = catalogue.profiles();
    profiles.MergeFrom(catalogue.plain_profiles());
    for (const v1::Profile& profile : profiles) {
      if (subjects_.empty() || Is("sweep")) OfferName(profile.name(), profile.description());
      const bool is_typed = std::ranges::any_of(
          subjects_, [&](const std::string& each) { return SameName(each, profile.name()); });
      if (!is_typed || Is("profiles")) continue;
      for (const v1::Parameter& each : profile.parameters()) {
        Offer(each.name() + "=", each.description());
      }
    }
  }

  void OfferArguments() {
    if (command_ == nullptr) {
      for (const CommandEntry& each : line_.table.commands) Offer(each.name, each.description);
    } else if (Is("part") && word_.starts_with("material=")) {
      prefix_ = "material=";
      word_.erase(0, prefix_.size());
      OfferPartMaterials();
    } else if (Is("part")) {
      completion_.takes_files = subjects_.empty();
      OfferIntentParameters();
    } else if (Is("frame")) {
      completion_.takes_files = subjects_.empty();
    } else if (Is("completion") && subjects_.empty()) {
      for (const Shell& shell : kShells) Offer(shell.name);
    } else if (Is("profiles") || Is("section") || Is("member") || Is("sweep")) {
      OfferProfilesAndParameters();
    }
  }

  const CommandLine& line_;
  const CommandEntry* command_ = nullptr;
  std::vector<std::string> subjects_;  // The profiles and files that have been typed.
  std::string prefix_;                 // An option that is joined to the word, such as "--view=".
  std::string word_;
  Completion completion_;
};

}  // namespace

Completion Complete(const CommandLine& line) { return Completer(line).Run(); }

}  // namespace mechc::cli
