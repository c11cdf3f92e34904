// For libFuzzer, and for the unit tests' seeded bytes. Any file gives a rejection in sound UTF-8,
// or a section with an area. The first byte chooses whether the rest is a file itself, or a list of
// edits to a DXF or an SVG that has every kind of entity.

#include <array>
#include <cstdint>
#include <span>
#include <stdexcept>

#include "core/drawing/reader.h"
#include "core/drawing/text.h"

namespace mechc::test {
namespace {

// A space stands for the end of a line.
constexpr std::string_view kDxf =
    "0 SECTION 2 HEADER 9 $INSUNITS 70 4 9 $DWGCODEPAGE 3 ANSI_1251 0 ENDSEC "
    "0 SECTION 2 TABLES 0 LTYPE 2 D 49 -1 0 LAYER 2 a 62 7 70 0 6 D 0 ENDSEC "
    "0 SECTION 2 BLOCKS 0 BLOCK 2 b 10 1 20 1 0 CIRCLE 10 0 20 0 40 1 0 ENDBLK 0 ENDSEC "
    "0 SECTION 2 ENTITIES 0 LINE 10 0 20 0 11 60 21 0 0 ARC 10 -60 20 20 40 20 50 90 51 270 230 -1 "
    "0 SPLINE 71 2 40 0 40 0 40 0 40 1 40 1 40 1 10 60 20 40 10 30 20 50 10 0 20 40 41 1 41 2 41 1 "
    "0 SPLINE 70 0 11 0 21 40 11 -5 21 20 11 0 21 0 0 TEXT 8 \\U+00E9 0 CIRCLE 8 a 40 5 "
    "0 LWPOLYLINE 90 2 70 1 10 5 20 5 42 1 10 9 20 5 42 0.5 "
    "0 POLYLINE 70 1 0 VERTEX 10 5 20 30 0 VERTEX 10 9 20 30 0 VERTEX 10 9 20 35 0 SEQEND "
    "0 ELLIPSE 10 60 20 20 11 8 21 2 40 0.5 41 0 42 6.283185 "
    "0 INSERT 2 b 10 25 20 15 41 2 42 1 50 30 70 2 71 2 44 9 45 9 0 ENDSEC 0 EOF";

constexpr std::string_view kSvg = R"svg(<!DOCTYPE svg [ <!ENTITY e "#c"> ]>
<svg width="90mm" height="90mm" viewBox="0 0 90 90"> <style> .h { display : none } </style>
<defs> <symbol id="c" viewBox="0 0 2 2"> <circle cx="1" cy="1" r="1" fill="white"/> </symbol>
<clipPath id="p"> <rect x="-99" y="-99" width="300" height="300"/> </clipPath> </defs>
<g id="a" clip-path="url(#p)"> <g transform="rotate( 20 1 2 ) matrix( 1 0 0.1 1 0 0 )">
<path d="M 0 0 H 60 a 20 20 0 0 1 0 40 C 50 50 40 40 30 40 s -10 5 -20 0 Q 0 40 0 30 T 0 10 z"/>
<use href="&e;" x="10" y="10" width="4" height="4"/> <ellipse cx="60" cy="20" rx="8" ry="3"/>
<rect x="20" y="20" width="9" height="9" rx="2" fill="#eee"/> <polygon points=" 40 5 45 5 45 9 "/>
<line x1="-5" y1="3" x2="70" y2="3"/> <circle class="h" r="9"/> <text> a </text> </g></g></svg>)svg";

constexpr auto kWords = std::to_array<std::string_view>(
    {"0",      "1",    "-1",    "2",     "10",    "20",  "40",  "60",   "0.004", "0.011", "1e-9",
     "1e-300", "1e12", "-1e12", "1e999", "99999", "360", "nan", "\xff", "",      "b",     "&e;"});

std::vector<std::string> WordsOf(std::string_view text) {
  std::vector<std::string> words(1);
  for (const char each : text) {
    if (each == ' ') {
      words.emplace_back();
    } else {
      words.back() += each;
    }
  }
  return words;
}

// Each edit has four bytes: what to do, where, and with what.
std::string Edited(std::string_view file, std::span<const uint8_t> edits, char separator) {
  std::vector<std::string> words = WordsOf(file);
  for (; edits.size() >= 4; edits = edits.subspan(4)) {
    const size_t place = (edits[1] * 256u + edits[2]) % words.size();
    const std::string other = words[(place + edits[3]) % words.size()];
    std::string& word = words[place];
    const size_t quote = word.find('"');
    const std::string_view value = kWords[edits[3] % kWords.size()];
    if (edits[0] % 4 == 0) {
      word = other;
    } else if (quote != std::string::npos && quote < word.rfind('"')) {
      word.replace(quote + 1, word.rfind('"') - quote - 1, value);
    } else {
      word = value;
    }
  }
  std::string text;
  for (const std::string& word : words) text += word + separator;
  return text;
}

void Require(bool holds, const std::string& what) {
  if (!holds) throw std::logic_error(what);
}

void Check(uint8_t mode, std::span<const uint8_t> bytes) {
  std::string file(bytes.begin(), bytes.end());
  if (mode % 4 == 1) file = Edited(kDxf, bytes, '\n');
  if (mode % 4 == 2) file = Edited(kSvg, bytes, ' ');
  if (mode % 4 == 3) file = "<svg width='9in'><path d='" + file + "'/></svg>";
  if (mode % 32 == 16) file.insert(0, "AutoCAD Binary DXF\r\n\x1a\0", 22);
  drawing::Request request{.content = file, .tolerance_mm = 0.01};
  if ((mode & 4) != 0) request.body = 1;
  if ((mode & 8) != 0) request.layers = {"a"};

  Rejection rejection;
  const auto drawn = drawing::BuildDrawnSection(request, {}, rejection);
  Require(drawn.has_value() == rejection.empty(), "it is built or rejected");
  Require(drawn || !bytes.empty() || (mode != 1 && mode != 2), "an unedited file builds");
  for (const Violation& fault : rejection.violations()) {
    Require(drawing::IsUtf8(fault.message), "a message is UTF-8");
    Require(!fault.place || std::isfinite(Length(*fault.place)), fault.message + " has a place");
  }
  if (!drawn) return;
  Require(drawn->section.report.shell.area > 0, "a section has an area");
  for (const drawing::Tally& tally : drawn->account.tallies) {
    Require(drawing::IsUtf8(tally.layer + tally.kind), "a name is UTF-8");
  }
}

}  // namespace
}  // namespace mechc::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size > 0) mechc::test::Check(data[0], {data + 1, size - 1});
  return 0;
}
