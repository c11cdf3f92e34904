#include <fmt/format.h>

#include "core/picture/annotation.h"
#include "core/pieces/keyed_member.h"
#include "core/rejection/names.h"
#include "core/section/composite/member_material.h"
#include "server/convert/frame_messages.h"
#include "server/handlers/handlers.h"
#include "server/handlers/section_answer.h"
#include "server/handlers/solids.h"

namespace mechc::server {
namespace {

// Returns the clearance of the bells if the ends are keyed, and nothing if they are plain.
std::optional<double> CheckEnds(const v1::BuildMemberRequest& request, Rejection& rejection) {
  const std::optional<double> clearance = request.has_socket_clearance_mm()
                                              ? std::optional(request.socket_clearance_mm())
                                              : std::nullopt;
  if (SameName(request.ends(), "keyed"))
    return frame::CheckedClearance(Scope::kRequest, clearance, rejection);
  if (!SameName(request.ends(), "") && !SameName(request.ends(), "plain")) {
    rejection.Add(UnknownName(Scope::kRequest, "ends", Reason::kBadValue, request.ends(),
                              {"plain", "keyed"}));
  } else if (clearance) {
    rejection.Add(
        {Scope::kRequest, "socket_clearance_mm", Reason::kUnusedParameter,
         "socket_clearance_mm is set but the ends are plain; set ends to keyed, or leave it out"});
  }
  return std::nullopt;
}

// The bells add to the shell's volume, and the lead-ins take from it.
void AddKeyedPieces(const std::vector<pieces::Piece>& keyed, v1::BuildMemberResponse& response) {
  double volume = 0;
  for (const pieces::Piece& piece : keyed) {
    ToProto(piece, *response.add_pieces());
    volume += piece.volume_mm3 * static_cast<double>(piece.uses.size());
  }
  v1::Member& member = *response.mutable_member();
  member.set_segment_volume_mm3(keyed.front().volume_mm3);
  member.set_volume_mm3(volume);
  member.set_mass_g(volume * member.density_g_cm3() / 1000);
  member.set_total_mass_g(member.mass_g() + member.strap_mass_g());
}

BuiltPart PartOf(const Member& member, const std::vector<pieces::Piece>& keyed) {
  const auto counts = Mapped(keyed, [](const pieces::Piece& piece) {
    return fmt::format("{} {}", piece.uses.size(), piece.label);
  });
  return {SideBySide(keyed),
          keyed.size() == 1 ? keyed.front().label : std::string(member.section.resolved.Name()),
          fmt::format("{}: print {}", Heading(member), fmt::join(counts, " and "))};
}

void TellOfFiles(const CallContext& call) {
  v1::Progress progress;
  progress.set_path("formats");
  call.tell_progress(progress);
}

}  // namespace

grpc::Status HandleBuildMember(const v1::BuildMemberRequest& request,
                               v1::BuildMemberResponse& response, const CallContext& call) {
  Rejection rejection;
  const std::optional<double> bell_clearance = CheckEnds(request, rejection);
  const RequestedFiles files(request.formats(),
                             bell_clearance ? Subject::kKeyedMember : Subject::kMember, rejection);
  Extrusion extrusion = CheckExtrusion(
      OptionsFor(request.section().profile(), FromProto(request), rejection), rejection);
  AnalysisOptions options = AnalysisOptionsIn(request);
  options.straps = request.straps();
  options.wants_picture = files.HasDrawings();
  CheckAnalysisOptions(options, /*is_for_member=*/true, rejection);
  auto section = BuildAsked(request.section(), call, rejection, response);
  if (!section) return call.Reject(rejection);
  TakeMaterialFrom(*section, FromProto(request), extrusion, rejection);
  if (!rejection.empty()) return call.Reject(rejection);

  Member member{std::move(extrusion), *std::move(section)};
  std::vector<pieces::Piece> keyed;
  if (bell_clearance) keyed = pieces::KeyedPiecesOf(member, *bell_clearance, rejection);
  if (!rejection.empty()) return call.Reject(rejection);
  AddSection(request, member.section, member.defaulted, call, response);
  ToProto(member, *response.mutable_member());
  if (member.is_keyed) AddKeyedPieces(keyed, response);
  const auto findings = AddAnalysis(member, options, call, rejection, response);
  if (!rejection.empty()) return call.Reject(rejection);
  if (!member.is_keyed || !files.NeedsSolid()) {
    if (files.size() > 0) TellOfFiles(call);
    files.Write(member, call, response, findings);
    return grpc::Status::OK;
  }
  return call.ContinueWithWorker([files, member, findings, part = PartOf(member, keyed),
                                  &response](const CallContext& with_worker) mutable {
    v1::Progress progress;
    progress.set_path("pieces[0]");
    progress.set_step_count(1);
    BuildPieces(files, progress,
                {Scope::kRequest, "ends", Reason::kKernelFailed, "ends asks for keyed pieces"},
                part, with_worker);
    TellOfFiles(with_worker);
    files.Write(member, with_worker, response, findings, &part);
    return grpc::Status::OK;
  });
}

bool IsQuickMember(const v1::BuildMemberRequest& request) {
  return IsQuickToBuild(request) && request.formats().empty();
}

}  // namespace mechc::server
