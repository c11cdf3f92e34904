#include "tests/acceptance/suite/options.h"

#include <cstring>
#include <fstream>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include "client/common/failure.h"
#include "tests/acceptance/suite/oracle.h"

namespace mechc::acceptance {
namespace {

constexpr const char* kFooter =
    R"(GoogleTest's own flags work too, but a run that leaves a test out does not pass.

Exit codes: 0 passed, 1 failed, 2 wrong usage, 4 service not reachable.)";

// The path is tested now, because GoogleTest would abort on a bad one, and only after the run.
void WriteJunitTo(const std::string& path) {
  // The system lets root write to any file, so the mode is read too.
  if (struct stat old{}; stat(path.c_str(), &old) == 0 && (old.st_mode & 0222) == 0) {
    throw WrongUsage(fmt::format("cannot write {:?}: it is read-only", path));
  }
  // This stays open, or the reader of a pipe would leave before the results come.
  static const std::ofstream file(path);
  if (!file) {
    throw WrongUsage(fmt::format("cannot write {:?}: {}", path, std::strerror(errno)));
  }
  GTEST_FLAG_SET(output, "xml:" + path);
}

void StartGoogleTest(char* program, std::vector<std::string> flags) {
  std::vector<char*> words{program};
  for (std::string& flag : flags) words.push_back(flag.data());
  int count = static_cast<int>(words.size());
  words.push_back(nullptr);
  testing::InitGoogleTest(&count, words.data());
  if (count > 1) {
    throw WrongUsage(fmt::format("{:?} is not expected; see mechc-acceptance --help",
                                 std::string_view(words[1])));
  }
}

}  // namespace

std::optional<Options> ParseOptions(int argc, char** argv) {
  Options options;
  std::optional<std::string> junit;
  bool print_oracle = false;
  CLI::App app("Asks whether a running service builds the right geometry.", "mechc-acceptance");
  app.set_version_flag("--version", MECHC_RELEASE);
  app.add_option("--endpoint", options.endpoint, "The service to check")
      ->type_name("HOST:PORT")
      ->envname("MECHC_ENDPOINT");
  AddTimeoutOption(app, options.timeout_s);
  app.add_option("--junit", junit, "Write the results as JUnit XML")->type_name("FILE");
  app.add_flag("--print-oracle", print_oracle, "Print the oracle that it carries, and stop");
  AddTlsOptions(app, options.tls);
  app.allow_extras()->footer(kFooter);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& answer) {
    app.exit(answer);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw WrongUsage(fmt::format("{}; see mechc-acceptance --help", error.what()));
  }
  if (print_oracle) {
    fmt::print("{}", OracleText());
    return std::nullopt;
  }
  if (junit) WriteJunitTo(*junit);
  StartGoogleTest(argv[0], app.remaining());
  if (options.endpoint.empty() && !GTEST_FLAG_GET(list_tests)) {
    throw WrongUsage("name the service with --endpoint HOST:PORT or MECHC_ENDPOINT");
  }
  return options;
}

}  // namespace mechc::acceptance
