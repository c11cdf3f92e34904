// R2000 is the oldest version that states its units. It requires tables, blocks and dictionaries
// that a drawing of polylines never uses, and they are most of this file.

#include "core/export/dxf.h"

#include <array>

#include "core/export/decimal.h"
#include "core/export/material_layers.h"

namespace mechc {
namespace {

// These handles are needed before their objects are written.
enum Handle : int {
  kNoOwner,
  kRootDictionary,
  kGroups,
  kPlotStyles,
  kNormalPlotStyle,
  kModelSpace,
  kPaperSpace,
  kFirstFreeHandle,
};

constexpr auto kSpaces = std::to_array<std::pair<Handle, std::string_view>>(
    {{kModelSpace, "*Model_Space"}, {kPaperSpace, "*Paper_Space"}});

struct DxfLayer {
  std::string name;
  int colour;  // It is an AutoCAD colour number: 7 is black or white, 5 is blue and 1 is red.
  std::vector<Loop> loops{};
};

std::vector<DxfLayer> DxfLayersOf(const Shape& shape, const std::vector<Region>& regions) {
  if (regions.empty()) {
    return {{"0", 7},
            {"OUTER", 7, {shape.outline}},
            {"BORE", 5, shape.bores},
            {"CHANNEL", 1, shape.channels}};
  }
  constexpr int kPlainColours = 7;
  std::vector<DxfLayer> layers{{"0", 7}};
  for (const auto& [material, loops] : regions) {
    const int position = static_cast<int>(layers.size()) - 1;
    layers.push_back({MaterialLayer(position, material.name), position % kPlainColours + 1, loops});
  }
  return layers;
}

// This class writes a sequence of DXF group codes and their values.
class Groups {
 public:
  Groups& Add(int code, std::string_view value) {
    text_ += fmt::format("{:3}\n{}\n", code, value);
    return *this;
  }
  Groups& Add(int code, int value) { return Add(code, std::to_string(value)); }
  Groups& Add(int code, Handle value) { return Add(code, fmt::format("{:X}", int{value})); }
  Groups& Add(int code, double value) { return Add(code, Decimal(value, 12)); }
  Groups& Add(int code, Point value) { return Add(code, value.x).Add(code + 10, value.y); }

  Groups& Section(std::string_view name) { return Add(0, "SECTION").Add(2, name); }
  Groups& EndSection() { return Add(0, "ENDSEC"); }

  Groups& Object(std::string_view type, Handle handle, Handle owner) {
    return Add(0, type).Add(type == "DIMSTYLE" ? 105 : 5, handle).Add(330, owner);
  }

  Groups& Entity(std::string_view type, Handle space, std::string_view layer) {
    Object(type, NewHandle(), space).Add(100, "AcDbEntity");
    if (space == kPaperSpace) Add(67, 1);
    return Add(8, layer);
  }

  Groups& Table(std::string_view name, size_t records) {
    table_name_ = name;
    table_ = NewHandle();
    Add(0, "TABLE").Add(2, name).Add(5, table_).Add(330, kNoOwner);
    return Add(100, "AcDbSymbolTable").Add(70, static_cast<int>(records));
  }
  Groups& EndTable() { return Add(0, "ENDTAB"); }

  Groups& Record(std::string_view kind, std::string_view name, Handle handle) {
    Object(table_name_, handle, table_).Add(100, "AcDbSymbolTableRecord");
    return Add(100, fmt::format("AcDb{}TableRecord", kind)).Add(2, name);
  }
  Groups& Record(std::string_view kind, std::string_view name) {
    return Record(kind, name, NewHandle()).Add(70, 0);
  }

  Handle NewHandle() { return static_cast<Handle>(next_handle_++); }
  const std::string& text() const { return text_; }

