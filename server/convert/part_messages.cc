#include "server/convert/part_messages.h"

#include <algorithm>

namespace mechc::server {
namespace {

using Json = google::protobuf::Value;

part::Value FromJson(const Json& json);

part::Object FromJson(const google::protobuf::Struct& json) {
  part::Object object;
  object.reserve(json.fields_size());
  for (const auto& [name, value] : json.fields()) object.emplace_back(name, FromJson(value));
  std::ranges::sort(object, {}, &part::Object::value_type::first);
  return object;
}

// Protobuf has bounded the depth.
part::Value FromJson(const Json& json) {
  if (json.has_bool_value()) return json.bool_value();
  if (json.has_number_value()) return json.number_value();
  if (json.has_string_value()) return json.string_value();
  if (json.has_struct_value()) return FromJson(json.struct_value());
  if (!json.has_list_value()) return {};
  return Mapped(json.list_value().values(), [](const Json& item) { return FromJson(item); });
}

template <typename Message>
std::vector<part::Entry> Entries(const google::protobuf::RepeatedPtrField<Message>& messages) {
  std::vector<part::Entry> entries;
  entries.reserve(messages.size());
  for (const Message& message : messages) {
    entries.push_back({message.id(), message.kind(), FromJson(message.params())});
    if constexpr (std::is_same_v<Message, v1::Modifier>) entries.back().target = message.target();
    if constexpr (std::is_same_v<Message, v1::Step>) entries.back().body = message.body();
  }
  return entries;
}

}  // namespace

part::Intent FromProto(const v1::Intent& message) {
  part::Intent intent{.name = message.name(),
                      .description = message.description(),
                      .sketches = Entries(message.sketches()),
                      .features = Entries(message.features()),
                      .modifiers = Entries(message.modifiers()),
                      .steps = Entries(message.steps()),
                      .extras = message.extras(),
                      .expect = FromJson(message.expect()),
                      .material = message.material()};
  if (message.has_density_g_cm3()) intent.density_g_cm3 = message.density_g_cm3();
  if (message.has_schema_version()) intent.schema_version = message.schema_version();
  for (const v1::IntentParameter& parameter : message.parameters()) {
    intent.parameters.push_back(
        {parameter.name(), FromJson(parameter.value()), parameter.unit(), parameter.description()});
  }
  return intent;
}

part::Value FromProto(const Json& json) { return FromJson(json); }

Mesh MeshIn(const cad::v1::Answer& answer) {
  const auto triples = [](const auto& numbers, auto& into) {
    into.reserve(numbers.size() / 3);
    for (int i = 0; i < numbers.size(); i += 3)
      into.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
  };
  Mesh mesh;
  triples(answer.coordinates(), mesh.vertices);
  triples(answer.corners(), mesh.triangles);
  return mesh;
}

part::Measured MeasuresIn(const v1::PartReport& report) {
  const v1::Vector& min = report.min_mm();
  const v1::Vector& max = report.max_mm();
  return {report.volume_mm3(),
          report.mass_g(),
          {max.x() - min.x(), max.y() - min.y(), max.z() - min.z()},
          report.solid_count(),
          report.holes_size()};
}

void ToProto(const Violation& warning, v1::Warning& message) {
  message.set_reason(std::string(Code(warning.reason)));
  message.set_parameter(warning.parameter);
  message.set_message(warning.message);
}

}  // namespace mechc::server
