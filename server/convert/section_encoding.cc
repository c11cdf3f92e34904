#include "server/convert/section_encoding.h"

#include <absl/container/inlined_vector.h>

#include "mechc/v1/outline.pb.h"
#include "mechc/v1/section.pb.h"

namespace mechc::server {
namespace {

using MapEntries = absl::InlinedVector<NamedValue, kMostParameters>;

void EncodeLoop(const Loop& loop, v1::LoopRole role, Wire& wire) {
  wire.Message(v1::Outline::kLoopsFieldNumber, [&] {
    wire.Int(v1::Loop::kRoleFieldNumber, role);
    wire.Packed(v1::Loop::kXMmFieldNumber, loop, [](const Edge& edge) { return edge.from.x; });
    wire.Packed(v1::Loop::kYMmFieldNumber, loop, [](const Edge& edge) { return edge.from.y; });
    wire.Packed(v1::Loop::kBulgeFieldNumber, loop,
                [](const Edge& edge) { return edge.IsArc() ? edge.Bulge() : edge.sweep; });
  });
}

void EncodeReportFields(const Report& report, Wire& wire) {
  using Fields = v1::SectionReport;
  wire.Double(Fields::kSectionAreaMm2FieldNumber, report.shell.area);
  wire.Double(Fields::kPerimeterMmFieldNumber, report.perimeter);
  wire.Double(Fields::kEnvelopeXMmFieldNumber, report.envelope.x);
  wire.Double(Fields::kEnvelopeYMmFieldNumber, report.envelope.y);
  if (report.min_wall) wire.OptionalDouble(Fields::kMinWallActualMmFieldNumber, *report.min_wall);
  wire.Int(Fields::kSectionPartsFieldNumber, report.parts);
  wire.Int(Fields::kStrapChannelsFieldNumber, report.channels);
  wire.Int(Fields::kBundleCountFieldNumber, report.bundle_count);
  wire.Double(Fields::kCentroidXMmFieldNumber, report.shell.centroid.x);
  wire.Double(Fields::kCentroidYMmFieldNumber, report.shell.centroid.y);
  wire.Double(Fields::kIxxMm4FieldNumber, report.shell.ixx);
  wire.Double(Fields::kIyyMm4FieldNumber, report.shell.iyy);
  wire.Double(Fields::kIxyMm4FieldNumber, report.shell.ixy);
  MapEntries extras(report.extras.begin(), report.extras.end());
  wire.Map(Fields::kExtrasFieldNumber, extras);

  wire.Double(Fields::kIMajorMm4FieldNumber, report.principal.major);
  wire.Double(Fields::kIMinorMm4FieldNumber, report.principal.minor);
  wire.Double(Fields::kPrincipalAngleDegFieldNumber, report.principal.angle_deg);
  wire.Double(Fields::kSectionModulusXMm3FieldNumber, report.section_modulus.x);
  wire.Double(Fields::kSectionModulusYMm3FieldNumber, report.section_modulus.y);
  wire.Double(Fields::kGyrationRadiusXMmFieldNumber, report.gyration_radius.x);
  wire.Double(Fields::kGyrationRadiusYMmFieldNumber, report.gyration_radius.y);
  wire.Double(Fields::kGyrationRadiusMinorMmFieldNumber, report.least_gyration_radius);

  wire.Double(Fields::kStrapAreaMm2FieldNumber, report.straps.area);
  wire.Double(Fields::kStrapCentroidXMmFieldNumber, report.straps.centroid.x);
  wire.Double(Fields::kStrapCentroidYMmFieldNumber, report.straps.centroid.y);
  wire.Double(Fields::kStrapIxxMm4FieldNumber, report.straps.ixx);
  wire.Double(Fields::kStrapIyyMm4FieldNumber, report.straps.iyy);
  wire.Double(Fields::kStrapIxyMm4FieldNumber, report.straps.ixy);
}

}  // namespace

void EncodeResolved(int field, const Specification& resolved, Wire& wire) {
  const Profile& profile = *resolved.profile;
  MapEntries params;
  for (size_t i = 0; i < profile.parameters.size(); ++i) {
    if (resolved.HasValue(i)) params.push_back({profile.parameters[i].name, resolved.values[i]});
  }
  wire.Message(field, [&] {
    wire.String(v1::Section::kFamilyFieldNumber, profile.family);
    wire.String(v1::Section::kProfileFieldNumber, resolved.Name());
    if (!profile.is_plain) wire.String(v1::Section::kStrapFieldNumber, resolved.values.strap->name);
    wire.Map(v1::Section::kParamsFieldNumber, params);
  });
}

void EncodeDefaulted(int field, const Specification& resolved, Wire& wire) {
  for (size_t i = 0; i < resolved.profile->parameters.size(); ++i) {
    if (resolved.is_given[i] || !resolved.HasValue(i)) continue;
    wire.RepeatedString(field, resolved.profile->parameters[i].name);
  }
}

void EncodeReport(int field, const Report& report, Wire& wire) {
  wire.Message(field, [&] { EncodeReportFields(report, wire); });
}

void EncodeOutline(int field, const Shape& shape, Wire& wire) {
  wire.Message(field, [&] {
    EncodeLoop(shape.outline, v1::LOOP_ROLE_OUTER, wire);
    for (const Loop& bore : shape.bores) EncodeLoop(bore, v1::LOOP_ROLE_BORE, wire);
    for (const Loop& channel : shape.channels) EncodeLoop(channel, v1::LOOP_ROLE_CHANNEL, wire);
    for (const Loop& other : shape.other_outlines) EncodeLoop(other, v1::LOOP_ROLE_OUTER, wire);
  });
}

}  // namespace mechc::server
