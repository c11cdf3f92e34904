#include "worker/kernel/second_core.h"

#include <algorithm>

#include <BRepAdaptor_Surface.hxx>
#include <OSD_Parallel.hxx>
#include <OSD_ThreadPool.hxx>

#include "worker/kernel/isolation.h"

namespace mechc::worker {
namespace {

// While this holds the pool's second thread, each of the kernel's loops runs on its caller's.
std::optional<OSD_ThreadPool::Launcher> thread_holder;

}  // namespace

void SecondCore::Reserve() {
  OSD_Parallel::SetUseOcctThreads(true);
  static const int thread_count = std::min(2, OSD_Parallel::NbLogicalProcessors());
  thread_holder.emplace(*OSD_ThreadPool::DefaultPool(thread_count));
  is_in_use_ = false;
}

SecondCore::SecondCore(const TopoDS_Shape& operands) {
  constexpr size_t kMostPlainFaces = 20;
  // A fork has no copy of the second thread, and would wait for it for ever.
  if (IsIsolated() || !thread_holder || thread_holder->NbThreads() == 1) return;
  const std::vector<TopoDS_Face> faces = FacesOf(operands);
  const auto is_plain = [](const TopoDS_Face& face) {
    return BRepAdaptor_Surface(face, /*R=*/false).GetType() <= GeomAbs_Cylinder;
  };
  if (faces.size() <= kMostPlainFaces && std::ranges::all_of(faces, is_plain)) return;
  thread_holder.reset();
  is_in_use_ = true;
}

SecondCore::~SecondCore() {
  if (is_in_use_) Reserve();
}

}  // namespace mechc::worker
