// The server's log, which is one JSON object on each line of stderr.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>

namespace mechc::server {

enum class LogLevel { kDebug, kInfo, kWarning, kError };

struct LogField {
  std::string_view name;
  std::variant<std::string_view, int, double> value;
};

void Log(LogLevel level, std::string_view message, std::initializer_list<LogField> fields = {});

// Sets the least severe level to log, and redirects the logs of gRPC and protobuf here. Their lines
// are logged as debug, because any caller can provoke them and the server logs what matters itself.
void ConfigureLog(const std::string& least_level);

}  // namespace mechc::server
