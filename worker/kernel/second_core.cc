#include "worker/kernel/second_core.h"

#include <algorithm>

#include <BRepAdaptor_Surface.hxx>
#include <OSD_Parallel.hxx>
#include <OSD_ThreadPool.hxx>

namespace mechc::worker {

SecondCore::SecondCore(const TopoDS_Shape& operands) {
  constexpr size_t kMostPlainFaces = 20;
  const std::vector<TopoDS_Face> faces = FacesOf(operands);
  const auto is_plain = [](const TopoDS_Face& face) {
    return BRepAdaptor_Surface(face, /*R=*/false).GetType() <= GeomAbs_Cylinder;
  };
  if (faces.size() <= kMostPlainFaces && std::ranges::all_of(faces, is_plain)) return;
  // The kernel's own pool joins its threads after each loop, so none is left when the worker forks.
  OSD_Parallel::SetUseOcctThreads(true);
  static const int thread_count = std::min(2, OSD_Parallel::NbLogicalProcessors());
  is_in_use_ = OSD_ThreadPool::DefaultPool(thread_count)->HasThreads();
}

}  // namespace mechc::worker
