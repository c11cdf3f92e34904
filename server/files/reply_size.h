// Works out what to tell a caller whose reply is too large. A remedy is offered only if the reply
// has been measured to fit with it.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "mechc/v1/geometry_service.pb.h"
#include "server/files/files.h"

namespace mechc::server {

// Throws ReplyTooLarge if the reply, which holds these files, is past the limit. The last
// `view_count` files are those of `views`. `write_3mf` gives the file that FORMAT_3MF would be, and
// is called only if the reply is too large and has an STL.
void RequireFilesToFit(const Rpc::Message& reply, const Files& files, int view_count, size_t limit,
                       const std::function<Files()>& write_3mf);

}  // namespace mechc::server
