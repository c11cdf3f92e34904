#include "core/history/codec.h"

#include <sstream>

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

// The binding names every member, so one that is added to a type and not here fails to compile.
#define MECHC_WHOLE(Type, ...)                 \
  void serialize(auto& archive, Type& whole) { \
    auto& [__VA_ARGS__] = whole;               \
    archive(__VA_ARGS__);                      \
  }

namespace mechc {

MECHC_WHOLE(Point, x, y)
MECHC_WHOLE(Edge, from, to, centre, radius, sweep)

namespace part {

MECHC_WHOLE(Step, path, id, turn)
MECHC_WHOLE(Heading, axis, sign)
MECHC_WHOLE(Selector, rule, heading, point, terms)
MECHC_WHOLE(Pattern, step, of, count, pitch, is_circular, axis)
MECHC_WHOLE(Hole::Counterbore, diameter, depth)
MECHC_WHOLE(Hole::Countersink, diameter, angle)
MECHC_WHOLE(Hole, diameter, depth, face, at, axial_coordinate, counterbore, countersink, patterns)
MECHC_WHOLE(Blend, is_chamfer, size, edges)
MECHC_WHOLE(Shell, thickness, open_face)
MECHC_WHOLE(Repeat, patterns)
MECHC_WHOLE(Modifier, step, action)
MECHC_WHOLE(Cuboid, size, is_centred)
MECHC_WHOLE(Cylinder, radius, height, axis, is_centred)
MECHC_WHOLE(Sphere, radius)
MECHC_WHOLE(Extrude, sketch, distance, direction)
MECHC_WHOLE(Revolve, sketch, axis, angle)
MECHC_WHOLE(Loft, sketches, is_ruled)
MECHC_WHOLE(Feature, step, solid, position, operation, modifiers)

void serialize(auto& archive, Number& number) { archive(number.value); }
void serialize(auto& archive, Sketch& sketch) {
  archive(sketch.normal, sketch.offset, sketch.loops);
}
void serialize(auto& archive, Plan& plan) { archive(plan.sketches, plan.features, plan.modifiers); }

std::string Encode(const Plan& plan) {
  std::ostringstream bytes;
  cereal::BinaryOutputArchive{bytes}(plan);
  return std::move(bytes).str();
}

Plan Decode(const std::string& bytes) {
  std::istringstream stream(bytes);
  Plan plan;
  cereal::BinaryInputArchive{stream}(plan);
  return plan;
}

}  // namespace part
}  // namespace mechc
