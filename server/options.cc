#include "server/options.h"

#include <cstdlib>

#include <CLI/CLI.hpp>
#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "core/rejection/number_mistakes.h"
#include "server/telemetry/log.h"

namespace mechc::server {
namespace {

constexpr int kWrongUsage = 2;

// gRPC would read a bare host as port 443, and wrap a port past 65535 around.
bool IsHostAndPort(const std::string& address) {
  const size_t colon = address.rfind(':');
  uint32_t port = 0;
  return colon != std::string::npos && colon > 0 &&
         absl::SimpleAtoi(address.substr(colon + 1), &port) && port <= UINT16_MAX;
}

std::string CheckListen(const std::string& address) {
  if (IsHostAndPort(address) || absl::StartsWith(address, "unix:") ||
      absl::StartsWith(address, "unix-abstract:")) {
    return "";
  }
  return fmt::format("{:?} is not HOST:PORT or unix:PATH", address);
}

std::string CheckSideListen(const std::string& address) {
  if (IsHostAndPort(address) || address == Options::kOff) return "";
  return fmt::format("{:?} is not IP:PORT or {}", address, Options::kOff);
}

// An empty path is refused, so that an unset variable in a script cannot turn TLS off unnoticed.
std::string CheckNotEmpty(const std::string& path) {
  return path.empty() ? "the path is empty" : "";
}

// CLI11 treats an empty environment variable as unset, which would turn TLS off unnoticed.
void RefuseEmptyTlsVariables() {
  for (const char* name : {"MECHC_TLS_CERT", "MECHC_TLS_KEY", "MECHC_TLS_CLIENT_CA"}) {
    const char* path = std::getenv(name);
    if (path != nullptr && *path == '\0') throw CLI::ValidationError(name, CheckNotEmpty(path));
  }
}

// CLI::Range is not used for seconds, because it accepts NaN.
CLI::Validator SecondsWithin(double least, double most) {
  const auto check = [least, most](const std::string& text) {
    double seconds = 0;
    const bool is_valid = absl::SimpleAtod(text, &seconds) && seconds >= least && seconds <= most;
    return is_valid ? ""
                    : fmt::format("{:?} is not a number of seconds from {} to {}{}", text, least,
                                  most, MistakeInNumber(text));
  };
  return {check, ""};
}

void Describe(CLI::App& app, Options& options) {
  const auto flag = [&app](const std::string& name, auto& value, const std::string& type,
                           const std::string& description) {
    const std::string variable = absl::StrReplaceAll(absl::AsciiStrToUpper(name), {{"-", "_"}});
    return app.add_option("--" + name, value, description)
        ->envname("MECHC_" + variable)
        ->type_name(type)
        ->capture_default_str();
  };
  const auto range = [](int least, int most) {
    const auto check = [within = CLI::Range(least, most)](const std::string& text) {
      const std::string misspelling = CheckNumberSpelling(text);
      return misspelling.empty() ? within(text) : misspelling;
    };
    return CLI::Validator(check, "");
  };
  constexpr int kGibibyte = 1 << 30;

  app.set_version_flag("--version", MECHC_RELEASE);
  flag("listen", options.listen, "HOST:PORT", "Where to serve gRPC; port 0 takes a free one")
      ->check(CheckListen);
  flag("metrics-listen", options.metrics_listen, "IP:PORT", "Where to serve /metrics, or 'off'")
      ->check(CheckSideListen);
  flag("health-listen", options.health_listen, "IP:PORT",
       "Where to serve health alone and without TLS, for probes, or 'off'")
      ->check(CheckSideListen);
  auto* certificate = flag("tls-cert", options.tls_cert, "PEM",
                           "Serve TLS with this certificate and any intermediates after it")
                          ->check(CheckNotEmpty);
  auto* key = flag("tls-key", options.tls_key, "PEM", "That certificate's private key");
  certificate->needs(key);
  key->needs(certificate);
  flag("tls-client-ca", options.tls_client_ca, "PEM",
       "Refuse clients with no certificate from these authorities")
      ->check(CheckNotEmpty)
      ->needs(certificate);
  flag("rpc-threads", options.rpc_threads, "N",
       "Threads that take calls and build single sections; by default the CPU limit")
      ->check(range(1, 256));
  flag("job-threads", options.job_threads, "N",
       "Threads for batches and files; by default the CPU limit")
      ->check(range(1, 256));
  flag("job-queue", options.job_queue, "N", "Jobs that may wait for a thread; more are OVERLOADED")
      ->check(range(1, 100000));
  flag("job-timeout", options.job_timeout_s, "SECONDS",
       "How long a job, or each section of a batch, may run, whatever the caller's deadline")
      ->check(SecondsWithin(0.001, 3600));
  flag("workers", options.workers, "N",
       "Processes that hold the CAD kernel, which STEP needs; by default the CPU limit")
      ->check(range(0, 256));
  flag("worker-queue", options.worker_queue, "N",
       "Jobs that may wait for a worker; more are OVERLOADED")
      ->check(range(1, 100000));
  flag("spare-lane", options.spare_lane, "on|off",
       "One more job thread and worker, which let short jobs pass long ones")
      ->transform(CLI::IsMember({"on", "off"}, CLI::ignore_case).description(""));
  flag("worker-memory-mib", options.worker_memory_mib, "MIB",
       "The most that one worker may allocate")
      ->check(range(1, 1 << 20));
  flag("worker-cache-percent", options.worker_cache_percent, "N",
       "How much of that memory may hold the solids of recent steps; 0 keeps none")
      ->check(range(0, 50));
  flag("max-request-bytes", options.max_request_bytes, "BYTES", "The largest request to accept")
      ->check(range(1024, kGibibyte));
  flag("max-reply-bytes", options.max_reply_bytes, "BYTES",
       "The largest reply to send in one message")
      ->check(range(1024, kGibibyte));
  flag("max-stream-bytes", options.max_stream_bytes, "BYTES",
       "The largest reply to send in chunks; by default a quarter of --buffer-mib")
      ->default_str("")
      ->check(range(1024, kGibibyte));
  flag("buffer-mib", options.buffer_mib, "MIB",
       "Memory for requests that are arriving or waiting, and for replies that are unread")
      ->check(range(16, 1 << 20));
  flag("stall-timeout", options.stall_timeout_s, "SECONDS",
       "How long a caller may take to send a request, to take a reply, or to show signs of life")
      ->check(SecondsWithin(0.1, 1e6));
  flag("max-connection-age", options.max_connection_age_s, "SECONDS",
       "Ask clients to reconnect after this long, so that they find new replicas; 0 for never")
      ->check(SecondsWithin(0, 1e6));
  flag("drain-delay", options.drain_delay_s, "SECONDS",
       "On SIGTERM, how long to go on taking calls after reporting NOT_SERVING")
      ->check(SecondsWithin(0, 3600));
  flag("grace-period", options.grace_period_s, "SECONDS",
       "After that, how long the calls in flight have to finish")
      ->check(SecondsWithin(0, 3600));
  flag("log-level", options.log_level, "LEVEL", "The least severe lines to log")
      ->transform(CLI::IsMember({"debug", "info", "warning", "error"}, CLI::ignore_case));
}

}  // namespace

std::variant<Options, ExitCode> ParseOptions(int argc, const char* const* argv) {
  Options options;
  CLI::App app("Serves mechc.v1.GeometryService.", "mechc-server");
  Describe(app, options);
  try {
    app.parse(argc, argv);
    RefuseEmptyTlsVariables();
  } catch (const CLI::Success& answer) {
    return ExitCode{app.exit(answer)};
  } catch (const CLI::ParseError& error) {
    Log(LogLevel::kError,
        fmt::format("bad flag or MECHC_* variable: {}; see mechc-server --help", error.what()));
    return ExitCode{kWrongUsage};
  }
  return options;
}

}  // namespace mechc::server
