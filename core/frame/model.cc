#include "core/frame/model.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "core/frame/connections.h"
#include "core/frame/faults.h"
#include "core/rejection/name_index.h"
#include "core/rejection/names.h"

namespace mechc::frame {
namespace {

constexpr Range kPlaceRange{-1e6, 1e6};
constexpr Range kRollRange{-360, 360};
constexpr Range kLoadRange{-1e12, 1e12};
constexpr Range kClearanceRange{0.05, 1};
constexpr double kDefaultClearanceMm = 0.2;
constexpr double kNewtonsPerGram = 9.80665e-3;

struct SupportName {
  std::string_view name;
  Support support;
};

constexpr auto kSupportNames = std::to_array<SupportName>({{"fixed", Support::kFixed},
                                                           {"pinned", Support::kPinned},
                                                           {"floor", Support::kFloor},
                                                           {"none", Support::kNone}});

Axes SectionAxes(Xyz start, Xyz end, double roll_deg) {
  const Xyz z = (end - start).Unit();
  const Xyz up = z.IsParallelTo(kUp) ? kWorld.y : kUp;
  return TurnedAboutZ(AxesAlong(start, (up - z * up.Dot(z)).Unit(), z), roll_deg);
}

// A field of one entry of a list. Its path is spelt out only if that is needed.
struct Field {
  std::string_view list;
  size_t index;
  std::string_view name;

  std::string Path() const { return fmt::format("{}[{}].{}", list, index, name); }
};

class Reader {
 public:
  Reader(Model& model, Rejection& rejection) : model_(model), rejection_(rejection) {}

  void AddSection(const Request::Section& asked, const Checkpoint& checkpoint) {
    sections_.Add(asked.name, model_.sections.size(), "sections", rejection_);
    model_.sections.push_back(CrossSectionOf(asked, checkpoint, rejection_));
  }

  void AddNode(const Request::Node& asked) {
    const auto field = [i = model_.nodes.size()](std::string_view name) {
      return Field{"nodes", i, name};
    };
    if (asked.id.empty()) rejection_.Add(Fault(field("id").Path(), Reason::kMissing, "is missing"));
    nodes_.Add(asked.id, model_.nodes.size(), field("id").Path(), rejection_);
    Check(field("x_mm"), "mm", asked.place.x, kPlaceRange);
    Check(field("y_mm"), "mm", asked.place.y, kPlaceRange);
    Check(field("z_mm"), "mm", asked.place.z, kPlaceRange);
    Node& node = model_.nodes.emplace_back(asked.id, asked.place);
    if (!asked.mount.empty()) node.mount = MountOf(asked, field("mount").Path());
    if (const SupportName* row = FindByName(kSupportNames, asked.support)) {
      node.support = row->support;
    } else if (!SameName(asked.support, "")) {
      rejection_.Add(UnknownName(Scope::kFrame, field("support").Path(), Reason::kBadValue,
                                 asked.support, NamesIn(kSupportNames)));
    }
  }

  void AddBeam(const Request::Member& asked) {
    const size_t index = model_.beams.size();
    const auto field = [index](std::string_view name) { return Field{"members", index, name}; };
    const size_t start = Find(nodes_, "node", field("start"), asked.start);
    const size_t end = Find(nodes_, "node", field("end"), asked.end);
    const bool takes_only_section = asked.section.empty() && model_.sections.size() == 1;
    const size_t section =
        takes_only_section ? 0 : Find(sections_, "section", field("section"), asked.section);
    Check(field("roll_deg"), "deg", asked.roll_deg, kRollRange);

    const std::string id = !asked.id.empty()
                               ? asked.id
                               : fmt::format("{}-{}", Excerpt(asked.start), Excerpt(asked.end));
    // A member that is given twice with no id is rejected later, and more plainly.
    const bool is_twin = asked.id.empty() && beams_.Find(id) &&
                         model_.beams[beams_.Find(id).value()].nodes == std::array{start, end};
    if (!is_twin) beams_.Add(id, index, field("id").Path(), rejection_);
    const Xyz from = model_.nodes[start].place;
    const Xyz to = model_.nodes[end].place;
    model_.beams.push_back({id, {start, end}, section, (to - from).Length(), kWorld});
    if (rejection_.empty()) model_.beams.back().axes = SectionAxes(from, to, asked.roll_deg);
    for (const size_t node : {start, end}) model_.nodes[node].beams.push_back(index);
  }

