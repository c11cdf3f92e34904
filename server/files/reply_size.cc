#include "server/files/reply_size.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <google/protobuf/io/coded_stream.h>

namespace mechc::server {
namespace {

// A message adds three things to the reply that holds it: a tag of one byte, its length and itself.
size_t BytesInReply(const Rpc::Message& message) {
  const size_t length = message.ByteSizeLong();
  return 1 + google::protobuf::io::CodedOutputStream::VarintSize64(length) + length;
}

struct FormatSize {
  size_t of_data = 0;
  size_t in_reply = 0;
};

std::map<v1::Format, FormatSize> SizesOf(const Files& files) {
  std::map<v1::Format, FormatSize> sizes;
  for (const v1::File& file : files) {
    sizes[file.format()].of_data += file.data().size();
    sizes[file.format()].in_reply += BytesInReply(file);
  }
  return sizes;
}

}  // namespace

void RequireFilesToFit(const Rpc::Message& reply, const Files& files, int view_count, size_t limit,
                       const std::function<Files()>& write_3mf) {
  const size_t bytes = reply.ByteSizeLong();
  if (bytes <= limit) return;

  const std::map<v1::Format, FormatSize> sizes =
      SizesOf(Files(files.begin(), files.end() - view_count));
  size_t without_files = bytes;
  for (const auto& [format, size] : sizes) without_files -= size.in_reply;
  std::vector<std::string> size_notes;
  std::vector<std::string> fit_alone;
  for (const auto& [format, size] : sizes) {
    size_notes.push_back(fmt::format("{} takes {}", v1::Format_Name(format), size.of_data));
    if (without_files + size.in_reply <= limit) fit_alone.push_back(v1::Format_Name(format));
  }

  std::vector<std::string> remedies;
  if (sizes.contains(v1::FORMAT_STL) && !sizes.contains(v1::FORMAT_3MF) && without_files < limit) {
    const size_t as_3mf = SizesOf(write_3mf()).at(v1::FORMAT_3MF).in_reply;
    if (bytes - sizes.at(v1::FORMAT_STL).in_reply + as_3mf <= limit) {
      remedies.emplace_back("ask for FORMAT_3MF in place of FORMAT_STL, which would fit");
    } else if (without_files + as_3mf <= limit) {
      fit_alone.push_back(v1::Format_Name(v1::FORMAT_3MF));
    }
  }
  if (!fit_alone.empty()) {
    remedies.push_back(
        fmt::format("ask for fewer formats ({} would fit alone)", fmt::join(fit_alone, " or ")));
  }
  if (view_count > 0) {
    const FormatSize views =
        SizesOf(Files(files.end() - view_count, files.end())).at(v1::FORMAT_PNG);
    size_notes.push_back(fmt::format("views take {}", views.of_data));
    if (bytes - views.in_reply <= limit) remedies.emplace_back("ask for fewer views");
  }
  throw ReplyTooLarge(bytes, std::move(remedies), std::move(size_notes));
}

}  // namespace mechc::server
