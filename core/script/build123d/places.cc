#include "core/script/build123d/places.h"

namespace mechc::python {
namespace {

using namespace part;

void AddTerm(const std::string& term, std::string& sum) {
  sum += (sum.empty() ? "" : " + ") + term;
}

}  // namespace

Places PlaceWriter::Write(const Task& task) {
  Places places;
  if (task.has_original) places.all = kOriginalPlace;
  for (const Step* repeat : task.repeats) {
    const std::string copies = WriteCopies(*repeat, *task.source);
    AddTerm(copies, places.all);
    for (const auto& [maker, share] : shares_[copies]) AddTerm(share, places.by_maker[maker]);
  }
  // The body that a Repeat copies whole was there before it, so only the copies count for it.
  if (faces_.IsMaker(*task.source) && !std::holds_alternative<Repeat>(task.source->operation)) {
    places.by_maker[task.source] = places.all;
  }
  return places;
}

// Assigns the places where a Repeat puts new copies of `source`, and returns that variable.
std::string PlaceWriter::WriteCopies(const Step& step, const Step& source) {
  std::set<std::string>& copies = copies_[{&step, &source}];
  for (const size_t earlier : std::get<Repeat>(step.operation).of) {
    const std::set<std::string>& held = copies_[{&text_.history().steps[earlier], &source}];
    copies.insert(held.begin(), held.end());
  }
  std::string of = kOriginalPlace;
  std::map<const Step*, std::string> of_by_maker;
  for (const std::string& variable : copies) {
    AddTerm(variable, of);
    for (const auto& [maker, share] : shares_[variable]) AddTerm(share, of_by_maker[maker]);
  }

  std::string& name = patterns_[{&step, of}];
  if (&step != &source) text_.Introduce(step.path, step.id);
  if (name.empty()) {
    name = text_.NewName(step.id, "pattern");
    text_.Assign(name, Copies(step, of));
    if (faces_.IsMaker(step)) shares_[name][&step] = name;
    for (const auto& [maker, share] : of_by_maker) {
      shares_[name][maker] = text_.Keep(name + "_of_" + maker->id, Copies(step, share));
    }
  }
  copies.insert(name);
  return name;
}

std::string PlaceWriter::Copies(const Step& step, const std::string& of) {
  const auto layout = [&](const auto& each) { return Layout(each, step); };
  return std::visit(layout, std::get<Repeat>(step.operation).layout)
      .With("of", of, kOriginalPlace)
      .Text();
}

Call PlaceWriter::Layout(const Repeat::Linear& row, const Step& step) {
  return text_.Helper("linear_pattern")
      .With("count", text_.Of(row.count))
      .With("spacing", text_.Of(row.spacing))
      .With("axis", text_.Direction(step.frame.z));
}

Call PlaceWriter::Layout(const Repeat::Circular& ring, const Step& step) {
  return text_.Helper("circular_pattern")
      .With("count", text_.Of(ring.count))
      .With("step_deg", text_.Of(ring.step_deg))
      .With("axis", text_.Direction(step.frame.z))
      .With("about", text_.Of(step.frame.origin), kOrigin);
}

Call PlaceWriter::Layout(const Repeat::Offsets& list, const Step& /*step*/) {
  const auto offset = [this](const Vector& each) { return text_.Of(each); };
  return text_.Helper("offset_pattern", {List(Mapped(list.offsets, offset))});
}

// A mirror's face is looked up once, before the first of the steps that it does again.
Call PlaceWriter::Layout(const Repeat::Reflection& /*reflection*/, const Step& step) {
  if (!step.on) return text_.Helper("mirror", {text_.Plane(step.frame)});
  std::string& face = mirror_faces_[&step];
  if (face.empty()) face = faces_.WritePlane(*step.on, step.frame.offset, step.body);
  return text_.Helper("mirror", {face + ".uv"});
}

}  // namespace mechc::python
