#include "server/telemetry/log.h"

#include <array>

#include <google/protobuf/stubs/logging.h>
#include <grpc/support/log.h>
#include <nlohmann/json.hpp>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

namespace mechc::server {
namespace {

spdlog::logger& Logger() {
  // The logger is never destroyed, since gRPC's threads may log while the process exits.
  static spdlog::logger* const logger = [] {
    auto* made = new spdlog::logger("mechc", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made->set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%fZ","level":"%l",%v)",
                      spdlog::pattern_time_type::utc);
    return made;
  }();
  return *logger;
}

}  // namespace

void Log(LogLevel level, std::string_view message, std::initializer_list<LogField> fields) {
  constexpr std::array kLevels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                               spdlog::level::err};
  const auto spdlog_level = kLevels[static_cast<size_t>(level)];
  if (!Logger().should_log(spdlog_level)) return;

  nlohmann::ordered_json object{{"message", message}};
  for (const LogField& field : fields) {
    std::visit([&](auto value) { object[std::string(field.name)] = value; }, field.value);
  }
  const std::string text = object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  // The logger's pattern has already written the object's opening brace.
  Logger().log(spdlog_level, std::string_view(text).substr(1));
}

void ConfigureLog(const std::string& least_level) {
  Logger().set_level(spdlog::level::from_str(least_level));
  gpr_set_log_function([](gpr_log_func_args* args) {
    Log(LogLevel::kDebug, args->message, {{"library", "grpc"}});
  });
  google::protobuf::SetLogHandler(
      [](google::protobuf::LogLevel, const char*, int, const std::string& message) {
        Log(LogLevel::kDebug, message, {{"library", "protobuf"}});
      });
}

}  // namespace mechc::server
