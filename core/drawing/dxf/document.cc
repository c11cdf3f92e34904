#include "core/drawing/dxf/document.h"

#include <algorithm>
#include <array>
#include <charconv>

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <utf8proc.h>

#include "core/drawing/bounds.h"
#include "core/drawing/refusal.h"
#include "core/drawing/text.h"

namespace mechc::drawing {
namespace {

// These entities bound no material. Any other that is not a curve may do so, and cannot be ignored.
bool IsNoteType(std::string_view type) {
  constexpr auto kTypes = std::to_array<std::string_view>(
      {"ACAD_TABLE", "ATTDEF", "ATTRIB", "HATCH", "IMAGE", "LIGHT", "OLE2FRAME", "OLEFRAME",
       "POINT", "RAY", "SHAPE", "SOLID", "TOLERANCE", "TRACE", "VIEWPORT", "WIPEOUT", "XLINE"});
  constexpr auto kEndings = std::to_array<std::string_view>(
      {"DIMENSION", "LEADER", "TEXT", "UNDERLAY", "CENTERMARK", "CENTERLINE"});
  return std::ranges::count(kTypes, type) > 0 ||
         std::ranges::any_of(kEndings, [&](std::string_view end) { return type.ends_with(end); });
}

// Replaces each escape such as \U+00E9, which older versions write for letters outside their page.
std::string Unescaped(std::string name) {
  constexpr std::string_view kStart = "\\U+";
  constexpr size_t kLength = 7;
  for (size_t at = 0; (at = name.find(kStart, at)) != std::string::npos; ++at) {
    if (at + kLength > name.size()) break;
    const char* end = name.data() + at + kLength;
    int letter = 0;
    if (std::from_chars(&name[at + kStart.size()], end, letter, 16).ptr != end) continue;
    if (letter <= 0 || !utf8proc_codepoint_valid(letter)) continue;
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto count = utf8proc_encode_char(letter, bytes.data());
    name.replace(at, kLength, std::string(bytes.begin(), bytes.begin() + count));
  }
  return name;
}

class DxfParser {
 public:
  DxfParser(std::span<const Group> groups, const Checkpoint& checkpoint)
      : rest_(groups), checkpoint_(checkpoint) {}

  DxfDocument Parse() && {
    bool has_entities = false;
    bool has_sections = false;
    while (!rest_.empty()) {
      const Record start = TakeRecord(rest_);
      if (start.type != "SECTION") {
        if (!IsCurveType(start.type) && start.type != "INSERT") continue;
        Refuse(Reason::kBadFile,
               fmt::format("has a {} on line {}, outside any section", start.type, start.line));
      }
      const std::string name = Folded(start.Text(2));
      has_sections = true;
      has_entities = has_entities || name == "entities";
      if (name == "header") ReadHeader(start);
      if (name == "tables") ReadTables();
      if (name == "blocks") ReadBlocks();
      if (name == "entities") ReadEntities("ENDSEC", document_.entities);
    }
    if (!has_sections) Refuse(Reason::kBadFile, "is neither a DXF nor an SVG");
    if (!has_entities) Refuse(Reason::kFileCutShort, "ends before its ENTITIES section");
    return std::move(document_);
  }

 private:
  Record Next() {
    checkpoint_();
    if (rest_.empty()) Refuse(Reason::kFileCutShort, "ends within a section; send the whole file");
    return TakeRecord(rest_);
  }

  bool IsNext(std::string_view type) const {
    std::span<const Group> copy = rest_;
    return !copy.empty() && TakeRecord(copy).type == type;
  }

  std::string Name(const Record& record, int code) const {
    const std::string_view bytes = record.Text(code);
    RequireAtMost(kMostNameBytes, bytes.size(), "bytes in one name");
    if (IsUtf8(bytes)) return Unescaped(std::string(bytes));
    std::optional<std::string> name = Decoded(bytes, encoding_);
    return Unescaped(name ? *name : Decoded(bytes, "LATIN1").value_or(""));
  }

  std::string Key(const Record& record, int code) const { return Folded(Name(record, code)); }

  void ReadHeader(const Record& header) {
    constexpr int kVariable = 9;
    for (size_t i = 1; i < header.groups.size(); ++i) {
      if (header.groups[i - 1].code != kVariable) continue;
      const std::string name = Folded(header.groups[i - 1].value);
      const Group& group = header.groups[i];
      if (name == "$insunits") document_.unit_code = group.Integer();
      if (name != "$dwgcodepage") continue;
      // A page such as ANSI_1252 is known by its number.
      const std::string_view digits = group.value.substr(group.value.find('_') + 1);
      if (digits.size() <= 4 && std::ranges::all_of(digits, absl::ascii_isdigit)) {
        encoding_ = fmt::format("CP{}", digits);
      }
    }
  }

