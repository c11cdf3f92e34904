#include "server/convert/encoding.h"

#include <algorithm>
#include <cstring>

#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

namespace mechc::server {

void EncodeWithSortedMaps(const google::protobuf::Message& message, std::span<char> bytes) {
  if (bytes.empty()) return;
  google::protobuf::io::ArrayOutputStream array(bytes.data(), static_cast<int>(bytes.size()));
  google::protobuf::io::CodedOutputStream stream(&array);
  stream.SetSerializationDeterministic(true);
  message.SerializeWithCachedSizes(&stream);
}

void Wire::Int(int field, int value) {
  if (value == 0) return;
  Tag(field, kVarint);
  Varint(value);
}

void Wire::RepeatedString(int field, std::string_view text) {
  Tag(field, kDelimited);
  Varint(text.size());
  std::ranges::copy(text, reinterpret_cast<char*>(Room(text.size())));
  size_ += text.size();
}

void Wire::Map(int field, std::span<NamedValue> entries) {
  constexpr int kKey = 1;
  constexpr int kValue = 2;
  std::ranges::sort(entries, {}, &NamedValue::name);
  for (const NamedValue& entry : entries) {
    Message(field, [&] {
      RepeatedString(kKey, entry.name);
      OptionalDouble(kValue, entry.value);
    });
  }
}

void Wire::AllFieldsOf(const google::protobuf::Message& message) {
  const size_t bytes = message.ByteSizeLong();
  EncodeWithSortedMaps(message, {reinterpret_cast<char*>(Room(bytes)), bytes});
  size_ += bytes;
}

std::string Wire::Take() && {
  buffer_.resize(size_);
  return std::move(buffer_);
}

void Wire::Grow(size_t bytes) {
  constexpr size_t kRoomForOneReport = 512;
  buffer_.resize(std::max({kRoomForOneReport, 2 * buffer_.size(), size_ + bytes}));
}

// Moves the inner message, if its length does not take the usual number of bytes.
void Wire::PutLengthBefore(size_t start) {
  const size_t length = size_ - start;
  const size_t length_bytes = Coded::VarintSize64(length);
  uint8_t* const inner = Room(kMostVarintBytes) - length;
  uint8_t* const head = inner - kUsualLengthBytes;
  if (length_bytes != kUsualLengthBytes) std::memmove(head + length_bytes, inner, length);
  Coded::WriteVarint64ToArray(length, head);
  size_ = size_ - kUsualLengthBytes + length_bytes;
}

}  // namespace mechc::server
