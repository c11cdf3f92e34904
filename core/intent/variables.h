#pragma once

#include "core/history/history.h"
#include "core/intent/expression.h"
#include "core/intent/intent.h"
#include "core/intent/name_index.h"
#include "core/rejection/limits.h"

namespace mechc::part {

// An Intent's parameters, and which of them its numbers have used.
class Variables {
 public:
  Variables(const std::vector<Declaration>& declarations, const Overrides& overrides,
            Rejection& rejection);

  // A number or an expression, as a quantity of this measure within this range. After a fault it
  // returns the range's minimum.
  Number Read(const Value& value, const std::string& path, Measure measure, const Range& range);

  // Warns of each that nothing read so far depends on, or rejects it if it was overridden.
  void ReportUnused(std::vector<Violation>& warnings);

  const std::vector<Variable>& all() const { return variables_; }

 private:
  struct Facts {
    Dimension dimension{};
    const UnitOfMeasure* other_unit = nullptr;  // As in an Amount.
    std::vector<size_t> inputs{};
    std::optional<std::pair<std::string, double>> replacement{};  // As it stands in the overrides.
    bool is_used = false;
  };

  void Declare(const Declaration& declaration, const std::string& path);
  void Override(const std::string& name, double value);
  std::optional<Amount> Work(const Value& value, const std::string& path, const Purpose& purpose,
                             std::vector<size_t>& inputs);

  Rejection& rejection_;
  NameIndex names_;
  std::vector<Variable> variables_;
  std::vector<Facts> facts_;
};

// "mm", "deg" or nothing.
std::string_view UnitName(Measure measure);

}  // namespace mechc::part
