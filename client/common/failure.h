// The exit codes of the C++ clients, and the exception that ends a client with one of them.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>

namespace mechc {

enum class ExitCode { kDone = 0, kFailed = 1, kWrongUsage = 2, kRejected = 3, kUnreachable = 4 };

// Throwing a Failure ends the program with its code, and with its message on stderr.
class Failure : public std::runtime_error {
 public:
  Failure(ExitCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  ExitCode code() const { return code_; }

 private:
  ExitCode code_;
};

inline Failure WrongUsage(const std::string& message) { return {ExitCode::kWrongUsage, message}; }

// Runs a program's work, and turns what it throws into a message and an exit code.
int ExitCodeOf(const char* program, const std::function<ExitCode()>& work);

}  // namespace mechc
