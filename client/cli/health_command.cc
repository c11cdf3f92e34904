// The command `mechc health`.

#include <fmt/format.h>

#include "client/cli/commands.h"
#include "client/cli/connection.h"
#include "client/cli/json.h"
#include "client/common/failure.h"
#include "grpc/health/v1/health.grpc.pb.h"
#include "mechc/v1/geometry_service.grpc.pb.h"

namespace mechc::cli {

void RunHealth(const CommandLine& line) {
  namespace health = grpc::health::v1;
  health::HealthCheckRequest request;
  request.set_service(v1::GeometryService::service_full_name());
  const auto response = Connection(line).Call(&health::Health::Stub::Check, request);
  if (line.json) {
    PrintJson(response);
  } else {
    fmt::print("{}\n", health::HealthCheckResponse::ServingStatus_Name(response.status()));
  }
  if (response.status() != health::HealthCheckResponse::SERVING) {
    throw Failure(ExitCode::kFailed, line.endpoint + " is not serving");
  }
}

}  // namespace mechc::cli
