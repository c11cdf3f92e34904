#include "client/cli/command_line.h"

#include <filesystem>

#include <CLI/CLI.hpp>
#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <fmt/format.h>

#include "client/cli/commands.h"
#include "client/cli/completion/shells.h"
#include "client/cli/drawing_file.h"
#include "client/cli/imports.h"
#include "client/cli/loose_words.h"
#include "client/common/failure.h"
#include "core/rejection/names.h"
#include "core/rejection/number_mistakes.h"
#include "proto/file_formats.h"

namespace mechc::cli {
namespace {

constexpr const char* kDefaultEndpoint = "127.0.0.1:50051";

constexpr const char* kFooter = R"(Examples:
  mechc profiles three-fin
  mechc section y spread_deg=100 strap_width_mm=3/4in -o y.svg
  mechc section y --shear-y 200N --torque 5Nm -o y.png
  mechc section profile.dxf --analyze
  mechc member three-fin bundle_count=2 --length 250 -o beam.step -o beam.3mf
  mechc section "IPE 300" --analyze
  mechc sweep --strap steel-5/8 --fit 40x40 -o sweep.csv -o sweep.svg
  mechc sweep IPE HEA --span 6m --load 20kN --max-sag span/300
  mechc part intent.json size=60 -o part.step -o part.png --view xz
  mechc part model.step --faces -o model.glb -o model.png
  mechc load --duration 30s --mix section=99,stl=1 --max-p99 10ms

Exit codes: 0 done, 1 failed, 2 wrong usage, 3 rejected, 4 service not reachable.)";

void AddGlobalOptions(CLI::App& app, CommandLine& line) {
  app.add_option(
         "--endpoint", line.endpoint,
         fmt::format("A running server. Without one, health and load go to {} and the other "
                     "commands start their own",
                     kDefaultEndpoint))
      ->type_name("HOST:PORT")
      ->envname("MECHC_ENDPOINT");
  AddTimeoutOption(app, line.timeout_s);
  app.add_flag("--json", line.json, "Print the response as JSON, not as a table");
  AddTlsOptions(app, line.tls);
}

// Lists, for --help, the endings of the formats that have the trait `with` and lack `without`.
std::string ListEndings(FileFormat::Trait with, int without = 0) {
  std::vector<std::string> endings;
  for (const FileFormat& format : kFileFormats) {
    if (!format.Has(with) || (format.traits & without) != 0) continue;
    const bool has_note = with == FileFormat::kHoldsSolid && !format.help_note.empty();
    endings.push_back(has_note ? fmt::format("{} ({})", format.endings.front(), format.help_note)
                               : std::string(format.endings.front()));
  }
  return fmt::format("{} or {}", fmt::join(endings.begin(), endings.end() - 1, ", "),
                     endings.back());
}

void AddOutputOption(CLI::App& command, CommandLine& line, const std::string& formats) {
  command
      .add_option("-o,--output", line.outputs,
                  "A file to write; may repeat. Its name ends in " + formats)
      ->type_name("FILE")
      ->allow_extra_args(false);
}

void AddRequestOptions(CLI::App& command, CommandLine& line, std::vector<std::string>& words,
                       const std::string& about_words) {
  command
      .add_option("words", words,
                  about_words + ". Lengths may be typed 15.9, 16mm, 0.02in or 5/8in")
      ->type_name("");
  command.add_option("--request", line.request_file, "A JSON request, which the rest overrides")
      ->type_name("FILE");
  command.add_option("--family", line.family, "The family that the profile must be in")
      ->type_name("NAME");
  command.add_option("--strap", line.strap, "A stock strap")->type_name("NAME");
}

void AddDrawingOptions(CLI::App& command, DrawingOptions& drawing) {
  command
      .add_option("--unit", drawing.unit, "A drawing's unit: mm, cm, m, um, in, ft, mil, pt or px")
      ->type_name("UNIT");
  command.add_option("--layer", drawing.layers, "Read only this layer of a drawing; may repeat")
      ->type_name("NAME")
      ->allow_extra_args(false);
  command
      .add_option("--body", drawing.body, "Which of a drawing's bodies to take; 1 is the largest")
      ->type_name("NUMBER")
      ->check(CheckNumberSpelling);
  command
      .add_option("--tolerance", drawing.tolerance,
                  "How far arcs may lie from a drawing's splines; 0.001 mm if unset")
      ->type_name("LENGTH");
}

void AddSectionOptions(CLI::App& command, CommandLine& line, std::vector<std::string>& words,
                       const std::string& formats) {
  AddRequestOptions(command, line, words,
                    "A PROFILE, a standard shape, FILE.dxf, FILE.svg, FILE.json or - for standard "
                    "input, then NAME=VALUE parameters");
  AddDrawingOptions(command, line.drawing);
  command.add_flag("--analyze", line.analyze,
                   "Add torsion, warping, shear areas, the shear centre and plastic moduli");
  AddStressOptions(command, command.get_name() == "member", line.stress);
  AddOutputOption(command, line, formats);
}

void AddPartOptions(CLI::App& command, CommandLine& line, std::vector<std::string>& words) {
  command
      .add_option("words", words,
                  "A .step or .stp file; or an Intent's JSON file (or - for standard input), then "
                  "NAME=VALUE parameters, each in its own unit unless one is typed")
      ->type_name("");
  command.add_option("--set", line.settings, "The same as NAME=VALUE; may repeat")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
  command.add_option("--material", line.material, "A material, in place of the Intent's")
      ->type_name("NAME");
  command.add_option("--density", line.density, "density_g_cm3, in place of a material")
      ->type_name("G/CM3");
  command
      .add_option("--view", line.views,
                  "One more picture beside the .png output; may repeat. A side such as bottom, a "
                  "direction such as 1,1,-1, or a section such as xz, xz=5 or xz=5:back")
      ->type_name("VIEW")
      ->allow_extra_args(false);
  command.add_flag("--faces", line.lists_faces, "List every face and edge, with its id");
  command.add_flag("--mesh", line.includes_mesh, "Add the display mesh to what --json prints");
  AddOutputOption(command, line, ListEndings(FileFormat::kHoldsSolid));
}

void AddMaterialOptions(CLI::App& command, CommandLine& line) {
  command.add_option("--material", line.material, "The shell's material")->type_name("NAME");
  command.add_option("--density", line.density, "density_g_cm3, in place of a material")
      ->type_name("G/CM3");
  command
      .add_option("--shell-modulus", line.shell_modulus,
                  "shell_modulus_mpa, such as 3200 or 3.2GPa")
      ->type_name("MODULUS");
  command.add_option("--strap-modulus", line.strap_modulus, "strap_modulus_mpa")
      ->type_name("MODULUS");
}

void AddClearanceOption(CLI::App& command, CommandLine& line) {
  command
      .add_option("--clearance", line.clearance,
                  "socket_clearance_mm: the play on each side of a socket or a bell")
      ->type_name("LENGTH");
}

void AddFrameOptions(CLI::App& command, CommandLine& line) {
  command.add_option("file", line.request_file, "A frame's JSON file, or - for standard input")
      ->type_name("")
      ->required();
  command
      .add_option("--bed", line.bed,
                  "bed_mm: the printer's width, depth and height, such as 220x220x250")
      ->type_name("XxYxZ");
  AddClearanceOption(command, line);
  command.add_flag("--all", line.lists_all,
                   "List every node and member, and the order of assembly");
  AddOutputOption(command, line, ListEndings(FileFormat::kHoldsFrame));
}

void AddMemberOptions(CLI::App& command, CommandLine& line) {
  command.add_option("--length", line.length, "length_mm, such as 250 or 10in")
      ->type_name("LENGTH");
  command
      .add_option("--max-segment", line.max_segment,
                  "max_segment_mm: the printer's height. The files then hold one piece")
      ->type_name("LENGTH");
  command
      .add_option("--ends", line.ends,
                  "plain (the default), or keyed for pieces that are glued into each other")
      ->type_name("HOW");
  AddClearanceOption(command, line);
  AddMaterialOptions(command, line);
}

void AddSpanOptions(CLI::App& command, SweepOptions& sweep) {
  command.add_option("--span", sweep.span, "The distance between supports, to work out the sag")
      ->type_name("LENGTH");
  command.add_option("--support", sweep.support, "simple (the default), fixed or cantilever")
      ->type_name("HOW");
  command.add_option("--load", sweep.load, "A force at the middle, or at a cantilever's free end")
      ->type_name("FORCE");
  command.add_option("--spread-load", sweep.spread_load, "A force on each metre, such as 2kN/m")
      ->type_name("N/M");
  command.add_flag("--no-self-weight", sweep.no_self_weight,
                   "Leave the beam's weight out of the sag");
  command.add_option("--max-sag", sweep.max_sag, "The greatest sag, such as 5mm or span/300")
      ->type_name("SAG");
}

void AddSweepOptions(CLI::App& command, CommandLine& line, std::vector<std::string>& words) {
  AddRequestOptions(command, line, words,
                    "PROFILEs (none for all with straps), standard series or FILE.json, then "
                    "parameters as NAME=A,B,C or NAME=FROM:TO:STEP");
  command.get_option("--family")->description("Only the profiles of this family");
  command.get_option("--strap")->description("A stock strap, or several between commas");
  AddMemberOptions(command, line);
  command.get_option("--length")
      ->description("length_mm, which --max-segment splits; 1000 if unset");
  command.get_option("--max-segment")
      ->description(
          "max_segment_mm: the printer's height. If it splits the member, EI is what crosses a "
          "cut");
  SweepOptions& sweep = line.sweep;
  command
      .add_option("--fit", sweep.fit,
                  "An envelope such as 40x30, to fit at any turn. Sizes and angles that are not "
                  "given are then searched")
      ->type_name("WxH");
  command.add_option("--max-mass", sweep.max_mass, "The most mass per metre, with the straps")
      ->type_name("G/M");
  command.add_option("--min-stiffness", sweep.min_stiffness, "The least EI")->type_name("NM2");
  command.add_option("--min-torsion", sweep.min_torsion, "The least GJ")->type_name("NM2");
  command
      .add_option("--shear-modulus", line.stress["shear_modulus_mpa"], "shear_modulus_mpa, for GJ")
      ->type_name("MODULUS");
  AddSpanOptions(command, sweep);
  command
      .add_option("--rank", sweep.rank,
                  "stiffness-per-mass (the default), stiffness or mass (the default with --max-sag "
                  "or --min-torsion)")
      ->type_name("FIGURE");
  command
      .add_option("--axis", sweep.axis,
                  "The axis of EI: weak (the default), strong, or x as the section lies (the "
                  "default with --span)")
      ->type_name("AXIS");
  command
      .add_option("--straps", sweep.straps,
                  "Whether EI is with the straps sliding (the default) or bonded")
      ->type_name("HOW");
  command.add_option("--top", sweep.top, "How many of the best to show")
      ->type_name("COUNT")
      ->check(CheckNumberSpelling)
      ->check(CLI::Range(1, 1000).description(""))
      ->capture_default_str();
  AddOutputOption(command, line,
                  ".csv (every point), .front.csv (the Pareto front) or .svg (a plot)");
}

// Takes one NAME=VALUE. The name is a parameter, or a request field that also has an option.
void Assign(const std::string& word, CommandLine& line) {
  const size_t equals = word.find('=');
  const std::string name(absl::StripAsciiWhitespace(word.substr(0, equals)));
  const std::string value = word.substr(equals + 1);
  const bool is_member = line.run != RunSection;
  const auto take = [&](std::optional<std::string>& field, bool applies) {
    if (!applies) throw WrongUsage(name + " is for mechc member");
    if (field) throw WrongUsage(name + " is given twice");
    field = value;
  };
  const auto is = [&](const std::string& stem, const char* unit = "") {
    return SameName(name, stem) || SameName(name, stem + unit);
  };
  if (is("family")) return take(line.family, true);
  if (is("strap")) return take(line.strap, true);
  if (is("length", "_mm")) return take(line.length, is_member);
  if (is("max_segment", "_mm")) return take(line.max_segment, is_member);
  if (is("ends")) return take(line.ends, line.run == RunMember);
  if (is("socket_clearance", "_mm")) return take(line.clearance, line.run == RunMember);
  if (is("material")) return take(line.material, is_member);
  if (is("density", "_g_cm3")) return take(line.density, is_member);
  if (is("shell_modulus", "_mpa")) return take(line.shell_modulus, is_member);
  if (is("strap_modulus", "_mpa")) return take(line.strap_modulus, is_member);
  if (line.run == RunSection || line.run == RunMember) {
    if (const auto field = StressFieldNamed(name, is_member))
      return take(line.stress[*field], true);
  }
  for (const auto& [earlier, _] : line.parameters) {
    if (is(earlier)) throw WrongUsage(name + " is given twice");
  }
  line.parameters.emplace_back(name, value);
}

// Sorts the positional arguments into the profile, the request file and the parameters.
void SortWords(const std::vector<std::string>& words, CommandLine& line) {
  for (const std::string& word : words) {
    if (NamesDrawing(word)) {
      if (line.drawing.file.empty()) {
        line.drawing.file = word;
        continue;
      }
      throw WrongUsage(fmt::format("{:?} follows {:?}; give one drawing, and -o before an output",
                                   word, line.drawing.file));
    }
    const bool is_file = word == "-" || absl::EndsWithIgnoreCase(word, ".json");
    if (!is_file && absl::StrContains(word, '=')) {
      Assign(word, line);
      continue;
    }
    if (!is_file && line.run == RunSweep) {
      line.sweep.profiles.push_back(word);
      continue;
    }
    if (!is_file && ContinuesShapeName(line.profile, word)) {
      line.profile += " " + word;
      continue;
    }
    std::string& place = is_file ? line.request_file : line.profile;
    if (!place.empty()) {
      throw WrongUsage(fmt::format("{:?} follows {:?}; give one {}, and parameters as NAME=VALUE",
                                   word, place,
                                   is_file ? "request" : "profile (in quotes if it has a space)"));
    }
    place = word;
  }
}

// An Intent's file may have any name, so a lone word that has "=" may still be the file.
void SortPartWords(const std::vector<std::string>& words, CommandLine& line) {
  for (const std::string& word : words) {
    std::error_code error;
    if (absl::StrContains(word, '=') && !absl::EndsWithIgnoreCase(word, ".json") &&
        !NamesStepFile(word) && !(words.size() == 1 && std::filesystem::exists(word, error))) {
      line.settings.push_back(word);
    } else if (line.request_file.empty()) {
      line.request_file = word;
    } else {
      throw WrongUsage(
          fmt::format("{:?} follows {:?}; give one Intent, and parameters as NAME=VALUE", word,
                      line.request_file));
    }
  }
  if (line.request_file.empty()) {
    throw WrongUsage("name an Intent's JSON file, a STEP file, or - for standard input");
  }
}

// Throws Failure if an argument that `section` did not expect is an option of `member`.
void CheckNoneIsForMember(const std::vector<std::string>& unexpected, const CLI::App& member) {
  for (const std::string& argument : unexpected) {
    const std::string name = argument.substr(0, argument.find('='));
    if (name.starts_with("--") && member.get_option_no_throw(name) != nullptr) {
      throw WrongUsage(name + " is for mechc member, which takes the same section");
    }
  }
}

// The options come from the environment alone, since the words are not yet a valid command.
void PrepareToComplete(CLI::App& app, std::vector<std::string> typed, CommandLine& line) {
  constexpr double kPatienceS = 2;
  app.parse(std::vector<std::string>());
  line.run = RunComplete;
  line.timeout_s = kPatienceS;
  line.table = TableOf(app);
  line.typed = std::move(typed);
}

}  // namespace

