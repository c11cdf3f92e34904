#pragma once

#include "core/history/history.h"
#include "core/intent/expression.h"
#include "core/intent/intent.h"
#include "core/rejection/limits.h"
#include "core/rejection/name_index.h"

// Works out an Intent's parameters, reads the numbers that use them, and notes which were used.
namespace mechc::part {

class Variables {
 public:
  Variables(const std::vector<Declaration>& declarations, const Overrides& overrides,
            Rejection& rejection);

  // Reads a number or an expression as a quantity of this measure within this range. After a fault
  // it returns the range's minimum.
  Number Read(const Value& value, const std::string& path, Measure measure, const Range& range);

  // Warns of each parameter that nothing read so far depends on, or rejects it if it was
  // overridden.
  void ReportUnused(std::vector<Violation>& warnings);

  const std::vector<Violation>& warnings() const { return warnings_; }
  const std::vector<Variable>& all() const { return variables_; }

 private:
  struct Facts {
    Dimension dimension{};
    const UnitOfMeasure* other_unit = nullptr;  // This means what it does in an Amount.
    std::vector<size_t> inputs{};
    // This is the name and the value of its override, as the caller wrote them.
    std::optional<std::pair<std::string, double>> replacement{};
    bool is_used = false;
    bool is_spare = false;  // Another declaration of its name stands in its place.
    // If its name is declared with different values, this says where, and nothing may use it.
    std::string clash{};
  };

  void Name(const std::vector<Declaration>& declarations, size_t index);
  void Declare(const Declaration& declaration, const std::string& path);
  void Override(const std::string& name, double value);
  std::optional<Amount> Evaluated(const Value& value, const std::string& path,
                                  const Purpose& purpose, std::vector<size_t>& inputs);

  Rejection& rejection_;
  NameIndex names_;
  std::vector<Variable> variables_;
  std::vector<Facts> facts_;
  std::vector<Violation> warnings_;
};

// Returns "mm", "deg" or an empty name.
std::string_view UnitName(Measure measure);

}  // namespace mechc::part
