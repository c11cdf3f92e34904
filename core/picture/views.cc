#include "core/picture/views.h"

#include <algorithm>
#include <ranges>

#include <Eigen/Geometry>
#include <fmt/format.h>

#include "core/font/font.h"
#include "core/picture/annotation.h"
#include "core/picture/camera.h"
#include "core/picture/canvas.h"
#include "core/picture/hatching.h"
#include "core/picture/page_png.h"
#include "core/picture/section_plane.h"

namespace mechc {
namespace {

using Eigen::AlignedBox3d;
using Eigen::Vector3d;

constexpr double kPageSide = 180;
constexpr Box kDrawingArea{{28, 22}, {148, 160}};  // The solid is drawn inside this box.
constexpr Box kCloseUpArea{{6, 84}, {68, 152}};
constexpr Point kKeyStart{6, 162.6};

// Returns the edges of the bounding box, which show what is dimensioned. The three at its nearest
// corner are left out.
Figure Backdrop(const AlignedBox3d& bounds, const Eigen::Affine3d& to_pixels,
                const DepthMap& depths) {
  const auto corner = [&](int index) -> Vector3d {
    return to_pixels * bounds.corner(static_cast<AlignedBox3d::CornerType>(index));
  };
  const int nearest =
      std::ranges::max(std::views::iota(0, 8), {}, [&](int index) { return corner(index).z(); });
  Figure backdrop{.stroke = kGuideColour};
  for (int from = 0; from < 8; ++from) {
    for (const int to : {from | 1, from | 2, from | 4}) {
      if (to == from || to == nearest || from == nearest) continue;
      AddVisible(corner(from), corner(to), depths, backdrop);
    }
  }
  return backdrop;
}

struct Subject {
  std::string title;
  // This is the true solid's size, since a mesh may be slightly smaller.
  std::array<double, 3> size;
  std::optional<Mesh> short_length{};
  bool has_scale_bar = false;
};

std::string Title(const Member& member) {
  const std::string whole = Heading(member);
  return member.SegmentCount() == 1
             ? whole
             : fmt::format("{}: one of its {} pieces", whole, member.SegmentCount());
}

void AddSolid(const Surface& surface, const Eigen::Matrix3d& turn, const Box& area,
              Canvas& canvas) {
  const Eigen::Affine3d to_pixels = ToPixels(turn, surface.bounds, area);
  auto [depths, edges] = Render(surface, turn, to_pixels, canvas);
  canvas.page.figures.push_back(Backdrop(surface.bounds, to_pixels, depths));
  canvas.page.figures.push_back(std::move(edges));
}

// Adds the sizes, the axes, the scale and the title, and returns the picture.
std::string Finish(const Subject& subject, const AlignedBox3d& bounds, const Camera& camera,
                   Canvas& canvas) {
  Page& page = canvas.page;
  const auto& size = subject.size;
  const Eigen::Affine3d to_pixels = ToPixels(camera.turn, bounds, kDrawingArea);
  for (const auto& [axis, corner, outward] : camera.dimensions) {
    const Vector3d from = bounds.corner(corner);
    AddDimension(OnPage(to_pixels * from),
                 OnPage(to_pixels * (from + bounds.sizes()[axis] * Vector3d::Unit(axis))),
                 Unit(camera.Seen(outward)) * 8, Millimetres(size[axis]), page);
  }
  AddWorldAxes(camera, page);
  if (subject.has_scale_bar) AddScaleBar(to_pixels.linear().row(0).norm() / kPixelsPerMm, page);
  AddTitle(subject.title,
           fmt::format("{}. Overall, x × y × z: {} × {} × {} mm", camera.description,
                       Millimetres(size[0]), Millimetres(size[1]), Millimetres(size[2])),
           page);
  return WritePng(page, canvas.pixels);
}

std::string Draw(const Subject& subject, const Surface& surface, const Camera& camera,
                 bool with_close_up = false) {
  Canvas canvas(kPageSide);
  AddSolid(surface, camera.turn, kDrawingArea, canvas);
  if (subject.short_length && with_close_up) {
    AddSolid(Surface::Of(*subject.short_length), camera.turn, kCloseUpArea, canvas);
    canvas.page.labels.push_back({{kCloseUpArea.Centre().x, kCloseUpArea.min.y - 4},
                                  "A short length, enlarged",
                                  Label::kMiddle});
  }
  return Finish(subject, surface.bounds, camera, canvas);
}

// A section is framed like the whole part, so it has the same scale as a view from the same side.
std::string DrawCut(const Subject& subject, const Surface& whole,
                    std::span<const Mesh::Object> bodies, const PlacedSection& section,
                    Camera camera) {
  const Clipped clipped = Clip(whole, bodies, section.plane);
  Canvas canvas(kPageSide);
  AddSolid(clipped.kept, camera.turn, kDrawingArea, canvas);
  const Eigen::Affine3d to_pixels = ToPixels(camera.turn, whole.bounds, kDrawingArea);
  const auto on_page = [&](const Ring& ring) {
    return Mapped(ring, [&](const Vector3d& at) { return OnPage(to_pixels * at); });
  };
  std::vector<KeyEntry> key;
  for (size_t body = 0; body < clipped.rings_by_body.size(); ++body) {
    if (clipped.rings_by_body[body].empty()) continue;
    AddCutFaces(Mapped(clipped.rings_by_body[body], on_page), body, canvas.page);
    if (bodies.size() > 1) key.push_back({body, bodies[body].name});
  }
  AddHatchingKey(key, kKeyStart, canvas.page);
  camera.description = fmt::format("{}, {}", section.description, camera.description);
  return Finish(subject, whole.bounds, camera, canvas);
}

std::vector<View> DrawStandard(const Subject& subject, const Mesh& mesh) {
  const Surface surface = Surface::Of(mesh);
  return Mapped(kStandardViews, [&](std::string_view name) {
    return View{std::string(name), Draw(subject, surface, CameraFor(name), name == "iso")};
  });
}

Subject SubjectOf(const PicturedPart& part) {
  return {.title = CanDrawTitle(part.title) ? part.title : "Part (its name cannot be drawn here)",
          .size = part.size,
          .has_scale_bar = true};
}

}  // namespace

std::vector<View> DrawViews(const Member& member, const Mesh& mesh) {
  // A member longer than this many times its width is drawn too thin to show its section.
  constexpr double kSlender = 8;
  const auto [x, y] = member.section.report.envelope;
  const double width = std::max(x, y);
  Subject subject{Title(member), {x, y, member.SegmentLengthMm()}};
  if (member.SegmentLengthMm() > kSlender * width) {
    subject.short_length = Extrude(member.section.shape, width / 2);
  }
  return DrawStandard(subject, mesh);
}

bool CanDrawTitle(std::string_view title) { return TextWidth(title).has_value(); }

std::vector<View> DrawViews(const PicturedPart& part) {
  return DrawStandard(SubjectOf(part), part.mesh);
}

std::vector<View> DrawViews(const PicturedPart& part, std::span<const ViewRequest> requests,
                            const Checkpoint& checkpoint, Rejection& rejection) {
  const Surface surface = Surface::Of(part.mesh);
  const Vector3d centre(part.centre.data());
  const auto sections = Mapped(requests, [&](const ViewRequest& view) {
    return view.section ? PlaceSection(view, surface, centre, rejection) : std::nullopt;
  });
  const Subject subject = SubjectOf(part);
  std::vector<View> views;
  for (size_t i = 0; i < requests.size() && rejection.empty(); ++i) {
    checkpoint();
    const Camera camera = CameraFor(requests[i]);
    const std::optional<PlacedSection>& section = sections[i];
    views.push_back(
        {requests[i].name, section ? DrawCut(subject, surface, part.mesh.objects, *section, camera)
                                   : Draw(subject, surface, camera)});
  }
  return views;
}

}  // namespace mechc
