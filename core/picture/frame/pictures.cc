#include "core/picture/frame/pictures.h"

#include <fmt/format.h>

#include "core/picture/annotation.h"
#include "core/picture/canvas.h"
#include "core/picture/frame/tags.h"
#include "core/rejection/names.h"

namespace mechc {
namespace {

using Eigen::Vector3d;
using pieces::Piece;

constexpr double kSheetSide = 240;
constexpr Box kFrameArea{{24, 20}, {216, 214}};
// A frame whose solids have more is drawn as lines. This many take about 200 MB to draw.
constexpr size_t kMostTriangles = 1000000;
constexpr Colour kJointColour = 0xe6b478;
constexpr Colour kLidColour = 0xdcd296;
constexpr Colour kNodeInk = 0x9a4b00;
constexpr Colour kDeflectedInk = 0xc62828;
constexpr std::string_view kCaveat =
    "Joints count as rigid. Nothing has been printed or load-tested. This is no verdict of safety.";

Vector3d VectorOf(frame::Xyz xyz) { return {xyz.x, xyz.y, xyz.z}; }

Eigen::Affine3d PlacementOf(const frame::Axes& axes) {
  Eigen::Affine3d place = Eigen::Affine3d::Identity();
  place.affine() << VectorOf(axes.x), VectorOf(axes.y), VectorOf(axes.z), VectorOf(axes.origin);
  return place;
}

Colour ColourOf(const Piece& piece) {
  return piece.kind == Piece::kJoint ? kJointColour
         : piece.kind == Piece::kLid ? kLidColour
                                     : kShellColour;
}

// Returns the id of each node or beam, or its path if the id cannot be drawn.
std::vector<std::string> NamesOf(const auto& items, std::string_view list) {
  return Mapped(items, [&](const auto& item) {
    const std::string_view shown = Excerpt(item.id);
    return CanDrawTitle(shown) ? std::string(shown)
                               : fmt::format("{}[{}]", list, &item - items.data());
  });
}

class FrameDrawing {
 public:
  // In a true isometric view, the corners of a cube would hide each other.
  explicit FrameDrawing(const PicturedFrame& frame)
      : frame_(frame),
        model_(frame.model),
        camera_(CameraFor(ViewRequest{.name = "", .path = "", .from = {0.55, -1, 0.5}})),
        surfaces_(Mapped(frame.meshes, [](const Mesh* mesh) { return Surface::Of(*mesh); })) {}

  std::string Assembly() {
    Canvas canvas(kSheetSide);
    std::vector<std::string> node_tags = NamesOf(model_.nodes, "nodes");
    std::vector<std::string> beam_tags = NamesOf(model_.beams, "members");
    if (frame_.kit != nullptr) AddLabelsOfPieces(node_tags, beam_tags);
    if (frame_.kit == nullptr || TriangleCount() > kMostTriangles) {
      FitTo(Mapped(model_.nodes, [](const frame::Node& node) { return VectorOf(node.place); }));
      canvas.page.figures.push_back(Axes(0, kInk));
    } else {
      AddSolids(canvas);
    }
    Tags tags(canvas.page);
    for (size_t i = 0; i < model_.nodes.size(); ++i)
      tags.PointTo(node_tags[i], Seen(model_.nodes[i].place), kNodeInk);
    for (size_t i = 0; i < model_.beams.size(); ++i)
      tags.Cover(beam_tags[i], PlacesInSight(model_.beams[i]), kInk);
    std::string detail =
        frame_.kit == nullptr
            ? "The axes of its members."
            : "Each node has its joint, and each member its pieces from its start.";
    if (tags.left_out() > 0)
      detail += fmt::format(" There is no room for {} labels.", tags.left_out());
    AddScaleBar(to_pixels_.linear().row(0).norm() / kPixelsPerMm, canvas.page);
    AddWorldAxes(camera_, canvas.page);
    return Finish(std::move(detail), canvas);
  }

