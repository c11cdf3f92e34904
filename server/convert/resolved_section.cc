#include "server/convert/resolved_section.h"

#include <bit>

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

namespace mechc::server {
namespace {

using google::protobuf::io::CodedOutputStream;

enum WireType { kFixed64 = 1, kDelimited = 2 };
enum MapEntryField { kKey = 1, kValue = 2 };

void WriteTag(int field, WireType type, CodedOutputStream& out) { out.WriteTag(field << 3 | type); }

void WriteText(int field, std::string_view text, CodedOutputStream& out) {
  WriteTag(field, kDelimited, out);
  out.WriteVarint64(text.size());
  out.WriteRaw(text.data(), static_cast<int>(text.size()));
}

void WriteParam(std::string_view name, double value, CodedOutputStream& out) {
  constexpr size_t kTagBytes = 1;
  WriteTag(v1::Section::kParamsFieldNumber, kDelimited, out);
  out.WriteVarint64(kTagBytes + CodedOutputStream::VarintSize64(name.size()) + name.size() +
                    kTagBytes + sizeof value);
  WriteText(kKey, name, out);
  WriteTag(kValue, kFixed64, out);
  out.WriteLittleEndian64(std::bit_cast<uint64_t>(value));
}

void WriteSection(const Specification& resolved, const v1::Section& asked, std::string& bytes) {
  google::protobuf::io::StringOutputStream sink(&bytes);
  CodedOutputStream out(&sink);
  const Profile& profile = *resolved.profile;
  WriteText(v1::Section::kFamilyFieldNumber, profile.family, out);
  WriteText(v1::Section::kProfileFieldNumber, profile.name, out);
  WriteText(v1::Section::kStrapFieldNumber, resolved.values.strap->name, out);
  for (size_t i = 0; i < profile.parameters.size(); ++i) {
    if (resolved.HasValue(i)) WriteParam(profile.parameters[i].name, resolved.values[i], out);
  }
  if (asked.has_custom()) {
    WriteText(v1::Section::kCustomFieldNumber, asked.custom().SerializeAsString(), out);
  }
}

}  // namespace

std::string SerializeResolved(const Specification& resolved, const v1::Section& asked) {
  constexpr size_t kUsualBytes = 512;
  std::string bytes;
  bytes.reserve(kUsualBytes);
  WriteSection(resolved, asked, bytes);
  return bytes;
}

}  // namespace mechc::server
