#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>

// One JSON object a line, on stderr.
namespace mechc::server {

enum class LogLevel { kDebug, kInfo, kWarning, kError };

struct LogField {
  std::string_view name;
  std::variant<std::string_view, int, double> value;
};

void Log(LogLevel level, std::string_view message, std::initializer_list<LogField> fields = {});

// Sets the least level by name, and takes over the logs of gRPC and protobuf. Theirs are debug
// lines: any caller can make them complain, and we report what matters in our own words.
void ConfigureLog(const std::string& least_level);

}  // namespace mechc::server