  std::string Deflection() {
    constexpr double kShareOfFrame = 0.06;
    const std::vector<frame::BeamResponse>& beams = frame_.response.beams;
    const size_t most =
        std::ranges::max_element(beams, {}, &frame::BeamResponse::deflection) - beams.begin();
    Eigen::AlignedBox3d bounds;
    for (const frame::Node& node : model_.nodes) bounds.extend(VectorOf(node.place));
    const double wanted =
        kShareOfFrame * bounds.diagonal().norm() / std::max(beams[most].deflection, kNothingMm);
    const double decade = std::pow(10.0, std::floor(std::log10(wanted)));
    const double scale = beams[most].deflection < kNothingMm
                             ? 1
                             : std::max(1.0, std::floor(wanted / decade) * decade);
    std::vector<Vector3d> points;
    for (size_t i = 0; i < beams.size(); ++i) {
      for (const double each : {0.0, scale})
        std::ranges::transform(AxisOf(i, each), std::back_inserter(points), VectorOf);
    }
    FitTo(points);

    Canvas canvas(kSheetSide);
    Page& page = canvas.page;
    page.figures = {Axes(0, kGuideColour), Axes(scale, kDeflectedInk)};
    Tags tags(page);
    const std::vector<std::string> names = NamesOf(model_.nodes, "nodes");
    const auto station = std::lround(beams[most].deflection_along / model_.beams[most].length *
                                     (frame::BeamResponse::kStations - 1));
    const Point peak = Seen(AxisOf(most, scale)[station]);
    tags.PointTo(fmt::format("{:.3g} mm", beams[most].deflection), peak, kDeflectedInk);
    for (size_t i = 0; i < model_.nodes.size(); ++i) {
      const Point at = Seen(model_.nodes[i].place);
      if (model_.nodes[i].support != frame::Support::kNone) {
        page.figures.push_back(
            {.paths = {SharpLoop(std::array{at, at + Point{-1.5, -2.5}, at + Point{1.5, -2.5}})},
             .fill = kInk});
      }
      tags.PointTo(names[i], at, kNodeInk);
    }
    page.labels.push_back({{kSheetSide - 6, 5}, std::string(kCaveat), Label::kEnd});
    AddWorldAxes(camera_, page);
    const std::optional<double>& buckling = frame_.response.buckling_factor;
    return Finish(
        fmt::format("Deflections, drawn {:g} times their size. The greatest is {:.3g} mm. {}",
                    scale, beams[most].deflection,
                    buckling ? fmt::format("The buckling factor is {:.3g}.", *buckling)
                             : "Nothing buckles."),
        canvas);
  }

  // Each piece fills a cell of a grid. The joints come first, since they are the hardest to tell
  // apart.
  std::string Pieces() const {
    constexpr size_t kMostShown = 36;
    constexpr Box kGridArea{{6, 4}, {234, 222}};
    constexpr double kCaptionHeight = 10;
    const std::vector<Piece>& all = frame_.kit->pieces;
    std::vector<size_t> shown;
    for (const Piece::Kind kind : {Piece::kJoint, Piece::kLid, Piece::kMember}) {
      for (size_t i = 0; i < all.size(); ++i) {
        if (all[i].kind == kind) shown.push_back(i);
      }
    }
    const size_t count = shown.size();
    shown.resize(std::min(count, kMostShown));
    const int columns = static_cast<int>(std::ceil(std::sqrt(shown.size())));
    const Point cell = kGridArea.Size() / columns;
    Canvas canvas(kSheetSide);
    Surface sheet;
    std::vector<Colour> colours;
    for (int place = 0; const size_t i : shown) {
      const auto [row, column] = std::div(place++, columns);
      const Point corner{kGridArea.min.x + column * cell.x, kGridArea.max.y - (row + 1) * cell.y};
      const auto [x, y, z] = all[i].pose.size;
      const Eigen::Affine3d to_cell =
          ToPixels(camera_.turn, {Vector3d::Zero(), Vector3d(x, y, z)},
                   {corner + Point{2, kCaptionHeight}, corner + cell - Point{2, 1}});
      sheet.Add(surfaces_[i], to_cell * PlacementOf(all[i].pose.bed).inverse());
      colours.resize(sheet.triangles.size(), ColourOf(all[i]));
      const Point caption = corner + Point{cell.x / 2, 7};
      canvas.page.labels.push_back({caption,
                                    fmt::format("{} × {}{}", all[i].label, all[i].uses.size(),
                                                all[i].pose.needs_support ? ", on supports" : ""),
                                    Label::kMiddle});
      canvas.page.labels.push_back({caption - Point{0, 4},
                                    fmt::format("{:.0f} × {:.0f} × {:.0f} mm", x, y, z),
                                    Label::kMiddle, 2.6});
    }
    AddEdges(
        Render(sheet, Eigen::Matrix3d::Identity(), Eigen::Affine3d::Identity(), canvas, colours)
            .edges,
        canvas);
    return Finish(fmt::format("{} as they lie on the bed, each to a scale of its own.",
                              count > shown.size()
                                  ? fmt::format("The first {} of {} pieces,", shown.size(), count)
                                  : "The pieces to print,"),
                  canvas);
  }

 private:
  Point Seen(frame::Xyz place) const { return OnPage(to_pixels_ * VectorOf(place)); }

  // The projection is fitted to the points themselves, since a frame may fill little of its box.
  void FitTo(const std::vector<Vector3d>& points) {
    Eigen::AlignedBox3d seen;
    for (const Vector3d& point : points) seen.extend(camera_.turn * point);
    seen.extend(seen.max() + Vector3d::Constant(kNothingMm));
    to_pixels_ =
        ToPixels(Eigen::Matrix3d::Identity(), seen, kFrameArea) * Eigen::Affine3d(camera_.turn);
  }

