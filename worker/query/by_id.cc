#include "worker/query/by_id.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "core/history/ids.h"
#include "core/rejection/names.h"
#include "worker/io/notices.h"
#include "worker/kernel/surfaces.h"
#include "worker/naming/edge_ids.h"

namespace mechc::worker {
namespace {

constexpr size_t kMostCandidates = 8;

// A face, or an edge.
struct Named {
  std::vector<std::string> ids;
  Shapes parts;

  gp_Pnt Point() const {
    if (parts.front().ShapeType() == TopAbs_EDGE) return PointAlong(parts);
    return PointWithin(TopoDS::Face(parts.front())).Location();
  }
};

std::vector<const Named*> Having(const std::vector<Named>& all, const auto& is_wanted) {
  std::vector<const Named*> found;
  for (const Named& each : all) {
    if (std::ranges::any_of(each.ids, is_wanted)) found.push_back(&each);
  }
  return found;
}

// Returns them all, by how much of the start of the id they share.
std::vector<const Named*> Likeliest(const std::vector<Named>& all, const std::string& id) {
  std::vector<const Named*> found = Having(all, [](const std::string& /*any*/) { return true; });
  std::ranges::stable_sort(found, std::greater(), [&](const Named* each) {
    return std::ranges::mismatch(id, each->ids.front(), {}, absl::ascii_tolower,
                                 absl::ascii_tolower)
               .in1 -
           id.begin();
  });
  return found;
}

Shapes Find(std::vector<Named> all, std::string_view noun, const std::string& id,
            const std::string& path) {
  std::vector<const Named*> found =
      Having(all, [&](const std::string& each) { return each == id; });
  if (found.size() == 1) return found.front()->parts;

  std::ranges::sort(all, {}, &Named::ids);
  found = Having(
      all, [&](const std::string& each) { return part::OriginOf(each) == part::OriginOf(id); });
  const size_t piece_count = found.size();
  if (found.empty()) found = Likeliest(all, id);
  found.resize(std::min(found.size(), kMostCandidates));
  const auto in_words = [](const Named* each) {
    return fmt::format("{:?} at {}", each->ids.front(), InWords(each->Point()));
  };
  const std::string cause =
      piece_count == 0           ? fmt::format("the body has no such {} before this step", noun)
      : id == part::OriginOf(id) ? fmt::format("that {} has been split", noun)
                                 : fmt::format("its {} is no longer split into that piece", noun);
  Rejected rejected(
      path, piece_count > 0 ? Reason::kAmbiguous : Reason::kUnknownId,
      fmt::format("is {}, but {}{}{}{}", Quoted(id), cause, found.empty() ? "" : "; choose from ",
                  fmt::join(Mapped(found, in_words), ", "),
                  piece_count > found.size() ? " and more" : ""));
  rejected.violation.allowed = Mapped(found, [](const Named* each) { return each->ids.front(); });
  throw std::move(rejected);
}

}  // namespace

TopoDS_Face FaceWithId(const Body& body, const std::string& id, const std::string& path) {
  const auto named = [&](const TopoDS_Face& face) {
    return Named{body.LineageOf(face).ids, {face}};
  };
  return TopoDS::Face(Find(Mapped(FacesOf(body.shape()), named), "face", id, path).front());
}

Shapes EdgeWithId(const Body& body, const std::string& id, const std::string& path) {
  const auto named = [](const NamedEdge& edge) { return Named{edge.ids, edge.parts}; };
  // The two faces may be given in either order.
  const std::string_view origin = part::OriginOf(id);
  const size_t bar = origin.find('|');
  const std::string spelt =
      bar == std::string_view::npos
          ? id
          : part::EdgeId(origin.substr(0, bar), origin.substr(bar + 1)) + id.substr(origin.size());
  return Find(Mapped(NamedEdgesOf(body.shape(), body), named), "edge", spelt, path);
}

}  // namespace mechc::worker
