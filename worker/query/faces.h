#pragma once

#include "worker/query/body.h"

// Answers a query for faces.
namespace mechc::worker {

// This has the history whose steps a query names, and the path of the query in its Intent.
struct Asker {
  const part::History& history;
  std::string path;
};

// Returns the faces that the query picks, in the body's own order. There may be none. It rejects
// the query if that is ambiguous.
std::vector<TopoDS_Face> Select(const Body& body, const part::FaceQuery& query, const Asker& asker);

// This also rejects a query that picks nothing, and says what there is to choose from.
std::vector<TopoDS_Face> SelectSome(const Body& body, const part::FaceQuery& query,
                                    const Asker& asker);

// Returns a clause that says which ways the body's flat faces look, and which steps made its faces.
// If the query names makers that have faces, it says only what those made.
std::string FacesToChooseFrom(const Body& body, const part::FaceQuery& query, const Asker& asker);

}  // namespace mechc::worker