 private:
  std::string text_;
  int next_handle_ = kFirstFreeHandle;
  std::string_view table_name_;
  Handle table_ = kNoOwner;
};

std::string Header(const Box& bounds, Handle unused_handle) {
  constexpr int kMillimetres = 4;
  constexpr int kMetric = 1;
  Groups dxf;
  dxf.Section("HEADER");
  dxf.Add(9, "$ACADVER").Add(1, "AC1015");
  dxf.Add(9, "$DWGCODEPAGE").Add(3, "ANSI_1252");
  dxf.Add(9, "$EXTMIN").Add(10, bounds.min).Add(30, 0);
  dxf.Add(9, "$EXTMAX").Add(10, bounds.max).Add(30, 0);
  dxf.Add(9, "$HANDSEED").Add(5, unused_handle);
  dxf.Add(9, "$MEASUREMENT").Add(70, kMetric);
  dxf.Add(9, "$INSUNITS").Add(70, kMillimetres);
  return dxf.EndSection().text();
}

void AddTables(const Box& bounds, const std::vector<DxfLayer>& layers, Groups& dxf) {
  dxf.Section("TABLES");
  // The viewport makes the file open with the section in view.
  const Point size = bounds.Size();
  dxf.Table("VPORT", 1).Record("Viewport", "*Active").Add(10, Point{0, 0}).Add(11, Point{1, 1});
  dxf.Add(12, bounds.Centre()).Add(40, 1.2 * std::max(size.x, size.y)).Add(41, 1).EndTable();

  dxf.Table("LTYPE", 3);
  for (const char* name : {"ByBlock", "ByLayer", "Continuous"}) {
    dxf.Record("Linetype", name).Add(3, "").Add(72, 'A').Add(73, 0).Add(40, 0);
  }
  dxf.EndTable().Table("LAYER", layers.size());
  for (const auto& [name, colour, loops] : layers) {
    dxf.Record("Layer", name).Add(62, colour).Add(6, "Continuous").Add(390, kNormalPlotStyle);
  }
  dxf.EndTable();
  dxf.Table("STYLE", 1).Record("TextStyle", "Standard").Add(41, 1).Add(3, "txt").EndTable();
  dxf.Table("VIEW", 0).EndTable();
  dxf.Table("UCS", 0).EndTable();
  dxf.Table("APPID", 1).Record("RegApp", "ACAD").EndTable();
  dxf.Table("DIMSTYLE", 1).Add(100, "AcDbDimStyleTable").Record("DimStyle", "Standard").EndTable();
  dxf.Table("BLOCK_RECORD", kSpaces.size());
  for (const auto& [space, name] : kSpaces) dxf.Record("Block", name, space);
  dxf.EndTable().EndSection();
}

void AddBlocks(Groups& dxf) {
  dxf.Section("BLOCKS");
  for (const auto& [space, name] : kSpaces) {
    dxf.Entity("BLOCK", space, "0").Add(100, "AcDbBlockBegin").Add(2, name).Add(70, 0);
    dxf.Add(10, Point{}).Add(30, 0).Add(3, name).Add(1, "");
    dxf.Entity("ENDBLK", space, "0").Add(100, "AcDbBlockEnd");
  }
  dxf.EndSection();
}

void AddPolyline(const Loop& loop, std::string_view layer, Groups& dxf) {
  constexpr int kClosed = 1;
  dxf.Entity("LWPOLYLINE", kModelSpace, layer).Add(100, "AcDbPolyline");
  dxf.Add(90, static_cast<int>(loop.size())).Add(70, kClosed);
  for (const Edge& edge : loop) {
    dxf.Add(10, edge.from);
    if (edge.IsArc()) dxf.Add(42, edge.Bulge());
  }
}

void AddDictionaries(Groups& dxf) {
  dxf.Section("OBJECTS");
  dxf.Object("DICTIONARY", kRootDictionary, kNoOwner).Add(100, "AcDbDictionary");
  dxf.Add(3, "ACAD_GROUP").Add(350, kGroups).Add(3, "ACAD_PLOTSTYLENAME").Add(350, kPlotStyles);
  dxf.Object("DICTIONARY", kGroups, kRootDictionary).Add(100, "AcDbDictionary");
  dxf.Object("ACDBDICTIONARYWDFLT", kPlotStyles, kRootDictionary).Add(100, "AcDbDictionary");
  dxf.Add(3, "Normal").Add(350, kNormalPlotStyle);
  dxf.Add(100, "AcDbDictionaryWithDefault").Add(340, kNormalPlotStyle);
  dxf.Object("ACDBPLACEHOLDER", kNormalPlotStyle, kPlotStyles).EndSection();
}

}  // namespace

std::string WriteDxf(const Shape& shape, const std::vector<Region>& regions) {
  const std::vector<DxfLayer> layers = DxfLayersOf(shape, regions);
  const Box bounds = Bounds(shape);
  Groups dxf;
  dxf.Section("CLASSES").EndSection();
  AddTables(bounds, layers, dxf);
  AddBlocks(dxf);
  dxf.Section("ENTITIES");
  for (const DxfLayer& layer : layers) {
    for (const Loop& loop : layer.loops) AddPolyline(loop, layer.name, dxf);
  }
  dxf.EndSection();
  AddDictionaries(dxf);
  dxf.Add(0, "EOF");
  return Header(bounds, dxf.NewHandle()) + dxf.text();
}

}  // namespace mechc
