#include "server/convert/view_messages.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "core/intent/faults.h"
#include "core/rejection/names.h"
#include "server/convert/part_messages.h"

namespace mechc::server {
namespace {

constexpr Range kAnyFiniteNumber{std::numeric_limits<double>::lowest(),
                                 std::numeric_limits<double>::max()};
constexpr Range kOriginRangeMm{-1e6, 1e6};

// A direction within this angle of a plane, or of its normal, is too near it to be of use.
constexpr double kLeastAngleDeg = 1;

// Returns the angle between two lines, from 0 to 90 degrees.
double DegreesBetween(Triple one, Triple other) {
  for (Triple* direction : {&one, &other}) {
    const double largest =
        std::abs(std::ranges::max(*direction, {}, [](double part) { return std::abs(part); }));
    for (double& part : *direction) part /= largest;
  }
  const auto dot = [](const Triple& a, const Triple& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  };
  const double cos = std::abs(dot(one, other)) / std::sqrt(dot(one, one) * dot(other, other));
  return Degrees(std::acos(std::min(cos, 1.0)));
}

class ViewReader {
 public:
  explicit ViewReader(Rejection& rejection) : rejection_(rejection) {}

  ViewRequest Read(const part::Value& value, const std::string& path) {
    ViewRequest view{.name = "direction", .path = path};
    if (const auto* object = value.If<part::Object>()) {
      ReadSection(*object, view);
    } else if (value.If<std::string>() != nullptr) {
      if (const ViewWord* word = ReadWord(kViewWords, value, path)) {
        view = {std::string(word->picture), path, word->name, word->from};
      }
    } else if (value.If<part::List>() != nullptr) {
      view.from = ReadDirection(value, path).value_or(Triple{});
    } else {
      Reject(part::MustBe(path, value, R"(a word, a direction [x, y, z] or {"section": ...})"));
    }
    return view;
  }

 private:
  using Keys = std::map<std::string_view, part::Value>;

  // The faults are worded as an Intent's are, but lie outside the Intent.
  void Reject(Violation violation) {
    violation.scope = Scope::kRequest;
    rejection_.Add(std::move(violation));
  }

  // Returns the values by their keys as `known` spells them, and rejects any other key.
  Keys ReadKeys(const part::Object& object, const std::string& path,
                const std::vector<std::string_view>& known) {
    Keys keys;
    for (const auto& [given, value] : object) {
      const auto key = std::ranges::find_if(
          known, [&typed = given](std::string_view name) { return SameName(name, typed); });
      const std::string place = fmt::format("{}.{}", path, Excerpt(given));
      if (key == known.end()) {
        Reject(WithChoices({Scope::kRequest, place, Reason::kUnknownParameter,
                            fmt::format("{} has {}, which is not known", path, Quoted(given))},
                           given, known));
      } else if (!keys.emplace(*key, value).second) {
        Reject(part::Fault(fmt::format("{}.{}", path, *key), Reason::kConflict, "is given twice"));
      }
    }
    return keys;
  }

  // SameName is not used, since it ignores the hyphen of "-x".
  template <typename Table>
  const Table::value_type* ReadWord(const Table& table, const part::Value& value,
                                    const std::string& path) {
    const auto* text = value.If<std::string>();
    const std::string word =
        text != nullptr ? absl::AsciiStrToLower(std::string(part::Trimmed(*text))) : "";
    for (const auto& row : table) {
      if (row.name == word) return &row;
    }
    Reject(part::NotAChoice(path, value, Reason::kUnknownName, NamesIn(table)));
    return nullptr;
  }

  std::optional<double> ReadNumber(const part::Value& value, const std::string& path,
                                   std::string_view unit, const Range& range) {
    if (const auto* number = value.If<double>()) {
      return CheckRange({Scope::kRequest, path, unit, *number}, range, rejection_);
    }
    Reject(part::MustBe(path, value, unit.empty() ? "a number" : "a number, in mm"));
    return std::nullopt;
  }

