// The last step of `section`, `member`, `part` and `frame`: saving the files and printing the
// result.
#pragma once

#include <algorithm>
#include <type_traits>

#include <fmt/format.h>

#include "client/cli/command_line.h"
#include "client/cli/json.h"
#include "client/cli/output_files.h"
#include "client/cli/report_tables.h"

namespace mechc::cli {

// Writes the files that were asked for, and prints the rest of the response. `asked` is what its
// tables repeat of the request.
template <typename Response>
void Deliver(Response& response, OutputFiles& files, const CommandLine& line,
             const auto&... asked) {
  const std::vector<Output> outputs = files.Write(*response.mutable_files());
  if (line.json) {
    for (const Output& output : outputs) output.file->clear_data();
    return PrintJson(response);
  }
  PrintTables(response, asked...);
  if constexpr (std::is_same_v<Response, v1::BuildPartResponse>) {
    if (line.lists_faces && response.has_report()) PrintIds(response.report());
  }
  if (!response.files().empty()) fmt::print("\n");
  for (const auto& [path, file] : outputs) {
    fmt::print("Wrote {} ({} bytes)\n", path, file->data().size());
  }
  for (const v1::File& file : response.files()) {
    const bool is_saved = std::ranges::count(outputs, &file, &Output::file) > 0;
    if (!is_saved && UsesTypedPath(file)) fmt::print("Not saved: add -o {}\n", file.name());
  }
  if constexpr (requires { response.warnings(); }) {
    std::fflush(stdout);
    for (const v1::Warning& warning : response.warnings())
      fmt::print(stderr, "Warning: {}\n", warning.message());
  }
}

}  // namespace mechc::cli
