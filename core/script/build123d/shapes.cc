#include "core/script/build123d/shapes.h"

#include "core/script/build123d/figures.h"

namespace mechc::python {
namespace {

using namespace part;

// The worker also lofts by another method beyond this many sections.
constexpr size_t kMostSectionsOfKernelLoft = 5;

// Returns the places of the sketches that steps use on their own planes, and as faces.
std::set<size_t> PlacedProfiles(const History& history) {
  std::set<size_t> places;
  for (const Step& step : history.steps) {
    const auto* solid = std::get_if<Solid>(&step.operation);
    if (solid == nullptr) continue;
    if (const auto* extrude = std::get_if<Extrude>(&solid->shape)) places.insert(extrude->sketch);
    if (const auto* revolve = std::get_if<Revolve>(&solid->shape)) places.insert(revolve->sketch);
    if (const auto* loft = std::get_if<Loft>(&solid->shape)) {
      places.insert(loft->sketches.begin(), loft->sketches.end());
    }
  }
  return places;
}

}  // namespace

const Extrude* OpenEnded(const Solid& solid) {
  const auto* extrude = std::get_if<Extrude>(&solid.shape);
  return extrude != nullptr && !std::holds_alternative<Number>(extrude->end) ? extrude : nullptr;
}

ShapeWriter::ShapeWriter(ScriptText& text, FaceWriter& faces) : text_(text), faces_(faces) {
  for (const size_t place : PlacedProfiles(text.history())) {
    const Sketch& sketch = SketchAt(place);
    if (sketch.on) continue;
    text_.Introduce(sketch.path, sketch.id);
    sketches_[place] = WriteSketch(place).sketch;
  }
}

void ShapeWriter::Write(const Step& step, const std::string& name) {
  step_ = &step;
  const Solid::Shape& shape = std::get<Solid>(step.operation).shape;
  text_.Assign(name, std::visit([this](const auto& each) { return this->Shape(each); }, shape));
  text_.WritePlacement(name, step.frame);
}

std::string ShapeWriter::WriteFace(const Sketch& sketch) {
  return sketch.on ? faces_.WritePlane(*sketch.on, sketch.plane.offset, step_->body) : "";
}

std::string ShapeWriter::PlaneOf(const Sketch& sketch, const std::string& face) {
  return face.empty() ? text_.Plane(sketch.plane) : face + ".uv";
}

// A sketch on a face is written for each step that uses it, since the face may have changed.
ShapeWriter::SketchVariables ShapeWriter::WriteSketch(size_t place) {
  if (sketches_.contains(place)) return {sketches_[place], ""};
  const Sketch& sketch = SketchAt(place);
  const std::string name = text_.NewName(sketch.id, "sketch");
  const std::string face = WriteFace(sketch);
  text_.Assign(name, FigureWriter(text_, face).Placed(sketch, PlaneOf(sketch, face)));
  return {name, face};
}

Call ShapeWriter::Shape(const Cuboid& box) {
  const Arguments sizes = Mapped(box.size, [this](const Number& size) { return text_.Of(size); });
  return text_.Helper("make_box", sizes).With("centered", Bool(box.is_centred), "True");
}

Call ShapeWriter::Shape(const Cylinder& cylinder) {
  return text_.Helper("make_cylinder")
      .With("radius", text_.Of(cylinder.radius))
      .With("height", text_.Of(cylinder.height))
      .With("axis", text_.Direction(cylinder.axis), Literal("+z"))
      .With("centered", Bool(cylinder.is_centred), "True");
}

Call ShapeWriter::Shape(const Sphere& sphere) {
  return text_.Helper("make_sphere").With("radius", text_.Of(sphere.radius));
}

Call ShapeWriter::Shape(const Cone& cone) {
  return text_.Helper("make_cone")
      .With("radius", text_.Of(cone.radius))
      .With("height", text_.Of(cone.height))
      .With("top_radius", text_.Of(cone.top_radius), "0")
      .With("axis", text_.Direction(cone.axis), Literal("+z"))
      .With("centered", Bool(cone.is_centred), "True");
}

Call ShapeWriter::Shape(const Torus& torus) {
  return text_.Helper("make_torus")
      .With("radius", text_.Of(torus.radius))
      .With("tube_radius", text_.Of(torus.tube_radius))
      .With("axis", text_.Direction(torus.axis), Literal("+z"));
}

Call ShapeWriter::Shape(const Import& /*import*/) {
  throw std::logic_error("no script can import");
}

Call ShapeWriter::Shape(const Polyhedron& /*polyhedron*/) {
  throw std::logic_error("no Intent has a polyhedron");
}

Call ShapeWriter::Shape(const Thread& thread) {
  const bool is_tap = boolean() == Boolean::kCut;
  const std::string diameter = text_.Of(thread.diameter);
  const std::string length = text_.Of(thread.length);
  const auto with_options = [&](Call call) {
    return call.With("axis", text_.Direction(thread.axis), Literal("+z"))
        .With("clearance", text_.Of(thread.clearance), "0")
        .With("left_handed", Bool(thread.is_left_handed), "False");
  };
  Call call = with_options(text_.Helper(is_tap ? "make_tap" : "make_screw")
                               .With("diameter", diameter)
                               .With("pitch", text_.Of(thread.pitch))
                               .With("length", length));
  call.With("lead_in", text_.Of(thread.lead_in), "0");
  if (!is_tap || IsZero(thread.lead_in)) return call;
  const std::string probes =

      text_.Keep("probes", with_options(text_.Helper("tap_probes", {diameter, length})).Text());
  text_.WritePlacement(probes, step_->frame);
  return call.With("open_ends",
                   text_.Helper("ends_in_air", {text_.Body(step_->body), probes}).Text());
}

Call ShapeWriter::Shape(const Extrude& extrude) {
  const auto [profile, face] = WriteSketch(extrude.sketch);
  std::string direction = face + (boolean() == Boolean::kAdd ? ".outward" : ".inward");
  if (extrude.direction) direction = text_.Direction(*extrude.direction);

  const bool has_twist = !IsZero(extrude.twist_deg) && extrude.draft_deg.value == 0;
  const bool has_draft = !IsZero(extrude.draft_deg) && !has_twist;
  const char* function = "make_extrude";
  if (has_twist) function = "make_twisted_extrude";
  if (has_draft) function = "make_drafted_extrude";

  const auto* distance = std::get_if<Number>(&extrude.end);
  Call call = distance != nullptr
                  ? text_.Helper(function, {profile, text_.Of(*distance), direction})
                  : text_.Helper("OpenExtrude", {text_.Function(function), profile, direction});
  if (has_draft) call.With("draft_deg", text_.Of(extrude.draft_deg));
  if (has_twist) {
    const Sketch& sketch = SketchAt(extrude.sketch);
    const Call centre(PlaneOf(sketch, face) + ".from_local_coords",
                      {text_.Tuple(sketch.u, sketch.v)});
    call.With("twist_deg", text_.Of(extrude.twist_deg)).With("about", centre.Text());
  }
  return call.With("symmetric", Bool(extrude.is_symmetric), "False");
}

Call ShapeWriter::Shape(const Revolve& revolve) {
  const std::string profile = WriteSketch(revolve.sketch).sketch;
  return text_.Helper("make_revolve", {profile, text_.Direction(revolve.axis)})
      .With("angle_deg", text_.Of(revolve.angle_deg), "360");
}

Call ShapeWriter::Shape(const Loft& loft) {
  const std::string sections =
      List(Mapped(loft.sketches, [this](size_t place) { return WriteSketch(place).sketch; }));
  if (!loft.is_ruled && loft.sketches.size() > kMostSectionsOfKernelLoft) {
    return text_.Helper("make_spline_loft", {sections});
  }
  return text_.Helper("make_loft", {sections}).With("ruled", Bool(loft.is_ruled), "False");
}

// The profile is drawn on the world's xy, from where the sweep takes it to the start of its path.
Call ShapeWriter::Shape(const Sweep& sweep) {
  const Sketch& sketch = SketchAt(sweep.sketch);
  const std::string plane = text_.Helper("world_plane", {Literal("xy")}).Text();
  const std::string profile = text_.NewName(sketch.id, "profile");
  text_.Assign(profile, FigureWriter(text_, "").Placed(sketch, plane));
  return std::visit([&](const auto& path) { return Swept(profile, path); }, sweep.path);
}

Call ShapeWriter::Swept(const std::string& profile, const Sweep::Polyline& polyline) {
  const auto point = [this](const Vector& each) { return text_.Of(each); };
  Call path = text_.Helper("bent_polyline", Mapped(polyline.points, point));
  path.With("bend_radius", text_.Of(polyline.bend_radius), "0");
  return text_.Helper("make_sweep", {profile, path.Text()});
}

Call ShapeWriter::Swept(const std::string& profile, const Sweep::AlongSketch& along) {
  const Sketch& sketch = SketchAt(along.sketch);
  const std::string face = WriteFace(sketch);
  const std::string path = text_.NewName(sketch.id, "path");
  text_.Assign(path, FigureWriter(text_, face).PlacedPath(sketch, PlaneOf(sketch, face)));
  return text_.Helper("make_sweep", {profile, path});
}

Call ShapeWriter::Swept(const std::string& profile, const Sweep::Helix& helix) {
  return text_.Helper("make_coil", {profile})
      .With("radius", text_.Of(helix.radius))
      .With("pitch", text_.Of(helix.pitch))
      .With("turns", text_.Of(helix.turns))
      .With("left_handed", Bool(helix.is_left_handed), "False");
}

}  // namespace mechc::python
