// Runs a mechc-server for this program alone, so that `mechc` works with no server set up.
#pragma once

#include <cstdio>
#include <string>

#include <sys/types.h>

namespace mechc::cli {

// The server must be in the same folder as this program. It uses no port and no file, and it does
// not outlive this process.
class PrivateServer {
 public:
  // Returns once the server is serving. Throws Failure.
  explicit PrivateServer(bool has_worker);
  PrivateServer(const PrivateServer&) = delete;
  PrivateServer& operator=(const PrivateServer&) = delete;
  ~PrivateServer();

  const std::string& endpoint() const { return endpoint_; }

 private:
  void Stop() const;

  std::string endpoint_;
  bool has_worker_;
  pid_t pid_ = -1;
  std::FILE* log_ = nullptr;
};

}  // namespace mechc::cli