  std::optional<Triple> ReadTriple(const part::Value& value, const std::string& path,
                                   std::string_view unit, const Range& range) {
    const auto* list = value.If<part::List>();
    if (list == nullptr || list->size() != 3) {
      Reject(part::MustBe(path, value, "a list of 3 numbers, [x, y, z]"));
      return std::nullopt;
    }
    const size_t faults = rejection_.count();
    Triple triple{};
    for (size_t i = 0; i < 3; ++i) {
      triple[i] = ReadNumber((*list)[i], part::Item(path, i), unit, range).value_or(0);
    }
    return rejection_.count() == faults ? std::optional(triple) : std::nullopt;
  }

  std::optional<Triple> ReadDirection(const part::Value& value, const std::string& path) {
    if (value.If<std::string>() != nullptr) {
      const ViewWord* word = ReadWord(kViewWords, value, path);
      return word != nullptr ? std::optional(word->from) : std::nullopt;
    }
    const std::optional<Triple> direction = ReadTriple(value, path, "", kAnyFiniteNumber);
    if (direction != Triple{}) return direction;
    Reject(part::Fault(path, Reason::kBadValue,
                       "is [0, 0, 0], which is no direction; at least one number must not be 0"));
    return std::nullopt;
  }

  void RequireAngle(const std::string& path, double degrees, std::string_view to) {
    const std::string subject = fmt::format("the angle between {} and {}", path, to);
    const double shown = std::round(degrees * 1e4) / 1e4;
    CheckRange({Scope::kRequest, path, "deg", shown, false, subject}, {kLeastAngleDeg, 90},
               rejection_);
  }

  std::optional<SectionPlane> ReadPlane(const part::Object& object, const std::string& path) {
    Keys keys = ReadKeys(object, path, {"origin", "normal", "u"});
    SectionPlane plane;
    if (!keys["origin"].IsNull()) {
      plane.origin = ReadTriple(keys["origin"], path + ".origin", "mm", kOriginRangeMm);
    }
    if (!keys["u"].IsNull()) plane.u = ReadDirection(keys["u"], path + ".u");
    const std::optional<Triple> normal = ReadDirection(keys["normal"], path + ".normal");
    if (!normal) return std::nullopt;
    plane.normal = *normal;
    if (plane.u) RequireAngle(path + ".u", DegreesBetween(*plane.u, *normal), "the normal");
    return plane;
  }

  void ReadSection(const part::Object& object, ViewRequest& view) {
    Keys keys = ReadKeys(object, view.path, {"section", "offset", "from"});
    const std::string path = view.path + ".section";
    view.name = "section";
    if (const auto* tilted = keys["section"].If<part::Object>()) {
      view.section = ReadPlane(*tilted, path);
      if (view.section) view.from = view.section->normal;
    } else if (const SectionWord* word = ReadWord(kSectionWords, keys["section"], path)) {
      view.name = fmt::format("section-{}", word->name);
      view.section = SectionPlane{word->normal};
      view.from = word->from;
    }
    const std::optional<double> offset =
        keys["offset"].IsNull()
            ? std::nullopt
            : ReadNumber(keys["offset"], view.path + ".offset", "mm", kAnyFiniteNumber);
    const std::optional<Triple> from =
        keys["from"].IsNull() ? std::nullopt : ReadDirection(keys["from"], view.path + ".from");
    if (!view.section) return;
    view.section->offset = offset;
    if (!from) return;
    view.from = *from;
    RequireAngle(view.path + ".from", 90 - DegreesBetween(*from, view.section->normal),
                 "the plane");
  }

  Rejection& rejection_;
};

}  // namespace

std::vector<ViewRequest> ReadViews(const v1::BuildPartRequest& request, Rejection& rejection) {
  if (!CheckRange({.scope = Scope::kRequest,
                   .name = "views",
                   .unit = "",
                   .value = static_cast<double>(request.views_size()),
                   .subject = "the number of views"},
                  Between(0, kMostViews), rejection)) {
    return {};
  }
  std::map<std::string, int> uses;
  if (std::ranges::count(request.formats(), v1::FORMAT_PNG) > 0) {
    for (const std::string_view name : kStandardViews) uses.emplace(name, 1);
  }
  std::vector<ViewRequest> views;
  for (const google::protobuf::Value& json : request.views()) {
    ViewRequest view =
        ViewReader(rejection).Read(FromProto(json), part::Item("views", views.size()));
    if (const int use = ++uses[view.name]; use > 1) view.name += fmt::format("-{}", use);
    views.push_back(std::move(view));
  }
  return views;
}

}  // namespace mechc::server
