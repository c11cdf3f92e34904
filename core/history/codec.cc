#include "core/history/codec.h"

#include <cstdlib>
#include <sstream>

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

namespace {

struct AnyMember {
  template <typename Type>
  operator Type&() const {
    std::abort();  // This is never called, since MemberCount only asks whether a call compiles.
  }
};

// A plain struct has as many members as the longest list that can initialise it.
template <typename Struct, typename... Members>
constexpr size_t MemberCount() {
  if constexpr (requires { Struct{Members()..., AnyMember()}; }) {
    return MemberCount<Struct, Members..., AnyMember>();
  } else {
    return sizeof...(Members);
  }
}

template <typename Type>
concept PlainStruct = std::is_aggregate_v<Type> && !std::ranges::range<Type>;

}  // namespace

namespace cereal {

void serialize(auto& archive, mechc::part::Number& number) { archive(number.value); }

void serialize(auto& archive, mechc::Violation& fault) {
  archive(fault.scope, fault.parameter, fault.reason, fault.message, fault.value, fault.limit,
          fault.allowed);
}

#define MECHC_IF_COUNT_IS(count, ...)             \
  if constexpr (MemberCount<Struct>() == count) { \
    auto& [__VA_ARGS__] = whole;                  \
    archive(__VA_ARGS__);                         \
  }

// Every other struct is written member by member, so a new operation needs no code here.
template <PlainStruct Struct>
void serialize([[maybe_unused]] auto& archive, [[maybe_unused]] Struct& whole) {
  static_assert(MemberCount<Struct>() <= 12 &&
                (MemberCount<Struct>() > 0 || std::is_empty_v<Struct>));
  MECHC_IF_COUNT_IS(1, a)
  MECHC_IF_COUNT_IS(2, a, b)
  MECHC_IF_COUNT_IS(3, a, b, c)
  MECHC_IF_COUNT_IS(4, a, b, c, d)
  MECHC_IF_COUNT_IS(5, a, b, c, d, e)
  MECHC_IF_COUNT_IS(6, a, b, c, d, e, f)
  MECHC_IF_COUNT_IS(7, a, b, c, d, e, f, g)
  MECHC_IF_COUNT_IS(8, a, b, c, d, e, f, g, h)
  MECHC_IF_COUNT_IS(9, a, b, c, d, e, f, g, h, i)
  MECHC_IF_COUNT_IS(10, a, b, c, d, e, f, g, h, i, j)
  MECHC_IF_COUNT_IS(11, a, b, c, d, e, f, g, h, i, j, k)
  MECHC_IF_COUNT_IS(12, a, b, c, d, e, f, g, h, i, j, k, l)
}

}  // namespace cereal

namespace mechc::part {
namespace {

std::string ToBytes(const auto& value) {
  std::ostringstream bytes;
  cereal::BinaryOutputArchive{bytes}(value);
  return std::move(bytes).str();
}

template <typename Value>
Value FromBytes(const std::string& bytes) {
  std::istringstream stream(bytes);
  Value value{};
  cereal::BinaryInputArchive{stream}(value);
  return value;
}

}  // namespace

std::string Encode(const History& history) { return ToBytes(history); }
std::string Encode(const Step& step) { return ToBytes(step); }
std::string Encode(const Sketch& sketch) { return ToBytes(sketch); }
History DecodeHistory(const std::string& bytes) { return FromBytes<History>(bytes); }

std::string Encode(const Violation& violation) { return ToBytes(violation); }

Violation DecodeViolation(const std::string& bytes) {
  auto violation = FromBytes<Violation>(bytes);
  if (violation.value) violation.unit = violation.parameter.ends_with("_deg") ? "deg" : "mm";
  return violation;
}

}  // namespace mechc::part
