#pragma once

// Assembles a script of one file from the Python in core/script/python, which is built into the
// program. A script is a template with whole modules pasted into it:
//
//   python::Modules modules;
//   modules.Add("solid/holes");
//   return modules.Fill("part_script", {{"steps", "part = mechc.drill_hole(part, 8)\n"}});

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace mechc::python {

// Returns the text of core/script/python/NAME.py.
std::string_view Source(std::string_view name);

// The modules that one script needs.
class Modules {
 public:
  // Adds a module, after the modules that it imports. A module is added only once.
  void Add(const std::string& name);

  // Returns templates/NAME.py with its slots filled. A slot is a line that ends with a comment such
  // as `# <steps>`. The whole line gives way to the slot's code, which is indented as the line was.
  // The slots `imports` and `modules` are filled from the modules that were added.
  std::string Fill(std::string_view name, std::map<std::string, std::string> slots) const;

 private:
  std::set<std::string> names_;
  std::set<std::string> imports_;  // The lines that import from outside core/script/python.
  std::string code_;
};

}  // namespace mechc::python
