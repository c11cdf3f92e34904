#include "server/convert/frame_messages.h"

#include <fmt/format.h>

#include "server/convert/analysis_messages.h"
#include "server/convert/section_messages.h"
#include "server/handlers/asked_section.h"

namespace mechc::server {
namespace {

using pieces::Piece;

std::optional<frame::Xyz> XyzIf(bool is_set, const v1::Vector& message) {
  return is_set ? std::optional(frame::Xyz{message.x(), message.y(), message.z()}) : std::nullopt;
}

// Adding 0 turns -0 into 0.
void SetVector(frame::Xyz xyz, v1::Vector& message) {
  message.set_x(xyz.x + 0);
  message.set_y(xyz.y + 0);
  message.set_z(xyz.z + 0);
}

frame::Request::Section SectionIn(const std::string& name, const v1::FrameSection& message,
                                  const CallContext& call) {
  frame::Request::Section section{name, message.section().profile(), {},
                                  {},   FromProto(message),          message.straps()};
  if (message.has_stock()) section.is_stock = message.stock();
  if (message.has_section()) {
    section.build = [&](Rejection& rejection) {
      v1::SectionResult unused;
      return BuildAsked(message.section(), call, rejection, unused);
    };
  }
  if (const v1::SectionProperties& given = message.properties(); message.has_properties())
    section.properties = {given.area_mm2(), given.ixx_mm4(), given.iyy_mm4(),
                          given.torsion_constant_mm4()};
  return section;
}

void SetStress(const frame::BeamStress& stress, v1::MemberStress& message) {
  message.set_max_normal_mpa(stress.normal + 0);
  message.set_at_mm(stress.along);
  message.mutable_place()->set_x_mm(stress.place.x);
  message.mutable_place()->set_y_mm(stress.place.y);
  message.set_shear_bound_mpa(stress.shear_bound);
}

void SetCut(const Piece& piece, v1::Cut& message) {
  message.set_label(piece.label);
  message.set_description(piece.description);
  message.set_count(static_cast<int32_t>(piece.uses.size()));
  message.set_length_mm(piece.length_mm);
  message.set_hook_mm(piece.hook_mm);
  message.set_mass_g(piece.MassG());
  for (std::string& owner : piece.Owners()) message.add_used_in(std::move(owner));
}

void SetStep(const frame::Model& model, const pieces::AssemblyStep& step,
             v1::AssemblyStep& message) {
  const frame::Beam& beam = model.beams[step.beam];
  message.set_member(beam.id);
  message.mutable_pieces()->Add(step.pieces.begin(), step.pieces.end());
  message.mutable_straps()->Add(step.straps.begin(), step.straps.end());
  for (const size_t end : {0, 1}) {
    v1::Socket& socket = end == 0 ? *message.mutable_start() : *message.mutable_end();
    const auto& [joint, lid, number, setback] = step.ends.at(end);
    socket.set_node(model.nodes[beam.nodes.at(end)].id);
    socket.set_joint(joint);
    socket.set_lid(lid);
    socket.set_number(static_cast<int32_t>(number));
    socket.set_setback_mm(setback);
  }
  SetVector(step.opening, *message.mutable_opening());
  message.set_travel_mm(step.travel);
}

std::string_view ListOf(const Piece& piece) {
  return piece.IsPrinted() ? "pieces" : piece.kind == Piece::kStrap ? "cut_list" : "stock_list";
}

}  // namespace

frame::Request FromProto(const v1::Frame& message, const CallContext& call) {
  frame::Request request{};
  request.name = message.name();
  for (const auto& [name, section] : message.sections())
    request.sections.push_back(SectionIn(name, section, call));
  // A map has no order of its own, and the same request must give the same reply.
  std::ranges::sort(request.sections, {}, &frame::Request::Section::name);
  request.nodes = Mapped(message.nodes(), [](const v1::FrameNode& node) {
    return frame::Request::Node{
        node.id(), {node.x_mm(), node.y_mm(), node.z_mm()}, node.support(), node.mount()};
  });
  request.members = Mapped(message.members(), [](const v1::FrameMember& member) {
    return frame::Request::Member{member.id(), member.start(), member.end(), member.section(),
                                  member.roll_deg()};
  });
  request.loads = Mapped(message.loads(), [](const v1::FrameLoad& load) {
    return frame::Request::Load{load.node(), load.member(),
                                XyzIf(load.has_force_n(), load.force_n()),
                                XyzIf(load.has_moment_n_mm(), load.moment_n_mm()),
                                XyzIf(load.has_force_n_per_mm(), load.force_n_per_mm())};
  });
  if (message.has_self_weight()) request.self_weight = message.self_weight();
  request.is_second_order = !message.has_second_order() || message.second_order();
  if (message.has_socket_clearance_mm()) request.clearance_mm = message.socket_clearance_mm();
  return request;
}

void ToProto(const frame::Model& model, const frame::Response& response,
             v1::FrameAnalysis& message) {
  for (size_t i = 0; const auto& [displacement, rotation, reaction, moment] : response.nodes) {
    v1::NodeResult& node = *message.add_nodes();
    node.set_id(model.nodes[i++].id);
    SetVector(displacement, *node.mutable_displacement_mm());
    SetVector(rotation, *node.mutable_rotation_rad());
    SetVector(reaction, *node.mutable_reaction_n());
    SetVector(moment, *node.mutable_reaction_moment_n_mm());
  }
  for (size_t i = 0; const frame::BeamResponse& beam : response.beams) {
    v1::MemberResult& member = *message.add_members();
    member.set_id(model.beams[i].id);
    member.set_length_mm(model.beams[i++].length);
    ToProto(beam.end_forces[0], *member.mutable_start_forces());
    ToProto(beam.end_forces[1], *member.mutable_end_forces());
    member.set_max_deflection_mm(beam.deflection);
    member.set_max_deflection_at_mm(beam.deflection_along);
    member.set_max_bow_mm(beam.bow);
    if (beam.shell) SetStress(*beam.shell, *member.mutable_shell_stress());
    if (beam.straps) SetStress(*beam.straps, *member.mutable_strap_stress());
  }
  if (response.buckling_factor) message.set_buckling_factor(*response.buckling_factor);
  message.set_assumptions(std::string(frame::kAssumptions));
}

void ToProto(const frame::Model& model, const pieces::Kit& kit, v1::BuildFrameResponse& message) {
  for (const Piece& piece : kit.pieces) {
    const double mass_g = piece.MassG() * static_cast<double>(piece.uses.size());
    message.set_total_mass_g(message.total_mass_g() + mass_g);
    if (piece.IsPrinted()) {
      ToProto(piece, *message.add_pieces());
      message.set_printed_mass_g(message.printed_mass_g() + mass_g);
    } else if (piece.kind == Piece::kStrap) {
      SetCut(piece, *message.add_cut_list());
      message.set_strap_mass_g(message.strap_mass_g() + mass_g);
    } else {
      SetCut(piece, *message.add_stock_list());
      message.set_stock_mass_g(message.stock_mass_g() + mass_g);
    }
  }
  for (const auto& [description, count] : kit.hardware) {
    v1::Hardware& item = *message.add_hardware();
    item.set_description(std::string(description));
    item.set_count(static_cast<int32_t>(count));
  }
  for (const auto& [node, side, offset] : kit.feet) {
    v1::Foot& foot = *message.add_feet();
    foot.set_node(model.nodes[node].id);
    foot.set_mount(frame::WayInWords(side));
    foot.set_offset_mm(offset);
  }
  SetVector(kit.min, *message.mutable_min_mm());
  SetVector(kit.max, *message.mutable_max_mm());
  for (const pieces::AssemblyStep& step : kit.assembly)
    SetStep(model, step, *message.add_assembly());
}

void ToProto(const Piece& piece, v1::Piece& message) {
  message.set_label(piece.label);
  message.set_kind(std::string(piece.KindName()));
  message.set_description(piece.description);
  message.set_count(static_cast<int32_t>(piece.uses.size()));
  message.set_material(std::string(piece.material.name));
  SetVector(piece.pose.size, *message.mutable_size_mm());
  message.set_volume_mm3(piece.volume_mm3);
  message.set_mass_g(piece.MassG());
  message.set_needs_support(piece.pose.needs_support);
  for (std::string& owner : piece.Owners()) message.add_used_in(std::move(owner));
}

std::string PathInReply(const std::vector<Piece>& all, size_t piece) {
  const std::string_view list = ListOf(all[piece]);
  return fmt::format("{}[{}]", list, std::ranges::count(std::span(all).first(piece), list, ListOf));
}

}  // namespace mechc::server
