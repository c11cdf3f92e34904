#include "server/files/file_types.h"

#include "core/export/dxf.h"
#include "core/export/stl.h"
#include "core/export/svg.h"
#include "core/export/three_mf.h"
#include "core/geometry/touching.h"
#include "core/picture/page_png.h"
#include "core/picture/page_svg.h"
#include "core/picture/section_drawing.h"
#include "core/picture/views.h"
#include "core/script/scripts.h"
#include "server/convert/section_messages.h"
#include "server/workers/worker.h"

namespace mechc::server {
namespace {

std::vector<Content> One(std::string data) {
  std::vector<Content> contents;
  contents.push_back({std::move(data)});
  return contents;
}

std::vector<Content> Step(Piece& piece) {
  cad::v1::Job job;
  cad::v1::Prism& prism = *job.mutable_prism();
  prism.set_name(piece.name);
  const Shape shape = WithoutSlivers(piece.member.section.shape, kShortestCadEdgeMm);
  shape.ForEachLoop([](const Loop& loop) { RequireNoSlivers(loop, kShortestCadEdgeMm / 4); });
  ToProto(shape, *prism.mutable_outline());
  prism.set_length_mm(piece.member.SegmentLengthMm());
  prism.set_volume_mm3(piece.member.SegmentVolumeMm3());
  return One(piece.call.worker->Run(job, piece.call).step());
}

std::vector<Content> Four(std::vector<View> views) {
  std::vector<Content> contents;
  contents.reserve(views.size());
  for (auto& [view, png] : views) contents.push_back({std::move(png), view});
  return contents;
}

constexpr auto kFileTypes = std::to_array<FileType>({
    {.format = v1::FORMAT_SVG,
     .suffix = ".svg",
     .media_type = "image/svg+xml",
     .write_section = [](const Section& section) { return WriteSvg(section.shape); }},
    {.format = v1::FORMAT_STL,
     .suffix = ".stl",
     .media_type = "model/stl",
     .write_member = [](Piece& piece) { return One(WriteStl(piece.mesh())); },
     .write_part = [](const BuiltPart& part) { return One(WriteStl(part.mesh)); }},
    {.format = v1::FORMAT_STEP,
     .suffix = ".step",
     .media_type = "model/step",
     .write_member = Step,
     .write_part = [](const BuiltPart& part) { return One(part.step); }},
    {.format = v1::FORMAT_3MF,
     .suffix = ".3mf",
     .media_type = "model/3mf",
     .write_member = [](Piece& piece) { return One(Write3mf(piece.mesh(), piece.name)); },
     .write_part = [](const BuiltPart& part) { return One(Write3mf(part.mesh, part.label)); }},
    {.format = v1::FORMAT_DXF,
     .suffix = ".dxf",
     .media_type = "image/vnd.dxf",
     .write_section = [](const Section& section) { return WriteDxf(section.shape); }},
    {.format = v1::FORMAT_SVG_DRAWING,
     .suffix = ".drawing.svg",
     .media_type = "image/svg+xml",
     .write_section = [](const Section& section) { return WriteSvg(DrawSection(section)); },
     .write_member = [](Piece& piece) { return One(WriteSvg(DrawSection(piece.member))); }},
    {.format = v1::FORMAT_PNG,
     .suffix = ".png",
     .media_type = "image/png",
     .write_section = [](const Section& section) { return WritePng(DrawSection(section)); },
     .write_member = [](Piece& piece) { return Four(DrawViews(piece.member, piece.mesh())); },
     .write_part =
         [](const BuiltPart& part) { return Four(DrawViews(part.title, part.size, part.mesh)); }},
    {.format = v1::FORMAT_BUILD123D,
     .suffix = ".py",
     .media_type = "text/x-python",
     .write_member = [](Piece& piece) { return One(WriteBuild123d(piece.member)); },
     .write_part = [](const BuiltPart& part) { return One(WriteBuild123d(part.plan)); }},
    {.format = v1::FORMAT_NX_JOURNAL,
     .suffix = "_nx.py",
     .media_type = "text/x-python",
     .write_member = [](Piece& piece) { return One(WriteNxJournal(piece.member)); },
     .write_part = [](const BuiltPart& part) { return One(part.journal); }},
});

}  // namespace

const Mesh& Piece::mesh() {
  if (!mesh_) mesh_ = Extrude(member.section.shape, member.SegmentLengthMm());
  return *mesh_;
}

std::span<const FileType> FileTypes() { return kFileTypes; }

}  // namespace mechc::server
