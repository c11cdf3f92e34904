#include "core/script/build123d/faces.h"

#include <fmt/format.h>

namespace mechc::python {
namespace {

using namespace part;

// Collects the steps that the queries of a history name as makers.
struct MakerFinder {
  void Visit(const FaceQuery& query) {
    for (const size_t place : query.makers) makers.insert(&history.steps[place]);
    for (const FaceQuery& term : query.terms) Visit(term);
  }
  void Visit(const EdgeQuery& query) {
    for (const FaceQuery& faces : query.faces) Visit(faces);
    for (const EdgeQuery& term : query.terms) Visit(term);
  }
  void Visit(const std::optional<FacePlane>& plane) {
    if (plane) Visit(plane->faces.query);
  }
  void Visit(const Operation& operation) {
    if (const auto* solid = std::get_if<Solid>(&operation)) {
      const auto* extrude = std::get_if<Extrude>(&solid->shape);
      const auto* end = extrude != nullptr ? std::get_if<FaceReference>(&extrude->end) : nullptr;
      if (end != nullptr) Visit(end->query);
    } else if (const auto* blend = std::get_if<Blend>(&operation)) {
      Visit(blend->edges);
      if (blend->second) Visit(blend->second->faces);
    } else if (const auto* shell = std::get_if<Shell>(&operation)) {
      if (shell->open_faces) Visit(*shell->open_faces);
    } else if (const auto* draft = std::get_if<FaceDraft>(&operation)) {
      Visit(draft->faces);
    }
  }

  const History& history;
  std::set<const Step*>& makers;
};

}  // namespace

FaceWriter::FaceWriter(ScriptText& text) : text_(text) {
  MakerFinder finder{text.history(), makers_};
  for (const Sketch& sketch : text.history().sketches) finder.Visit(sketch.on);
  for (const Step& step : text.history().steps) {
    finder.Visit(step.on);
    finder.Visit(step.operation);
  }
}

std::string FaceWriter::MadeBy(const FaceQuery& query, size_t body) {
  Arguments arguments{text_.Body(body)};
  for (const size_t place : query.makers) {
    const auto record = records_[body].find(&text_.history().steps[place]);
    if (record != records_[body].end()) arguments.push_back(record->second);
  }
  return text_.Helper("made_by", std::move(arguments)).Text();
}

std::string FaceWriter::Faces(const FaceQuery& query, size_t body) {
  const std::string& name = text_.Body(body);
  const auto term = [&](const FaceQuery& each) {
    const std::string text = Faces(each, body);
    return each.terms.empty() ? text : fmt::format("({})", text);
  };
  switch (query.rule) {
    case FaceQuery::kFacing:
      return text_.Helper("faces_facing", {name, text_.Direction(query.vector)})
          .With("among", query.makers.empty() ? "" : MadeBy(query, body))
          .Text();
    case FaceQuery::kMadeBy:
      return MadeBy(query, body);
    case FaceQuery::kNear:
      return text_.Helper("faces_near", {name, text_.Of(query.vector)}).Text();
    case FaceQuery::kWithId:
      throw std::logic_error("no script can select by id");
    case FaceQuery::kFlat:
      return text_.Helper("flat_faces", {name}).Text();
    case FaceQuery::kCylindrical:
      return text_.Helper("cylindrical_faces", {name}).Text();
    case FaceQuery::kNot:
      return text_.Helper("all_faces", {name}).Text() + " - " + term(query.terms.front());
    case FaceQuery::kAnyOf:
    case FaceQuery::kAllOf:
      break;
  }
  return fmt::to_string(
      fmt::join(Mapped(query.terms, term), query.rule == FaceQuery::kAnyOf ? " | " : " & "));
}

std::string FaceWriter::Edges(const EdgeQuery& query, size_t body) {
  return text_.Edges(query, text_.Body(body), [&](const EdgeQuery& by_faces) {
    Arguments arguments{text_.Body(body)};
    for (const FaceQuery& faces : by_faces.faces) arguments.push_back(Faces(faces, body));
    const bool is_between = by_faces.rule == EdgeQuery::kBetween;
    return text_.Helper(is_between ? "edges_between" : "edges_of", std::move(arguments));
  });
}

std::string FaceWriter::WritePlane(const FacePlane& plane, const Number& offset, size_t own_body) {
  return text_.Keep("face", text_.Helper("FacePlane", {Faces(plane.faces, own_body)})
                                .With("from_centroid", Bool(plane.is_from_centroid), "False")
                                .With("offset", text_.Of(offset), "0")
                                .Text());
}

void FaceWriter::Record(const Step& maker, size_t body, const std::string& faces) {
  std::string& name = records_[body][&maker];
  if (name.empty()) {
    name = text_.Keep(maker.id + "_faces", faces);
  } else {
    text_.Assign(name, fmt::format("{} + {}", name, faces));
  }
}

}  // namespace mechc::python
