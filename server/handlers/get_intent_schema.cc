#include "core/intent/schema.h"
#include "server/handlers/handlers.h"

namespace mechc::server {

grpc::Status HandleGetIntentSchema(const v1::GetIntentSchemaRequest& /*request*/,
                                   v1::GetIntentSchemaResponse& response,
                                   const CallContext& /*call*/) {
  static const std::string schema = part::IntentSchema();
  response.set_json_schema(schema);
  return grpc::Status::OK;
}

}  // namespace mechc::server
