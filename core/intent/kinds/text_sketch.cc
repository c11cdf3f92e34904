// The kind of sketch that is some lines of text.

#include <algorithm>

#include <fmt/format.h>

#include "core/font/font.h"
#include "core/font/lettering.h"
#include "core/intent/kinds/kinds.h"

namespace mechc::part {
namespace {

bool CheckLetters(const std::u32string& letters, Params& params) {
  if (!CheckCount(params.Path("text"), letters.size(), "letters", Between(1, kMostLetters),
                  params.rejection)) {
    return false;
  }
  const auto lacking =
      std::ranges::find_if(letters, [](char32_t each) { return each != '\n' && !CanDraw(each); });
  if (lacking == letters.end()) return true;
  params.Reject("text", Reason::kBadValue,
                fmt::format("has U+{:04X} as letter {}, which the font lacks or cannot set; it has "
                            "Latin, Greek, Cyrillic and many signs, and sets no combining marks "
                            "and no right-to-left text",
                            static_cast<uint32_t>(*lacking), lacking - letters.begin() + 1));
  return false;
}

void ReadLettering(Params& params, Draft& draft, Sketch& sketch) {
  const auto* text = params.Raw("text").If<std::string>();
  if (text == nullptr)
    params.rejection.Add(MustBe(params.Path("text"), params.Raw("text"), "text"));
  const Number height = params.Figure("height");
  const std::string_view align = params.Word("align");
  if (text == nullptr) return;
  const std::u32string letters = LettersOf(*text);
  if (!CheckLetters(letters, params) ||
      !draft.sketches.CountPoints(kPointsPerLetter * letters.size(), params.Path("text"))) {
    return;
  }
  const Lettering& figure =
      sketch.figure.emplace<Lettering>(Utf8Of(letters), height,
                                       SetText(letters, align == "left"    ? Alignment::kLeft
                                                        : align == "right" ? Alignment::kRight
                                                                           : Alignment::kCentre));
  if (figure.letters.empty()) params.Reject("text", Reason::kBadValue, "has only spaces");
}

}  // namespace

SketchKind LetteringKind() {
  return {
      {"text",
       "This is text in DejaVu Sans. Its capitals are centred on its v. On a face, it reads "
       "rightly from outside.",
       {{"text", "These are its letters. A line feed starts a new line.", Param::kText},
        {.name = "height",
         .description = "This is the height of a capital, in mm.",
         .range = {0.5, 10000}},
        Word("align", "Each line starts, is centred or ends at its u.", {"left", "center", "right"})
            .Or("center")}},
      ReadLettering};
}

}  // namespace mechc::part