std::optional<CommandLine> ParseCommandLine(int argc, const char* const* argv) {
  CommandLine line;
  std::vector<std::string> words;
  CLI::App app(
      "Compiles a few numbers into a printable, strap-reinforced beam or a frame of them, and an "
      "Intent into a part.",
      "mechc");
  app.set_version_flag("--version", MECHC_RELEASE);
  app.require_subcommand(0, 1);
  AddGlobalOptions(app, line);

  const auto add_command = [&](CommandLine::Command command, const char* name,
                               const char* description) {
    CLI::App* added = app.add_subcommand(name, description)->fallthrough();
    added->footer("See mechc --help for --endpoint, --timeout, --json and TLS.");
    added->preparse_callback([&line, command](size_t) { line.run = command; });
    return added;
  };
  add_command(RunProfiles, "profiles", "List the catalogue, or one profile's parameters")
      ->add_option("profile", line.profile, "The profile or the standard series to describe");
  CLI::App* section = add_command(RunSection, "section", "Build a cross-section");
  AddSectionOptions(*section, line, words, ListEndings(FileFormat::kHoldsSection));
  CLI::App* member = add_command(RunMember, "member", "Build a beam");
  AddSectionOptions(*member, line, words,
                    ListEndings(FileFormat::kHoldsSolid) + ", or for its section " +
                        ListEndings(FileFormat::kHoldsSection, FileFormat::kHoldsSolid));
  AddMemberOptions(*member, line);
  AddSweepOptions(*add_command(RunSweep, "sweep", "Find the best beams within limits"), line,
                  words);
  AddPartOptions(*add_command(RunPart, "part",
                              "Build a planner's Intent, or measure, draw and convert a STEP file"),
                 line, words);
  AddFrameOptions(*add_command(RunFrame, "frame", "Analyse a frame, and make the pieces to print"),
                  line);
  add_command(RunSchema, "schema", "Print the Intent's JSON Schema");
  AddLoadOptions(*add_command(RunLoad, "load", "Load-test a running server"), line.load);
  add_command(RunHealth, "health", "Ask whether a server is serving");
  add_command(RunCompletion, "completion", "Print a script that completes these commands")
      ->add_option("shell", line.shell, fmt::to_string(fmt::join(NamesIn(kShells), ", ")))
      ->type_name("")
      ->required();
  app.footer(kFooter);

  try {
    if (argc > 2 && argv[1] == kCompleteWord) {
      PrepareToComplete(app, {argv + 2, argv + argc}, line);
      return line;
    }
    app.parse(argc, argv);
  } catch (const CLI::Success& answer) {
    const bool wants_help = dynamic_cast<const CLI::CallForHelp*>(&answer) != nullptr;
    if (!wants_help || !(section->parsed() || member->parsed())) {
      app.exit(answer);
      return std::nullopt;
    }
    line.help = app.help();
  } catch (const CLI::ParseError& error) {
    if (section->parsed()) CheckNoneIsForMember(app.remaining(true), *member);
    throw WrongUsage(fmt::format("{}; see mechc --help", error.what()));
  }
  if (app.get_subcommands().empty()) throw WrongUsage("name a command\n\n" + app.help());
  if (line.run != RunPart && !words.empty()) CheckUnitsAreJoined({argv, argv + argc});
  (line.run == RunPart ? SortPartWords : SortWords)(words, line);
  if (line.material && line.density) throw WrongUsage("a material excludes a density; give one");
  const bool is_about_a_server = line.run == RunHealth || line.run == RunLoad;
  if (is_about_a_server && line.endpoint.empty()) line.endpoint = kDefaultEndpoint;
  if (!line.help.empty()) line.run = RunProfiles;
  return line;
}

}  // namespace mechc::cli
