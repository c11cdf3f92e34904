#include "core/picture/views.h"

#include <algorithm>
#include <ranges>

#include <Eigen/Geometry>
#include <fmt/format.h>

#include "core/font/font.h"
#include "core/picture/annotation.h"
#include "core/picture/depth_map.h"
#include "core/picture/page_png.h"

namespace mechc {
namespace {

using Eigen::AlignedBox3d;
using Eigen::Vector3d;

constexpr double kPageSide = 180;
constexpr int kPixelsPerSide = static_cast<int>(kPageSide * kPixelsPerMm);
constexpr Box kDrawingArea{{28, 22}, {148, 160}};  // The solid is drawn inside this box.
constexpr Box kCloseUpArea{{6, 84}, {68, 152}};

// A dimension runs along an axis from a corner of the bounding box, and is offset to one side.
struct Dimension {
  int axis;
  AlignedBox3d::CornerType from;
  Vector3d outward;
};

struct Camera {
  std::string_view name;
  std::string_view description;
  Vector3d toward_viewer;
  Vector3d up;
  std::vector<Dimension> dimensions;
};

std::vector<Camera> Cameras() {
  const Vector3d x = Vector3d::UnitX();
  const Vector3d y = Vector3d::UnitY();
  const Vector3d z = Vector3d::UnitZ();
  const auto least = AlignedBox3d::BottomLeftFloor;
  const auto along_x = AlignedBox3d::BottomRightFloor;
  const auto along_y = AlignedBox3d::TopLeftFloor;
  const auto along_both = AlignedBox3d::TopRightFloor;
  return {
      {"front", "Front, from −y", -y, z, {{0, least, -z}, {2, along_x, x}}},
      {"side", "Side, from +x", x, z, {{1, least, -z}, {2, along_y, y}}},
      {"top", "Top, from +z", z, y, {{0, least, -y}, {1, along_x, x}}},
      {"iso", "Isometric", x - y + z, z, {{0, least, -y}, {1, along_x, x}, {2, along_both, x + y}}},
  };
}

// A mesh edge has its two vertices, and the triangles on its two sides.
struct MeshEdge {
  std::pair<uint32_t, uint32_t> ends;
  size_t one;
  size_t other;
};

// A surface holds what all views of a mesh need, so that it is computed once.
struct Surface {
  explicit Surface(const Mesh& mesh) : triangles(mesh.triangles) {
    for (const auto& [x, y, z] : mesh.vertices) bounds.extend(vertices.emplace_back(x, y, z));
    std::vector<std::pair<std::pair<uint32_t, uint32_t>, size_t>> sides;
    for (const auto& [a, b, c] : triangles) {
      for (const auto& [from, to] : {std::pair{a, b}, {b, c}, {c, a}}) {
        sides.emplace_back(std::minmax(from, to), normals.size());
      }
      normals.push_back((vertices[b] - vertices[a]).cross(vertices[c] - vertices[a]).normalized());
    }
    std::ranges::sort(sides);
    for (size_t i = 0; i + 1 < sides.size(); i += 2) {
      edges.push_back({sides[i].first, sides[i].second, sides[i + 1].second});
    }
  }

