#pragma once

#include <memory>

#include <absl/container/inlined_vector.h>

#include "worker/kernel/shapes.h"

// The faces of a shape, and which of them share an edge.
namespace mechc::worker {

struct FaceGraph {
  struct Side {
    TopoDS_Edge edge;  // It runs as it does in the face.
    size_t number;     // All the faces along one edge give it the same number.
  };

  using Places = absl::InlinedVector<size_t, 2>;

  explicit FaceGraph(const TopoDS_Shape& shape);

  size_t PlaceOf(const TopoDS_Shape& face) const { return places_->FindIndex(face) - 1; }

  // Returns the faces along an edge, each once, in rising order.
  const Places& FacesAlong(const Side& side) const { return along_[side.number]; }

  // Returns each two neighbours of a face that follow each other round its edges.
  std::vector<std::array<size_t, 2>> CornersOf(size_t face) const;

  std::vector<TopoDS_Face> faces;               // They are in the order of FacesOf.
  std::vector<std::vector<size_t>> neighbours;  // Each face's are in rising order.
  std::vector<std::vector<Side>> sides;         // Each face's are in the order of PartsOf.

 private:
  // The kernel's map would be copied whenever the graph is moved.
  std::shared_ptr<TopTools_IndexedMapOfShape> places_ =
      std::make_shared<TopTools_IndexedMapOfShape>();
  std::vector<Places> along_;
};

// Returns a key that orders shapes by where they lie, and that rounding noise does not change.
std::array<double, 3> PlaceKeyOf(const TopoDS_Shape& shape);

// Returns such a key for a face or for its edges, by where they lie in its surface's own
// parameters. That stays the same when the face is moved or turned.
std::array<double, 2> SurfaceKeyOf(const TopoDS_Face& face, const Shapes& edges);

}  // namespace mechc::worker
