// The kind of solid that comes from a STEP file. Only a worker reads the file.

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "core/intent/kinds/kinds.h"

namespace mechc::part {
namespace {

size_t BytesImportedBy(const std::vector<Step>& steps) {
  size_t bytes = 0;
  for (const Step& step : steps) {
    if (const auto* import = ShapeOf<Import>(step)) bytes += import->bytes.size();
  }
  return bytes;
}

Solid::Shape ReadImport(Params& params, Draft& draft, Boolean /*boolean*/) {
  const std::string path = params.Path("file");
  const Inputs::value_type* input = InputNamed(params, draft);
  if (input == nullptr) return Import{};
  const std::string& name = input->first;
  const size_t earlier = BytesImportedBy(draft.history.steps);
  const std::string subject = fmt::format("the size in bytes of {} at {}{}", Quoted(name), path,
                                          earlier > 0 ? ", with the files before it," : "");
  const bool fits = CheckRange({.scope = Scope::kIntent,
                                .name = path,
                                .unit = "",
                                .value = static_cast<double>(earlier + input->second.size()),
                                .subject = subject},
                               Between(0, kMostImportedBytes), params.rejection)
                        .has_value();
  return fits ? Import{name, std::string(input->second)} : Import{};
}

}  // namespace

StepKind ImportKind() {
  return {{"import",
           "These are the solids of a STEP file, in mm and where the file places them.",
           {{"file", "This is the file's name among the request's inputs.", Param::kText}}},
          ReadSolid<ReadImport>};
}

const Inputs::value_type* InputNamed(Params& params, Draft& draft) {
  const auto* name = params.Raw("file").If<std::string>();
  if (name == nullptr) {
    if (params.Has("file"))
      params.rejection.Add(
          MustBe(params.Path("file"), params.Raw("file"), "the name of one of the inputs"));
    return nullptr;
  }
  const auto input = draft.inputs.find(*name);
  if (input == draft.inputs.end()) {
    constexpr size_t kMostOffered = 8;
    std::vector<std::string> offered;
    for (const auto& [each, bytes] : draft.inputs | std::views::take(kMostOffered))
      offered.emplace_back(Excerpt(each));
    params.Reject("file", Reason::kUnknownId,
                  fmt::format("is {}, which is not among the request's inputs; the service reads "
                              "no path, so send the file's bytes there",
                              Quoted(*name)),
                  std::move(offered));
    return nullptr;
  }
  draft.used_inputs.insert(input->first);
  return &*input;
}

void WarnOfUnusedInputs(const Draft& draft, std::vector<Violation>& warnings) {
  const Inputs& inputs = draft.inputs;
  const std::set<std::string_view>& used = draft.used_inputs;
  const auto unused =
      std::ranges::find_if(inputs, [&](const auto& input) { return !used.contains(input.first); });
  if (unused == inputs.end()) return;
  const size_t more = inputs.size() - used.size() - 1;
  warnings.push_back(Fault("inputs", Reason::kUnusedParameter,
                           fmt::format("has {}{}, which no step imports", Quoted(unused->first),
                                       more > 0 ? fmt::format(" and {} more", more) : "")));
}

}  // namespace mechc::part
