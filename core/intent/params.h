#pragma once

#include "core/history/history.h"
#include "core/intent/faults.h"
#include "core/intent/kind.h"
#include "core/intent/variables.h"
#include "core/rejection/names.h"

namespace mechc::part {

// The params of one entry, read by the rules of its kind. What is at fault is rejected, and reads
// as something harmless, so that the entry's other faults are found too.
class Params {
 public:
  Params(const Object& given, const std::string& entry_path, const Kind& kind,
         Variables& all_variables, Rejection& all_faults);

  bool Has(std::string_view name) const;

  // Its default if it was left out.
  const Value& Raw(std::string_view name) const;

  Number Figure(std::string_view name);
  std::optional<Number> FigureIfGiven(std::string_view name);
  // For a kind that takes "radius" or "diameter".
  Number Radius();
  bool Flag(std::string_view name);
  // As the table spells it.
  std::string_view Word(std::string_view name);
  Heading Direction(std::string_view name);

  // Whether none has been at fault. Checks that compare two params wait for that.
  bool IsSound() const { return rejection.count() == faults_before_; }

  // Each of these two does nothing unless IsSound().
  void AtLeast(std::string_view name, const Number& number, double least, std::string_view purpose);
  void AtMost(std::string_view name, const Number& number, double most, std::string_view purpose,
              Reason reason = Reason::kOutOfRange);

  void Reject(std::string_view name, Reason reason, std::string_view what,
              std::vector<std::string> allowed = {});

  std::string Path(std::string_view name) const;
  const Kind& kind() const { return kind_; }

  Variables& variables;
  Rejection& rejection;

 private:
  size_t Place(std::string_view name) const;
  void Take(const std::string& name, const Value& value);
  void CheckOneOf();

  const Kind& kind_;
  std::string path_;
  std::vector<const Value*> given_;
  size_t faults_before_;
};

// "+z", "z+", "z", "top" and so on, in any case.
std::optional<Heading> ParseHeading(std::string_view text);

// One spelling of each, then their names.
const std::vector<std::string_view>& HeadingWords();

// The entry's row in the table, or null after rejecting it.
template <typename Table>
auto FindKind(const Table& table, const Entry& entry, const std::string& path,
              Rejection& rejection) {
  const auto* kind = FindByName(table, entry.kind);
  if (kind == nullptr) {
    rejection.Add(NotAChoice(path + ".kind", entry.kind.empty() ? Value() : Value(entry.kind),
                             Reason::kUnknownKind, NamesIn(table)));
  }
  return kind;
}

}  // namespace mechc::part