  void AddLoad(const Request::Load& asked, size_t index) {
    const auto field = [index](std::string_view name) { return Field{"loads", index, name}; };
    if (!CheckKindOf(asked, fmt::format("loads[{}]", index))) return;
    if (asked.node.empty()) {
      Beam& beam = model_.beams[Find(beams_, "member", field("member"), asked.member)];
      AddTo(beam.force_per_mm, field("force_n_per_mm"), "N/mm", asked.force_per_mm);
      return;
    }
    Node& node = model_.nodes[Find(nodes_, "node", field("node"), asked.node)];
    AddTo(node.force, field("force_n"), "N", asked.force);
    AddTo(node.moment, field("moment_n_mm"), "N mm", asked.moment);
  }

 private:
  void Check(const Field& field, std::string_view unit, double value, const Range& range) {
    if (value >= range.min && value <= range.max) return;
    CheckRange({Scope::kFrame, field.Path(), unit, value}, range, rejection_);
  }

  // For a name that is rejected, the result is a placeholder.
  size_t Find(const NameIndex& names, std::string_view thing, const Field& field,
              const std::string& name) {
    if (const std::optional<size_t> found = names.Find(name)) return *found;
    if (name.empty()) {
      rejection_.Add(Fault(field.Path(), Reason::kMissing, "is missing"));
    } else {
      names.RejectUnknown(Fault(field.Path(), Reason::kUnknownId,
                                fmt::format("is {}, but no {} has that name", Quoted(name), thing)),
                          name, rejection_);
    }
    return 0;
  }

  // FindByName would ignore the minus sign.
  const Side* MountOf(const Request::Node& node, const std::string& path) {
    const std::string name =
        absl::AsciiStrToLower(absl::StripAsciiWhitespace(std::string(node.mount)));
    const auto* side = std::ranges::find(kSides, name, &Side::name);
    if (side == kSides.end()) {
      Violation violation = Fault(path, Reason::kBadValue,
                                  fmt::format("is {} but must be one of {}", Quoted(node.mount),
                                              fmt::join(NamesIn(kSides), ", ")));
      violation.allowed = Mapped(kSides, [](const Side& each) { return std::string(each.name); });
      rejection_.Add(std::move(violation));
      return nullptr;
    }
    if (!SameName(node.support, "fixed") && !SameName(node.support, "pinned"))
      rejection_.Add(Fault(path, Reason::kUnusedParameter,
                           "is set, but only a fixed or a pinned node is screwed down"));
    return side;
  }

  bool CheckKindOf(const Request::Load& load, const std::string& path) {
    const size_t before = rejection_.count();
    const bool is_at_node = !load.node.empty();
    if (is_at_node == !load.member.empty()) {
      rejection_.Add(Fault(path, is_at_node ? Reason::kConflict : Reason::kMissing,
                           "must name either a node or a member"));
    } else if (is_at_node && load.force_per_mm) {
      rejection_.Add(Fault(path + ".force_n_per_mm", Reason::kConflict,
                           "acts along a member; a node takes force_n and moment_n_mm"));
    } else if (!is_at_node && (load.force || load.moment)) {
      rejection_.Add(Fault(path + (load.force ? ".force_n" : ".moment_n_mm"), Reason::kConflict,
                           "acts at a node; split the member at one, or give force_n_per_mm"));
    } else if (!load.force && !load.moment && !load.force_per_mm) {
      rejection_.Add(Fault(path, Reason::kMissing,
                           is_at_node ? "needs force_n or moment_n_mm" : "needs force_n_per_mm"));
    }
    return rejection_.count() == before;
  }

