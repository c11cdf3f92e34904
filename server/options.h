// The server's settings, from its flags and its MECHC_* environment variables.
#pragma once

#include <chrono>
#include <string>
#include <variant>

#include "server/workers/cpu_limit.h"

namespace mechc::server {

using Seconds = std::chrono::duration<double>;

struct Options {
  std::string listen = "127.0.0.1:50051";
  std::string metrics_listen = "127.0.0.1:9464";  // kOff turns the metrics off.
  std::string health_listen{kOff};
  std::string tls_cert;  // If this is empty, the server speaks plain text.
  std::string tls_key;
  std::string tls_client_ca;  // If this is empty, clients need no certificate.
  int rpc_threads = CpuLimit();
  int job_threads = CpuLimit();
  int job_queue = 64;
  double job_timeout_s = 30;
  int workers = CpuLimit();
  int worker_queue = 64;
  std::string spare_lane = "on";
  int worker_memory_mib = 384;
  int worker_cache_percent = 25;
  int max_request_bytes = 4 << 20;
  int max_reply_bytes = 4 << 20;
  int max_stream_bytes = 0;  // Zero means a quarter of the buffer.
  int buffer_mib = 256;
  double stall_timeout_s = 60;
  double max_connection_age_s = 0;  // Zero means no limit.
  double drain_delay_s = 0;
  double grace_period_s = 20;
  std::string log_level = "info";

  bool HasSpareLane() const { return spare_lane != kOff; }
  int CacheMib() const { return worker_memory_mib * worker_cache_percent / 100; }

  static constexpr std::string_view kOff = "off";
};

// ParseOptions returns this after it has printed the help, the version or an error in the usage.
struct ExitCode {
  int value;
};

// Reads the flags. For each flag that is absent, it reads the MECHC_* variable.
std::variant<Options, ExitCode> ParseOptions(int argc, const char* const* argv);

}  // namespace mechc::server
