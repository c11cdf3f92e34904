// The syntax of a STEP file, ISO 10303-21. Each entity is appended to the text as it is added, so
// it can refer only to earlier ones. A number is written in the fewest digits that read back as
// the same double. The same calls always give the same bytes.
//
//   Exchange file("beam");
//   const Ref origin = file.Add("CARTESIAN_POINT", kNoText, std::array{0.0, 0.0, 2.5});
//   file.Add("VERTEX_POINT", kNoText, origin);
//   std::string text = std::move(file).Finish();
#pragma once

#include <charconv>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <ranges>
#include <string>
#include <string_view>
#include <tuple>

namespace mechc::step {

// A reference to an entity of the file. The first entity is number 1.
struct Ref {
  uint32_t number = 0;

  explicit operator bool() const { return number != 0; }
};

// A value that is written just as it is spelt here, such as ".MILLI.".
struct Token {
  std::string_view spelling;
};

inline constexpr Token kNoText{"''"};
inline constexpr Token kUnset{"$"};
inline constexpr Token kDerived{"*"};

// A string in UTF-8. It may hold anything, since it is escaped.
struct Text {
  std::string_view utf8;
};

// A type's name and its values: one part of a complex entity, or a typed value.
template <typename... Values>
struct Record {
  explicit Record(std::string_view name, const Values&... all) : type(name), values(all...) {}

  std::string_view type;
  std::tuple<const Values&...> values;
};

class Exchange {
 public:
  // Writes the header of an AP214 file of this name. Its time stamp is fixed.
  explicit Exchange(std::string_view name);

  // Spares the text from being moved as it grows by this many bytes.
  void Reserve(size_t bytes) { text_.reserve(used_ + bytes); }

  // A value is a Ref, a Token, a Text, a Record, a bool, an int, a double, or a range of values.
  // Throws std::domain_error for a double that is not finite.
  Ref Add(std::string_view type, const auto&... values) {
    StartEntity();
    PutRecord(type, values...);
    return EndEntity();
  }

  // Adds an entity of several types. The records must be in alphabetical order.
  Ref AddComplex(const auto&... records) {
    StartEntity();
    Append("(");
    (Put(records), ...);
    Append(")");
    return EndEntity();
  }

  // Adds the first entities of another file, under new numbers, and returns the last of them.
  Ref AddRenumbered(std::string_view entities);

  std::string Finish() &&;

 private:
  static constexpr size_t kLongestNumber = 32;
  // Some readers have a limit on the length of a line, so a long list is broken.
  static constexpr size_t kItemsOnLine = 10;

  // Returns where the next byte goes, with room for this many.
  char* Room(size_t bytes) {
    if (used_ + bytes > text_.size()) Grow(bytes);
    return text_.data() + used_;
  }

  [[gnu::noinline]] void Grow(size_t bytes);

  // Inlined, the copy of a literal is a few moves.
  [[gnu::always_inline]] void Append(std::string_view piece) {
    std::memcpy(Room(piece.size()), piece.data(), piece.size());
    used_ += piece.size();
  }

  void AppendInteger(int64_t value) {
    char* start = Room(kLongestNumber);
    used_ += std::to_chars(start, start + kLongestNumber, value).ptr - start;
  }

  void StartEntity() {
    Put(Ref{++count_});
    Append("=");
  }

  Ref EndEntity() {
    Append(";\n");
    return {count_};
  }

  void Put(Ref ref);
  void Put(Text text);
  void Put(double value);
  void Put(int value) { AppendInteger(value); }
  void Put(Token token) { Append(token.spelling); }
  void Put(std::same_as<bool> auto value) { Append(value ? ".T." : ".F."); }

  template <typename... Values>
  void Put(const Record<Values...>& record) {
    std::apply([&](const auto&... values) { PutRecord(record.type, values...); }, record.values);
  }

  void Put(const std::ranges::range auto& list) {
    Append("(");
    for (size_t count = 0; const auto& item : list) {
      if (count > 0) Append(",");
      if (++count % kItemsOnLine == 0) Append("\n");
      Put(item);
    }
    Append(")");
  }

  void PutRecord(std::string_view type, const auto&... values) {
    Append(type);
    Append("(");
    ((Put(values), Append(",")), ...);
    if (sizeof...(values) > 0) --used_;  // The bracket takes the place of the last comma.
    Append(")");
  }

  std::string text_;  // Only the first `used_` bytes are written yet.
  size_t used_ = 0;
  uint32_t count_ = 0;
};

}  // namespace mechc::step
