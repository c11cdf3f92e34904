// Writes protobuf's binary form, so that equal values always give equal bytes.
//
// A `Wire` writes fields directly. For a section that is several times quicker than filling in a
// message, whose maps must be hashed, freed and sorted. Fields that are written in the order of
// their numbers give the bytes that protobuf would.
#pragma once

#include <bit>
#include <span>
#include <string>
#include <string_view>

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/message.h>

#include "core/section/specification.h"

namespace mechc::server {

// gRPC's own serializer writes a map's entries in an order that changes from call to call. The
// size of `bytes` must come from the message's last ByteSizeLong.
void EncodeWithSortedMaps(const google::protobuf::Message& message, std::span<char> bytes);

class Wire {
 public:
  // These leave out a default value, as a field that is not optional or repeated does.
  void Double(int field, double value) {
    if (std::bit_cast<uint64_t>(value) != 0) OptionalDouble(field, value);
  }
  void Int(int field, int value);
  void String(int field, std::string_view text) {
    if (!text.empty()) RepeatedString(field, text);
  }

  void OptionalDouble(int field, double value) {
    Tag(field, kFixed64);
    Fixed(value);
  }
  void RepeatedString(int field, std::string_view text);
  // Writes a map<string, double>. It sorts the entries.
  void Map(int field, std::span<NamedValue> entries);

  // Writes one double for each of the items, of which there must be at least one.
  void Packed(int field, const auto& items, const auto& value_of) {
    Tag(field, kDelimited);
    Varint(items.size() * sizeof(double));
    for (const auto& item : items) Fixed(value_of(item));
  }

  // `write_fields` writes the fields of the inner message to this wire.
  void Message(int field, const auto& write_fields) {
    Tag(field, kDelimited);
    Room(kUsualLengthBytes);
    const size_t start = size_ += kUsualLengthBytes;
    write_fields();
    PutLengthBefore(start);
  }

  void AllFieldsOf(const google::protobuf::Message& message);

  size_t size() const { return size_; }
  std::string Take() &&;

 private:
  enum Type { kVarint = 0, kFixed64 = 1, kDelimited = 2 };
  using Coded = google::protobuf::io::CodedOutputStream;
  static constexpr size_t kMostVarintBytes = 10;
  static constexpr size_t kUsualLengthBytes = 2;

  // Returns the end of what has been written, with space for this many more bytes.
  uint8_t* Room(size_t bytes) {
    if (size_ + bytes > buffer_.size()) Grow(bytes);
    return reinterpret_cast<uint8_t*>(buffer_.data()) + size_;
  }
  void Grow(size_t bytes);
  [[gnu::always_inline]] void Varint(uint64_t value) {
    uint8_t* end = Room(kMostVarintBytes);
    size_ += Coded::WriteVarint64ToArray(value, end) - end;
  }
  [[gnu::always_inline]] void Tag(int field, Type type) { Varint(field << 3 | type); }
  void Fixed(double value) {
    Coded::WriteLittleEndian64ToArray(std::bit_cast<uint64_t>(value), Room(sizeof value));
    size_ += sizeof value;
  }
  void PutLengthBefore(size_t start);

  std::string buffer_;
  size_t size_ = 0;
};

}  // namespace mechc::server
