#include <string>

#include <benchmark/benchmark.h>

#include "core/export/stl.h"
#include "core/section/section.h"

namespace mechc {
namespace {

// From names and numbers to loops and the full report, with every check.
void Build(benchmark::State& state, const SectionRequest& request, bool should_build) {
  double area = 0;
  for ([[maybe_unused]] auto iteration : state) {
    Rejection rejection;
    auto section = BuildSection(request, rejection);
    if (section.has_value() != should_build) return state.SkipWithError("wrong outcome");
    if (section) area = section->report.shell.area;
    benchmark::DoNotOptimize(section);
  }
  state.counters["area_mm2"] = area;
}

void Stl(benchmark::State& state) {
  Rejection rejection;
  const Section section = BuildSection({.profile = "Y"}, rejection).value();
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(WriteStl(Extrude(section.shape, 100)));
  }
}

void RegisterAll() {
  for (const Profile& profile : Catalogue()) {
    benchmark::RegisterBenchmark(std::string(profile.name).c_str(), Build,
                                 SectionRequest{.profile = profile.name}, true);
  }
  benchmark::RegisterBenchmark("rejection of a size", Build,
                               SectionRequest{.profile = "Y", .params = {{"arm_mm", 15}}}, false);
  benchmark::RegisterBenchmark(
      "rejection of a thin wall", Build,
      SectionRequest{.profile = "Square", .params = {{"corner_radius_mm", 9}}}, false);
  benchmark::RegisterBenchmark("STL of a Y", Stl);
}

}  // namespace
}  // namespace mechc

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  mechc::RegisterAll();
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
