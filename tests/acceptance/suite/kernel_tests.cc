#include <array>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <set>

#include <absl/strings/match.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "tests/acceptance/suite/suite.h"

namespace mechc::acceptance {
namespace {

namespace fs = std::filesystem;

// These are the prefix of OpenCASCADE's libraries, and its mangled namespace and base classes.
constexpr std::array kKernelMarks{"libTK", "11opencascade", "16Standard_Failure",
                                  "18Standard_Transient", "12TopoDS_Shape"};

void ExpectNoKernel(const std::string& text, const std::string& where) {
  for (const char* mark : kKernelMarks) {
    EXPECT_FALSE(absl::StrContains(text, mark)) << "E-8: " << mark << " is in " << where;
  }
}

// Searches the file for code that is linked statically, and for names of libraries that it opens.
void HoldsNoKernel(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(stream), {});
  ASSERT_TRUE(absl::StrContains(bytes, "mechc")) << file << " is unreadable, or is not ours";
  ExpectNoKernel(bytes, file);
}

// Searches every library that the program loads, including those that other libraries bring in.
void LoadsNoKernel(const fs::path& program) {
  const std::string escaped = absl::StrReplaceAll(program.string(), {{"'", R"('\'')"}});
  // NOLINTNEXTLINE(bugprone-command-processor): the one argument is quoted.
  FILE* output = popen(fmt::format("ldd '{}'", escaped).c_str(), "r");
  ASSERT_NE(output, nullptr);
  std::string libraries;
  for (int c = 0; (c = std::fgetc(output)) != EOF;) libraries += static_cast<char>(c);
  ASSERT_EQ(pclose(output), 0) << "ldd failed on " << program;
  ExpectNoKernel(libraries, "what the server loads");
}

// Returns the core's libraries in a build tree. Once installed, the core is only in the server.
std::set<fs::path> CoreLibraries(const fs::path& folder) {
  std::set<fs::path> libraries;
  std::error_code no_folder;
  for (const fs::path& file : fs::directory_iterator(folder, no_folder)) {
    if (file.filename().string().starts_with("libmechc_")) libraries.insert(file);
  }
  return libraries;
}

}  // namespace

bool AddKernelTests() {
  const fs::path programs = fs::read_symlink("/proc/self/exe").parent_path();
  const fs::path server = programs / "mechc-server";
  if (!fs::exists(server)) return false;
  AddTest("NoCadKernel", "mechc_server", [server] {
    HoldsNoKernel(server);
    LoadsNoKernel(server);
  });
  for (const fs::path& library : CoreLibraries(programs.parent_path() / "core")) {
    AddTest("NoCadKernel", library.stem(), [library] { HoldsNoKernel(library); });
  }
  return true;
}

}  // namespace mechc::acceptance
