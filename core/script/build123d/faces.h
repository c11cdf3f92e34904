#pragma once

// Writes the queries that pick faces and edges, and what the script must remember to answer them.
//
// The script keeps a record for each step that some query names as a maker: a list of the faces
// that the step made, on one body. A later face is that step's if it overlaps one of those.

#include <map>

#include "core/script/build123d/text.h"

namespace mechc::python {

class FaceWriter {
 public:
  explicit FaceWriter(ScriptText& text);

  // These return an expression for a set of faces or of edges, of the body as it now is.
  std::string Faces(const part::FaceQuery& query, size_t body);
  std::string Faces(const part::FaceReference& faces, size_t own_body) {
    return Faces(faces.query, faces.body.value_or(own_body));
  }
  std::string Edges(const part::EdgeQuery& query, size_t body);

  // Assigns the plane of some faces to a new variable, and returns that.
  std::string WritePlane(const part::FacePlane& plane, const part::Number& offset, size_t own_body);

  // The variable of each record of one body, by its step.
  using Records = std::map<const part::Step*, std::string>;

  bool IsMaker(const part::Step& step) const { return makers_.contains(&step); }
  const Records& RecordsOf(size_t body) { return records_[body]; }

  // Adds a list of faces to a step's record.
  void Record(const part::Step& maker, size_t body, const std::string& faces);
  void Forget(size_t body) { records_.erase(body); }

 private:
  std::string MadeBy(const part::FaceQuery& query, size_t body);

  ScriptText& text_;
  std::set<const part::Step*> makers_;
  std::map<size_t, Records> records_;
};

}  // namespace mechc::python
