#include "server/files/file_types.h"

#include "core/export/dxf.h"
#include "core/export/step/prism.h"
#include "core/export/stl.h"
#include "core/export/svg.h"
#include "core/export/three_mf.h"
#include "core/picture/page_png.h"
#include "core/picture/page_svg.h"
#include "core/picture/section_drawing.h"
#include "core/picture/views.h"
#include "core/pieces/bill.h"
#include "core/script/scripts.h"
#include "proto/file_formats.h"
#include "server/files/file_marks.h"
#include "server/files/frame_files.h"
#include "server/files/glb_scenes.h"

namespace mechc::server {
namespace {

std::vector<FileContent> One(std::string data) {
  std::vector<FileContent> contents;
  contents.push_back({std::move(data)});
  return contents;
}

std::vector<FileContent> MemberStep(Piece& piece) {
  const Section& section = piece.member.section;
  return One(WriteStep(section.shape, section.report.shell.area, piece.member.SegmentLengthMm(),
                       piece.name));
}

std::vector<FileContent> Pictures(std::vector<View> views) {
  std::vector<FileContent> contents;
  contents.reserve(views.size());
  for (auto& [view, png] : views) contents.push_back({std::move(png), std::move(view)});
  return contents;
}

using MaybeFindings = std::optional<Findings>;

std::string TrueSizeSvg(const Section& section, const MaybeFindings& /*findings*/) {
  return section.regions.empty() ? WriteSvg(section.shape)
                                 : WriteSvg(section.shape, section.regions);
}

std::string TrueSizeDxf(const Section& section, const MaybeFindings& /*findings*/) {
  return WriteDxf(section.shape, section.regions);
}

std::string DrawingSvg(const Section& section, const MaybeFindings& findings) {
  return WriteSvg(DrawSection(section, findings));
}

std::string DrawingPng(const Section& section, const MaybeFindings& findings) {
  return WritePng(DrawSection(section, findings));
}

constexpr auto kFileTypes = std::to_array<FileType>({
    {.format = v1::FORMAT_SVG, .add_mark = MarkXml, .write_section = TrueSizeSvg},
    {.format = v1::FORMAT_STL,
     .add_mark = MarkStl,
     .write_member = [](Piece& piece) { return One(WriteStl(piece.mesh())); },
     .write_part = [](const BuiltPart& part) { return One(WriteStl(part.mesh)); }},
    {.format = v1::FORMAT_STEP,
     .add_mark = MarkStep,
     .write_member = MemberStep,
     .write_part = [](const BuiltPart& part) { return One(part.step); },
     .write_frame = [](const BuiltFrame& frame,
                       const CallContext& /*call*/) { return One(AssemblyStep(frame)); }},
    {.format = v1::FORMAT_3MF,
     .add_mark = MarkZip,
     .write_member = [](Piece& piece) { return One(Write3mf(piece.mesh(), piece.name)); },
     .write_part = [](const BuiltPart& part) { return One(Write3mf(part.mesh, part.label)); },
     .write_frame = [](const BuiltFrame& frame,
                       const CallContext& /*call*/) { return One(PlatedPieces(frame)); }},
    {.format = v1::FORMAT_GLB,
     .add_mark = MarkGlb,
     .write_member = [](Piece& piece) { return One(GlbOf(piece.mesh(), piece.name)); },
     .write_part = [](const BuiltPart& part) { return One(part.glb); }},
    {.format = v1::FORMAT_DXF, .add_mark = MarkDxf, .write_section = TrueSizeDxf},
    {.format = v1::FORMAT_SVG_DRAWING,
     .add_mark = MarkXml,
     .write_section = DrawingSvg,
     .write_member =
         [](Piece& piece) { return One(WriteSvg(DrawSection(piece.member, piece.findings))); },
     .write_page = WriteSvg},
    {.format = v1::FORMAT_PNG,
     .add_mark = MarkPng,
     .write_section = DrawingPng,
     .write_member = [](Piece& piece) { return Pictures(DrawViews(piece.member, piece.mesh())); },
     .write_part = [](const BuiltPart& part) { return Pictures(DrawViews(part.Pictured())); },
     .write_frame =
         [](const BuiltFrame& frame, const CallContext& call) {
           return Pictures(DrawViews(frame.Pictured(), call.checkpoint("drawing the frame")));
         },
     .write_page = [](const Page& page) { return WritePng(page); }},
    {.format = v1::FORMAT_BUILD123D,
     .add_mark = MarkPython,
     .write_member = [](Piece& piece) { return One(WriteBuild123d(piece.member)); },
     .write_part = [](const BuiltPart& part) { return One(WriteBuild123d(part.history)); }},
    {.format = v1::FORMAT_NX_JOURNAL,
     .add_mark = MarkPython,
     .write_member = [](Piece& piece) { return One(WriteNxJournal(piece.member)); },
     .write_part = [](const BuiltPart& part) { return One(part.journal); }},
    {.format = v1::FORMAT_CSV,
     .add_mark = MarkCsv,
     .write_frame = [](const BuiltFrame& frame,
                       const CallContext& /*call*/) { return One(WriteBill(frame.kit.value())); }},
});
static_assert(kFileTypes.size() == kFileFormats.size(), "every format needs its writers");

}  // namespace

const Mesh& Piece::mesh() {
  if (!mesh_) mesh_ = Extrude(member.section.shape, member.SegmentLengthMm());
  return *mesh_;
}

const FileType& FileTypeOf(v1::Format format) {
  return *std::ranges::find(kFileTypes, format, &FileType::format);
}

}  // namespace mechc::server