  const std::vector<Triangle>& triangles;
  std::vector<Vector3d> vertices;
  std::vector<Vector3d> normals;
  std::vector<MeshEdge> edges;
  AlignedBox3d bounds;
};

Point OnPage(const Vector3d& pixels) { return Point{pixels.x(), pixels.y()} / kPixelsPerMm; }

// Returns the rotation whose rows are the viewer's right, up and back.
Eigen::Matrix3d Turn(const Camera& camera) {
  const Vector3d back = camera.toward_viewer.normalized();
  const Vector3d right = camera.up.cross(back).normalized();
  Eigen::Matrix3d turn;
  turn << right.transpose(), back.cross(right).transpose(), back.transpose();
  return turn;
}

Eigen::Affine3d ToPixels(const Eigen::Matrix3d& turn, const AlignedBox3d& bounds, const Box& area) {
  const Vector3d seen = turn.cwiseAbs() * bounds.sizes();
  const double scale = std::min(area.Size().x / seen.x(), area.Size().y / seen.y());
  return Eigen::Scaling(kPixelsPerMm) * Eigen::Translation3d(area.Centre().x, area.Centre().y, 0) *
         Eigen::Scaling(scale) * Eigen::Affine3d(turn) * Eigen::Translation3d(-bounds.center());
}

// The light comes from over the viewer's left shoulder, so the three faces of a cube all differ.
Colour Shade(const Vector3d& seen_normal) {
  const double light = std::max(0.0, seen_normal.dot(Vector3d(-0.35, 0.55, 0.76)));
  Colour colour = 0;
  for (const int shift : {0, 8, 16}) {
    colour |= static_cast<Colour>((kShellColour >> shift & 0xff) * (0.5 + 0.6 * light)) << shift;
  }
  return colour;
}

void AddShading(const Surface& surface, const Eigen::Matrix3d& turn, const DepthMap& depths,
                std::vector<Colour>& pixels) {
  const std::vector<Colour> shades =
      Mapped(surface.normals, [&](const Vector3d& normal) { return Shade(turn * normal); });
  for (size_t i = 0; i < pixels.size(); ++i) {
    const int32_t triangle = depths.nearest()[i];
    if (triangle != DepthMap::kNothing) pixels[i] = shades[triangle];
  }
}

// Adds the parts of a line, given in pixels, that nothing hides.
void AddVisible(const Vector3d& from, const Vector3d& to, const DepthMap& depths, Figure& figure) {
  const int steps = static_cast<int>(std::ceil((to - from).head<2>().norm()));
  const auto at = [&](double step) -> Vector3d { return from + (to - from) * (step / steps); };
  for (int start = 0; start < steps; ++start) {
    int end = start;
    while (end < steps && depths.IsVisible(at(end + 0.5))) ++end;
    // A hidden line shows for a pixel or so where it passes behind an edge.
    const bool is_stub = end - start < std::min(steps, 3);
    if (!is_stub) figure.paths.push_back(Line(OnPage(at(start)), OnPage(at(end))));
    start = end;
  }
}

// Returns the visible creases and silhouettes.
Figure Edges(const Surface& surface, const Vector3d& back, const std::vector<Vector3d>& in_pixels,
             const DepthMap& depths) {
  const double least_smooth = Direction(25).x;
  Figure edges{.stroke_width = kOutlineWidth};
  for (const auto& [ends, one, other] : surface.edges) {
    const int facing = static_cast<int>(surface.normals[one].dot(back) > DepthMap::kEdgeOn) +
                       static_cast<int>(surface.normals[other].dot(back) > DepthMap::kEdgeOn);
    const bool is_crease = surface.normals[one].dot(surface.normals[other]) < least_smooth;
    if (facing == 1 || (facing == 2 && is_crease)) {
      AddVisible(in_pixels[ends.first], in_pixels[ends.second], depths, edges);
    }
  }
  return edges;
}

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
};

std::string Title(const Member& member) {
  const std::string whole = Heading(member);
  return member.SegmentCount() == 1
             ? whole
             : fmt::format("{}: one of its {} pieces", whole, member.SegmentCount());
}

struct Canvas {
  Page page{.size = {kPageSide, kPageSide}};
  std::vector<Colour> pixels = std::vector(size_t{kPixelsPerSide} * kPixelsPerSide, kPaper);
};

void AddSolid(const Surface& surface, const Eigen::Matrix3d& turn, const Box& area,
              Canvas& canvas) {
  const Eigen::Affine3d to_pixels = ToPixels(turn, surface.bounds, area);
  const std::vector<Vector3d> in_pixels =
      Mapped(surface.vertices, [&](const Vector3d& at) -> Vector3d { return to_pixels * at; });
  const DepthMap depths(kPixelsPerSide, in_pixels, surface.triangles);
  AddShading(surface, turn, depths, canvas.pixels);
  canvas.page.figures.push_back(Backdrop(surface.bounds, to_pixels, depths));
  canvas.page.figures.push_back(Edges(surface, turn.row(2), in_pixels, depths));
}

std::string Draw(const Subject& subject, const Surface& surface, const Camera& camera) {
  const Eigen::Matrix3d turn = Turn(camera);
  Canvas canvas;
  Page& page = canvas.page;
  AddSolid(surface, turn, kDrawingArea, canvas);
  if (subject.short_length && camera.name == "iso") {
    AddSolid(Surface(*subject.short_length), turn, kCloseUpArea, canvas);
    page.labels.push_back({{kCloseUpArea.Centre().x, kCloseUpArea.min.y - 4},
                           "A short length, enlarged",
                           Label::kMiddle});
  }

  const auto& size = subject.size;
  const Eigen::Affine3d to_pixels = ToPixels(turn, surface.bounds, kDrawingArea);
  const auto seen = [&turn](const Vector3d& direction) {
    return Point{turn.row(0).dot(direction), turn.row(1).dot(direction)};
  };
  for (const auto& [axis, corner, outward] : camera.dimensions) {
    const Vector3d from = surface.bounds.corner(corner);
    AddDimension(OnPage(to_pixels * from),
                 OnPage(to_pixels * (from + surface.bounds.sizes()[axis] * Vector3d::Unit(axis))),
                 Unit(seen(outward)) * 8, Millimetres(size[axis]), page);
  }
  AddAxes(
      {{0, seen(Vector3d::UnitX())}, {1, seen(Vector3d::UnitY())}, {2, seen(Vector3d::UnitZ())}},
      page);
  AddTitle(subject.title,
           fmt::format("{}. Overall, x × y × z: {} × {} × {} mm", camera.description,
                       Millimetres(size[0]), Millimetres(size[1]), Millimetres(size[2])),
           page);
  return WritePng(page, canvas.pixels);
}

std::vector<View> DrawAll(const Subject& subject, const Mesh& mesh) {
  const Surface surface(mesh);
  return Mapped(Cameras(), [&](const Camera& camera) {
    return View{camera.name, Draw(subject, surface, camera)};
  });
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
  return DrawAll(subject, mesh);
}

bool CanDrawTitle(std::string_view title) { return TextWidth(title).has_value(); }

std::vector<View> DrawViews(const std::string& title, const std::array<double, 3>& size,
                            const Mesh& mesh) {
  return DrawAll({CanDrawTitle(title) ? title : "Part (its name cannot be drawn here)", size},
                 mesh);
}

}  // namespace mechc