  // Returns the points along a beam's axis, with its deflections drawn at this scale.
  std::vector<frame::Xyz> AxisOf(size_t index, double scale) const {
    const frame::Beam& beam = model_.beams[index];
    const double step = beam.length / (frame::BeamResponse::kStations - 1);
    std::vector<frame::Xyz> points;
    for (const frame::Xyz moved : frame_.response.beams[index].displacements)
      points.push_back(beam.axes.origin +
                       beam.axes.z * (step * static_cast<double>(points.size())) + moved * scale);
    return points;
  }

  Figure Axes(double scale, Colour colour) const {
    Figure figure{.stroke = colour, .stroke_width = 0.5};
    for (size_t i = 0; i < model_.beams.size(); ++i) {
      Path axis = SharpLoop(Mapped(AxisOf(i, scale), [&](frame::Xyz at) { return Seen(at); }));
      axis.pop_back();
      figure.paths.push_back(std::move(axis));
    }
    return figure;
  }

  size_t TriangleCount() const {
    size_t count = 0;
    for (size_t i = 0; const Piece& piece : frame_.kit->pieces)
      count += piece.uses.size() * surfaces_[i++].triangles.size();
    return count;
  }

  void AddSolids(Canvas& canvas) {
    Surface whole;
    std::vector<Colour> colours;
    for (size_t i = 0; const Piece& piece : frame_.kit->pieces) {
      for (const Piece::Use& use : piece.uses) whole.Add(surfaces_[i], PlacementOf(use.place));
      colours.resize(whole.triangles.size(), ColourOf(piece));
      ++i;
    }
    // A node may lie outside its joint, and its label must be on the page too.
    std::vector<Vector3d> shown = whole.vertices;
    for (const frame::Node& node : model_.nodes) shown.push_back(VectorOf(node.place));
    FitTo(shown);
    auto [depths, edges] = Render(whole, camera_.turn, to_pixels_, canvas, colours);
    depths_ = std::move(depths);
    AddEdges(std::move(edges), canvas);
  }

  // Returns places on a beam that no other hides, from its middle outward. If all are hidden, it
  // returns the middle.
  std::vector<Point> PlacesInSight(const frame::Beam& beam) const {
    const auto at = [&](double share) {
      return beam.axes.origin + beam.axes.z * (share * beam.length);
    };
    const std::optional<Member>& member = model_.SectionOf(beam).member;
    const Vector3d to_skin =
        camera_.turn.row(2) * (member ? 2 * Length(member->section.report.envelope) : 0);
    std::vector<Point> places;
    for (const double share : {0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8}) {
      if (!depths_ || depths_->IsVisible(to_pixels_ * (VectorOf(at(share)) + to_skin)))
        places.push_back(Seen(at(share)));
    }
    return places.empty() ? std::vector{Seen(at(0.5))} : places;
  }

  static void AddEdges(Figure edges, Canvas& canvas) {
    edges.stroke_width = kThinWidth * 0.7;
    canvas.page.figures.push_back(std::move(edges));
  }

  void AddLabelsOfPieces(std::vector<std::string>& node_tags,
                         std::vector<std::string>& beam_tags) const {
    std::vector<std::string> joints(node_tags.size());
    for (const pieces::AssemblyStep& step : frame_.kit->assembly) {
      for (const size_t end : {0, 1})
        joints[model_.beams[step.beam].nodes.at(end)] = step.ends.at(end).joint;
      beam_tags[step.beam] += ": " + step.PiecesInWords();
    }
    for (size_t i = 0; i < joints.size(); ++i) node_tags[i] += ": " + joints[i];
  }

  std::string Finish(std::string detail, Canvas& canvas) const {
    AddTitle(CanDrawTitle(frame_.title) ? frame_.title : "Frame (its name cannot be drawn here)",
             std::move(detail), canvas.page);
    return WritePng(canvas.page, canvas.pixels);
  }

  const PicturedFrame& frame_;
  const frame::Model& model_;
  Camera camera_;
  std::vector<Surface> surfaces_;
  Eigen::Affine3d to_pixels_;
  std::optional<DepthMap> depths_;  // This is set once the solids have been drawn.
};

}  // namespace

std::vector<View> DrawViews(const PicturedFrame& frame, const Checkpoint& checkpoint) {
  FrameDrawing drawing(frame);
  std::vector<View> views{{"iso", drawing.Assembly()}};
  checkpoint();
  views.push_back({"deflection", drawing.Deflection()});
  if (frame.kit != nullptr) views.push_back({"pieces", drawing.Pieces()});
  return views;
}

}  // namespace mechc
