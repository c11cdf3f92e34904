#pragma once

#include "core/history/history.h"
#include "core/intent/faults.h"
#include "core/intent/kind.h"
#include "core/intent/variables.h"
#include "core/rejection/names.h"

// Reads the params of a sketch or a step by the rules of its kind. A param that is at fault is
// rejected and then reads as something harmless, so that the other faults are found too.
namespace mechc::part {

class Params {
 public:
  // `path` is that of the object, such as "steps[0].params".
  Params(const Object& given, std::string path, const Kind& kind, Variables& all_variables,
         Rejection& all_faults);

  bool Has(std::string_view name) const;

  // Returns the value as it was given, or its default.
  const Value& Raw(std::string_view name) const;

  Number Figure(std::string_view name);
  std::optional<Number> FigureIfGiven(std::string_view name);
  // Reads "radius", or half of "diameter".
  Number Radius();
  bool Flag(std::string_view name);
  // Returns the word as the table spells it.
  std::string_view Word(std::string_view name);
  const std::vector<std::string_view>& WordsOf(std::string_view name) const;
  // Returns whether the param is this word, in any spelling.
  bool IsWord(std::string_view name, std::string_view word) const;
  // Reads a word such as "+z", or [x, y, z].
  Vector Direction(std::string_view name);
  Vector Point(std::string_view name) { return PointAt(Raw(name), Path(name)); }

  // Returns the list if it has a fitting number of `things`, and otherwise rejects it and returns
  // an empty one. `wanted` is a phrase such as "a list of [u, v]".
  const List& Items(std::string_view name, std::string_view wanted, std::string_view things,
                    const Range& count);

  // These read a value that lies within a param.
  Uv UvAt(const Value& value, const std::string& path);
  // Reads [u, v, radius].
  Vector CircleAt(const Value& value, const std::string& path);
  // Returns nothing, after rejecting it, if the value is not an object.
  std::optional<Params> ObjectAt(const Value& value, const std::string& path, const Kind& kind,
                                 std::string_view wanted);
  Vector DirectionAt(const Value& value, const std::string& path);
  Vector PointAt(const Value& value, const std::string& path);

  // Returns whether no param has been at fault so far. Checks that compare two params need that.
  bool IsSound() const { return rejection.count() == faults_before_; }

  // These two do nothing unless IsSound().
  void AtLeast(std::string_view name, const Number& number, double least, std::string_view purpose);
  void AtMost(std::string_view name, const Number& number, double most, std::string_view purpose,
              Reason reason = Reason::kOutOfRange);

  void Reject(std::string_view name, Reason reason, std::string_view what,
              std::vector<std::string> allowed = {});

  // Rejects each of the names that was given, as having no use `when`, such as "with at".
  void Exclude(std::initializer_list<std::string_view> names, std::string_view when,
               std::string_view remedy = "leave it out");

  std::string Path(std::string_view name) const;

  Variables& variables;
  Rejection& rejection;

 private:
  size_t Place(std::string_view name) const;
  void Take(const std::string& name, const Value& value);
  void CheckOneOf();
  // Reads a list of as many lengths as there are ranges.
  template <size_t kCount>
  std::array<Number, kCount> Lengths(const Value& value, const std::string& path,
                                     std::string_view wanted,
                                     const std::array<Range, kCount>& ranges);

  const Kind& kind_;
  std::string path_;
  std::vector<const Value*> given_;
  size_t faults_before_;
};

// Reads "+z", "z+", "z", "top" and so on, in any case.
std::optional<WorldAxis> ParseWorldAxis(std::string_view text);

// Returns one spelling of each of the six directions, and then their names.
const std::vector<std::string_view>& WorldAxisWords();

// Returns the entry's row in the table, or null after rejecting its kind.
template <typename Table>
auto FindKind(const Table& table, const Value& name, const std::string& path,
              Rejection& rejection) {
  const auto* text = name.If<std::string>();
  const auto* kind = text != nullptr ? FindByName(table, *text) : nullptr;
  if (kind == nullptr) {
    rejection.Add(NotAChoice(path + ".kind", text != nullptr && text->empty() ? Value() : name,
                             Reason::kUnknownKind, NamesIn(table)));
  }
  return kind;
}

}  // namespace mechc::part