  void AddTo(Xyz& sum, const Field& field, std::string_view unit, const std::optional<Xyz>& load) {
    if (!load) return;
    for (const auto& [axis, value] : {std::pair{".x", load->x}, {".y", load->y}, {".z", load->z}})
      Check({field.list, field.index, std::string(field.name) + axis}, unit, value, kLoadRange);
    sum = sum + *load;
  }

  Model& model_;
  Rejection& rejection_;
  NameIndex sections_{Scope::kFrame}, nodes_{Scope::kFrame}, beams_{Scope::kFrame};
};

void CheckCounts(const Request& request, Rejection& rejection) {
  const auto check = [&](const std::string& list, size_t count, size_t least, size_t most) {
    CheckCount(Scope::kFrame, list, count, "entries", Between(least, most), rejection);
  };
  CheckCount(Scope::kFrame, "name", request.name.size(), "bytes", Between(0, kMostNameBytes),
             rejection);
  check("sections", request.sections.size(), 1, kMostSections);
  check("nodes", request.nodes.size(), 2, kMostNodes);
  check("members", request.members.size(), 1, kMostMembers);
  check("loads", request.loads.size(), 0, kMostLoads);
}

void CheckUseOfSections(const Model& model, bool asks_for_weight, std::vector<Violation>& warnings,
                        Rejection& rejection) {
  for (size_t i = 0; i < model.sections.size(); ++i) {
    const CrossSection& section = model.sections[i];
    if (std::ranges::count(model.beams, i, &Beam::section) == 0) {
      warnings.push_back(Fault(section.path, Reason::kUnusedParameter, "is used by no member"));
    } else if (!section.mass_g_per_mm && asks_for_weight) {
      rejection.Add(Fault(section.path + ".density_g_cm3", Reason::kMissing,
                          "is missing, but self_weight is true; give it, or a material"));
    } else if (!section.mass_g_per_mm && model.has_self_weight) {
      warnings.push_back(Fault(section.path, Reason::kNoWeight,
                               "has no material or density_g_cm3, so its members weigh nothing; "
                               "give one, or set self_weight to false"));
    }
  }
}

}  // namespace

std::optional<Model> ModelOf(const Request& request, const Checkpoint& checkpoint,
                             std::vector<Violation>& warnings, Rejection& rejection) {
  CheckCounts(request, rejection);
  if (!rejection.empty()) return std::nullopt;

  Model model{request.name,           {}, {}, {}, request.self_weight.value_or(true),
              request.is_second_order};
  model.clearance_mm = CheckedClearance(Scope::kFrame, request.clearance_mm, rejection);
  Reader reader(model, rejection);
  for (const Request::Section& section : request.sections) reader.AddSection(section, checkpoint);
  for (const Request::Node& node : request.nodes) reader.AddNode(node);
  for (const Request::Member& member : request.members) reader.AddBeam(member);
  for (size_t i = 0; i < request.loads.size(); ++i) reader.AddLoad(request.loads[i], i);
  if (rejection.empty())
    CheckUseOfSections(model, request.self_weight.value_or(false), warnings, rejection);
  if (rejection.empty()) CheckConnections(model, rejection);
  return rejection.empty() ? std::optional(std::move(model)) : std::nullopt;
}

void AddSelfWeight(std::span<const double> node_masses_g, Model& model) {
  for (Beam& beam : model.beams)
    beam.force_per_mm.z -= kNewtonsPerGram * model.SectionOf(beam).mass_g_per_mm.value_or(0);
  for (size_t i = 0; i < node_masses_g.size(); ++i)
    model.nodes[i].force.z -= kNewtonsPerGram * node_masses_g[i];
}

double CheckedClearance(Scope scope, std::optional<double> given_mm, Rejection& rejection) {
  return CheckRange({scope, "socket_clearance_mm", "mm", given_mm.value_or(kDefaultClearanceMm)},
                    kClearanceRange, rejection)
      .value_or(kDefaultClearanceMm);
}

}  // namespace mechc::frame
