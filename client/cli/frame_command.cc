// The command `mechc frame`.

#include "client/cli/commands.h"
#include "client/cli/connection.h"
#include "client/cli/deliver.h"
#include "client/cli/requests.h"
#include "mechc/v1/geometry_service.grpc.pb.h"
#include "proto/file_formats.h"

namespace mechc::cli {

void RunFrame(const CommandLine& line) {
  v1::StreamFrameRequest streamed;
  v1::BuildFrameRequest& request = *streamed.mutable_request();
  request = ReadFrameRequest(line);
  for (const std::string& path : line.outputs) request.add_formats(FormatOf(path));
  OutputFiles files(line.outputs, Subject::kFrame);

  const Connection connection(line, AnyFormatHas(request.formats(), FileFormat::kHoldsSolid));
  v1::BuildFrameResponse response;
  connection.Check(
      connection.TryStream(&v1::GeometryService::Stub::StreamFrame, streamed, response));
  if (!response.pieces().empty()) files.AddViews({"pieces"});
  Deliver(response, files, line, line.lists_all);
}

}  // namespace mechc::cli