  void ReadTables() {
    constexpr int kFrozen = 1;
    const auto is_space = [](const Group& group) { return group.code == 49 && group.Number() < 0; };
    for (Record record = Next(); record.type != "ENDSEC"; record = Next()) {
      if (record.type == "LAYER") {
        document_.layers[Key(record, 2)] = {.is_off = record.Integer(62) < 0,
                                            .is_frozen = (record.Integer(70) & kFrozen) != 0,
                                            .line_type_key = Key(record, 6)};
      } else if (record.type == "LTYPE") {
        document_.is_dashed[Key(record, 2)] = std::ranges::any_of(record.groups, is_space);
      }
    }
  }

  void ReadBlocks() {
    constexpr int kExternal = 4 | 8;
    for (Record record = Next(); record.type != "ENDSEC"; record = Next()) {
      if (record.type != "BLOCK") continue;
      const auto number = [&](int code) {
        const Group* group = record.Find(code);
        return group != nullptr ? group->Number() : 0;
      };
      Block block{{number(10), number(20)}, (record.Integer(70) & kExternal) != 0};
      ReadEntities("ENDBLK", block.entities);
      document_.blocks[Key(record, 2)] = std::move(block);
    }
  }

  void ReadEntities(std::string_view end, std::vector<Entity>& entities) {
    for (Record record = Next(); record.type != end; record = Next()) {
      if (record.type == "SEQEND") continue;
      if (record.type == "ENDSEC" || record.type == "SECTION") {
        Refuse(Reason::kBadFile, fmt::format("lacks an {} before line {}", end, record.line));
      }
      RequireAtMost(kMostEntities, ++entity_count_, "entities");
      std::vector<Record> records{record};
      while (record.type == "POLYLINE" && IsNext("VERTEX")) {
        RequireAtMost(kMostEdges, records.size(), "vertices in one polyline");
        records.push_back(Next());
      }
      if (rest_.empty()) Next();  // The last record may be cut short.
      entities.push_back(EntityOf(records));
    }
  }

  Entity EntityOf(std::span<const Record> records) const {
    const Record& record = records.front();
    const std::string layer = record.Text(8).empty() ? "0" : Name(record, 8);
    const std::string block_key = record.type == "INSERT" ? Key(record, 2) : "";
    Entity::Role role = Entity::kUnreadable;
    if (IsCurveType(record.type)) role = Entity::kCurve;
    if (record.type == "INSERT") role = Entity::kInsert;
    // A block whose name starts with *D is the picture of a dimension.
    if (IsNoteType(record.type) || block_key.starts_with("*d")) role = Entity::kNote;

    const auto is_plain = [](char each) { return absl::ascii_isalnum(each) || each == '_'; };
    constexpr size_t kLongestType = 64;
    if (record.type.size() > kLongestType || !std::ranges::all_of(record.type, is_plain)) {
      Refuse(Reason::kBadFile, fmt::format("has {} on line {}, where a DXF names a kind of entity",
                                           Shown(record.type), record.line));
    }
    const bool has_geometry = role == Entity::kCurve || role == Entity::kInsert;
    return {.type = record.type,
            .line = record.line,
            .role = role,
            .layer = layer,
            .layer_key = Folded(layer),
            .line_type_key = Key(record, 6),
            .block_key = block_key,
            .is_invisible = record.Integer(60) != 0,
            .is_on_paper = record.Integer(67) != 0,
            .geometry = has_geometry ? GeometryOf(records) : Geometry{},
            .note_bounds = role == Entity::kNote ? BoundsOfNote(record) : Box{}};
  }

  // A note bounds nothing, so a fault in its numbers is no fault of the drawing.
  static void IncludePlace(std::string_view x_text, std::string_view y_text, Box& bounds) {
    const std::optional<double> x = TakeNumber(x_text);
    const std::optional<double> y = TakeNumber(y_text);
    if (x && y) bounds.Include(Point{*x, *y});
  }

  static Box BoundsOfNote(const Record& note) {
    Box bounds;
    if (note.type != "HATCH") {
      IncludePlace(note.Text(10), note.Text(20), bounds);
      return bounds;
    }
    // The points of a hatch's boundary lie between its count of paths and its style.
    const auto start = std::ranges::find(note.groups, 91, &Group::code);
    std::string_view x_text;
    for (auto group = start; group != note.groups.end() && group->code != 75; ++group) {
      if (group->code == 10) x_text = group->value;
      if (group->code == 20) IncludePlace(x_text, group->value, bounds);
    }
    return bounds;
  }

  std::span<const Group> rest_;
  const Checkpoint& checkpoint_;
  std::string encoding_ = "CP1252";
  size_t entity_count_ = 0;
  DxfDocument document_;
};

}  // namespace

DxfDocument ParseDxf(std::string_view text, const Checkpoint& checkpoint) {
  const std::vector<Group> groups = GroupsOf(text);
  return DxfParser(groups, checkpoint).Parse();
}

}  // namespace mechc::drawing
