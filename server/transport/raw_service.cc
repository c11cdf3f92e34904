#include "server/transport/raw_service.h"

#include <fmt/format.h>

namespace mechc::server {

RawService::RawService(const std::string& full_name)
    : descriptor_(
          *google::protobuf::DescriptorPool::generated_pool()->FindServiceByName(full_name)) {
  using grpc::internal::RpcServiceMethod;
  for (int i = 0; i < descriptor_.method_count(); ++i) {
    paths_.push_back(fmt::format("/{}/{}", full_name, descriptor_.method(i)->name()));
    AddMethod(
        new RpcServiceMethod(paths_.back().c_str(), RpcServiceMethod::BIDI_STREAMING, nullptr));
    MarkMethodRaw(i);
  }
}

}  // namespace mechc::server
