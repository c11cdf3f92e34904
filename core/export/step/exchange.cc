#include "core/export/step/exchange.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include <fmt/format.h>
#include <utf8proc.h>

namespace mechc::step {
namespace {

// Removes the first character from the text and returns it. A broken byte gives U+FFFD.
uint32_t TakeCharacter(std::string_view& utf8) {
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t length =
      utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(utf8.data()),
                       static_cast<utf8proc_ssize_t>(utf8.size()), &code);
  utf8.remove_prefix(std::max<utf8proc_ssize_t>(length, 1));
  return length > 0 ? code : 0xfffd;
}

}  // namespace

Exchange::Exchange(std::string_view name) {
  const Text us{"mechc"};
  Append("ISO-10303-21;\nHEADER;\n");
  PutRecord("FILE_DESCRIPTION", std::array{Text{name}}, Text{"2;1"});
  Append(";\n");
  PutRecord("FILE_NAME", Text{name}, Text{"2000-01-01T00:00:00"}, std::array{kNoText},
            std::array{kNoText}, us, us, kNoText);
  Append(";\nFILE_SCHEMA(('AUTOMOTIVE_DESIGN { 1 0 10303 214 1 1 1 1 }'));\nENDSEC;\nDATA;\n");
}

Ref Exchange::AddRenumbered(std::string_view entities) {
  Reserve(2 * entities.size());
  const uint32_t offset = count_;
  for (size_t mark = entities.find('#'); mark != std::string_view::npos;
       mark = entities.find('#')) {
    Append(entities.substr(0, mark));
    uint32_t number = 0;
    const char* rest = std::from_chars(&entities[mark + 1], entities.end(), number).ptr;
    Put(Ref{offset + number});
    count_ = std::max(count_, offset + number);
    entities = {rest, entities.end()};
  }
  Append(entities);
  return {count_};
}

std::string Exchange::Finish() && {
  Append("ENDSEC;\nEND-ISO-10303-21;\n");
  text_.resize(used_);
  return std::move(text_);
}

void Exchange::Grow(size_t bytes) {
  constexpr size_t kSpareBytes = 8192;
  text_.resize(used_ + bytes + kSpareBytes);
}

void Exchange::Put(Ref ref) {
  char* start = Room(kLongestNumber);
  *start = '#';
  used_ += std::to_chars(start + 1, start + kLongestNumber, ref.number).ptr - start;
}

void Exchange::Put(Text text) {
  Append("'");
  while (!text.utf8.empty()) {
    const uint32_t code = TakeCharacter(text.utf8);
    if (code > 0xffff) {
      Append(fmt::format(R"(\X4\{:08X}\X0\)", code));
    } else if (code < ' ' || code > '~' || code == '\'' || code == '\\') {
      Append(fmt::format(R"(\X2\{:04X}\X0\)", code));
    } else {
      const auto letter = static_cast<char>(code);
      Append({&letter, 1});
    }
  }
  Append("'");
}

// A real must have a point, and its exponent a capital, as in "2." and "1.E-07".
void Exchange::Put(double value) {
  constexpr double kLargestWhole = 1e15;
  if (!std::isfinite(value)) throw std::domain_error("STEP has no way to write this number");
  if (std::abs(value) < kLargestWhole && value == std::trunc(value)) {
    AppendInteger(static_cast<int64_t>(value));
    return Append(".");
  }
  std::array<char, kLongestNumber> buffer;
  const std::string_view digits(buffer.data(),
                                std::to_chars(buffer.begin(), buffer.end(), value).ptr);
  const std::string_view mantissa = digits.substr(0, digits.find('e'));
  Append(mantissa);
  if (mantissa.find('.') == std::string_view::npos) Append(".");
  if (mantissa.size() == digits.size()) return;
  Append("E");
  Append(digits.substr(mantissa.size() + 1));
}

}  // namespace mechc::step
