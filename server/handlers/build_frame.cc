#include <fmt/format.h>

#include "server/convert/frame_messages.h"
#include "server/convert/part_messages.h"
#include "server/files/frame_files.h"
#include "server/handlers/handlers.h"
#include "server/handlers/solids.h"

namespace mechc::server {
namespace {

// These limit the time that a frame takes of a worker, and the size of its files.
constexpr size_t kMostUnlikeSolids = 300;
constexpr size_t kMostPlacedSolids = 3000;

pieces::Bed CheckedBed(const v1::BuildFrameRequest& request, Rejection& rejection) {
  if (!request.has_bed_mm()) return std::nullopt;
  constexpr Range kBedRange{20, 100000};
  const v1::Vector& bed = request.bed_mm();
  for (const auto& [name, size] :
       {std::pair{"bed_mm.x", bed.x()}, {"bed_mm.y", bed.y()}, {"bed_mm.z", bed.z()}})
    CheckRange({Scope::kRequest, name, "mm", size}, kBedRange, rejection);
  return frame::Xyz{bed.x(), bed.y(), bed.z()};
}

// Returns whether every member can be made. If one cannot, what needs pieces is rejected.
bool HasPieces(const frame::Model& model, const v1::BuildFrameRequest& request,
               std::vector<Violation>& warnings, Rejection& rejection) {
  const auto bare = std::ranges::find_if(
      model.beams, [&](const frame::Beam& beam) { return !model.SectionOf(beam).member; });
  if (bare == model.beams.end()) return true;
  const frame::CrossSection& section = model.SectionOf(*bare);
  const bool is_composite = !section.shell.fibres.empty();
  const std::string cause = fmt::format("is {}, so the frame has no pieces",
                                        is_composite ? "a composite" : "given by its properties");
  for (const int format : request.formats()) {
    if (format == v1::FORMAT_PNG) continue;
    Violation violation{Scope::kRequest, "formats", Reason::kUnsupportedFormat,
                        fmt::format("formats has {}, but {} {}; ask for FORMAT_PNG alone",
                                    v1::Format_Name(format), section.path, cause)};
    violation.allowed = {v1::Format_Name(v1::FORMAT_PNG)};
    rejection.Add(std::move(violation));
    break;
  }
  const bool expects_pieces =
      is_composite || request.has_bed_mm() || request.frame().has_socket_clearance_mm() ||
      std::ranges::any_of(model.nodes, [](const auto& node) { return node.mount != nullptr; }) ||
      std::ranges::any_of(model.sections, [](const auto& each) { return each.member.has_value(); });
  if (expects_pieces) {
    warnings.push_back(frame::Fault(section.path, Reason::kNoPieces,
                                    cause + ". Its joints are not checked or weighed, and bed_mm, "
                                            "mount and socket_clearance_mm have no effect"));
  }
  return false;
}

bool NeedsSolidOf(const pieces::Piece& piece, const RequestedFiles& files) {
  return files.Has(v1::FORMAT_STEP) || piece.IsPrinted() ||
         (piece.kind == pieces::Piece::kStock && files.HasPictures());
}

void CheckSolidCounts(const pieces::Kit& kit, const RequestedFiles& files, Rejection& rejection) {
  double unlike = 0;
  double placed = 0;
  for (const pieces::Piece& piece : kit.pieces) {
    if (!NeedsSolidOf(piece, files)) continue;
    ++unlike;
    placed += static_cast<double>(piece.uses.size());
  }
  const auto check = [&](std::string_view subject, double count, double most) {
    if (count <= most) return;
    rejection.Add(PastLimit({.scope = Scope::kRequest,
                             .name = "formats",
                             .unit = "",
                             .value = count,
                             .subject = subject},
                            Reason::kOutOfRange, {Bound::kMax, most},
                            "for any format but FORMAT_CSV"));
  };
  check("the number of unlike solids in the frame", unlike, kMostUnlikeSolids);
  check("the number of solids in the frame", placed, kMostPlacedSolids);
}

void BuildSolids(const RequestedFiles& files, BuiltFrame& built, const CallContext& call) {
  const std::vector<pieces::Piece>& all = built.kit.value().pieces;
  v1::Progress progress;
  progress.set_step_count(static_cast<int>(
      std::ranges::count_if(all, [&](const auto& piece) { return NeedsSolidOf(piece, files); })));
  built.solids.assign(all.size(), {});
  for (size_t i = 0; i < all.size(); ++i) {
    const pieces::Piece& piece = all[i];
    if (!NeedsSolidOf(piece, files)) continue;
    BuiltPart& solid = built.solids[i];
    solid = {piece.MakeHistory(), piece.label, piece.label};
    progress.set_path(PathInReply(all, i));
    BuildPieces(files, progress,
                piece.culprit.Fault(Reason::kKernelFailed,
                                    fmt::format("needs the {} {}", piece.KindName(), piece.label)),
                solid, call);
    progress.set_steps_done(progress.steps_done() + 1);
    if (piece.kind == pieces::Piece::kStrap) solid.mesh = {};
  }
  progress.set_path("formats");
  call.tell_progress(progress);
}

}  // namespace

grpc::Status HandleBuildFrame(const v1::BuildFrameRequest& request,
                              v1::BuildFrameResponse& response, const CallContext& call) {
  Rejection rejection;
  const RequestedFiles files(request.formats(), Subject::kFrame, rejection);
  const pieces::Bed bed = CheckedBed(request, rejection);
  if (!request.has_frame()) {
    rejection.Add({Scope::kRequest, "frame", Reason::kMissing, "frame is missing"});
    return call.Reject(rejection);
  }
  std::vector<Violation> warnings;
  std::optional<frame::Model> model =
      ModelOf(FromProto(request.frame(), call), call.checkpoint("analyzing the sections"), warnings,
              rejection);
  if (!model) return call.Reject(rejection);

  const auto built = std::make_shared<BuiltFrame>(*std::move(model));
  if (HasPieces(built->model, request, warnings, rejection))
    built->kit = pieces::KitFor(built->model, bed, call.checkpoint("laying out the joints"),
                                warnings, rejection);
  const bool needs_worker = built->kit && files.NeedsSolid();
  if (needs_worker) CheckSolidCounts(built->kit.value(), files, rejection);
  if (!rejection.empty()) return call.Reject(rejection);

  if (built->model.has_self_weight)
    AddSelfWeight(built->kit ? built->kit.value().node_masses_g : std::vector<double>(),
                  built->model);
  std::optional<frame::Response> found =
      Analyze(built->model, call.checkpoint("analyzing the frame"), warnings, rejection);
  if (!found) return call.Reject(rejection);
  built->response = *std::move(found);
  ToProto(built->model, built->response, *response.mutable_analysis());
  if (built->kit) {
    built->plates = PlatesOf(built->kit.value().pieces, bed);
    ToProto(built->model, built->kit.value(), response);
    response.set_plate_count(built->plates.count);
  }
  for (const Violation& warning : warnings) ToProto(warning, *response.add_warnings());
  if (files.HasPictures() && !CanDrawTitle(built->title))
    WarnOfNameNotDrawn(*response.add_warnings());

  if (!needs_worker) {
    files.Write(*built, call, response);
    return grpc::Status::OK;
  }
  return call.ContinueWithWorker([files, built, &response](const CallContext& with_worker) {
    BuildSolids(files, *built, with_worker);
    files.Write(*built, Renewed(with_worker), response);
    return grpc::Status::OK;
  });
}

}  // namespace mechc::server
