#include "worker/checks/crossings.h"

#include <BRepAlgoAPI_Section.hxx>
#include <TopTools_MapOfShape.hxx>

#include "worker/io/notices.h"
#include "worker/kernel/box_tree.h"
#include "worker/kernel/extent.h"

namespace mechc::worker {

void CheckNewFacesCrossNone(const Body& body, const part::Step& maker) {
  const std::vector<TopoDS_Face> faces = FacesOf(body.shape());
  const std::vector<Bnd_Box> boxes = Mapped(faces, LooseBounds);
  const BoxTree tree(boxes);
  const Ancestors at_corner = FacesAround(body.shape(), TopAbs_VERTEX);

  for (size_t i = 0; i < faces.size(); ++i) {
    if (&body.MakerOf(faces[i]) != &maker) continue;
    TopTools_MapOfShape neighbours;
    for (const TopoDS_Shape& corner : PartsOf(faces[i], TopAbs_VERTEX)) {
      for (const TopoDS_Shape& face : at_corner.FindFromKey(corner)) neighbours.Add(face);
    }
    Shapes near;
    for (const size_t j : tree.Meeting(boxes[i])) {
      const bool is_done = j < i && &body.MakerOf(faces[j]) == &maker;
      if (!is_done && !neighbours.Contains(faces[j])) near.push_back(faces[j]);
    }
    if (near.empty()) continue;
    BRepAlgoAPI_Section section(faces[i], Together(near), /*PerformNow=*/false);
    section.SetNonDestructive(true);
    section.Build();
    if (!section.IsDone() || !PartsOf(section.Shape(), TopAbs_EDGE).empty())
      throw Unsound("it passes through a face");
  }
}

}  // namespace mechc::worker
