#pragma once

// Assembles a script of one file from the Python in core/script/python, which is built into the
// program. A script is a template with whole modules pasted into it:
//
//   python::Modules modules;
//   const Call call(modules.Use("solid", "make_sphere"), {"8"});
//   return modules.Fill("part_script", {{"steps", Assignment("part", call.Text())}});

#include <map>

#include "core/script/python_syntax.h"

namespace mechc::python {

// This holds the text of each core/script/python/NAME.py, by NAME.
const std::map<std::string_view, std::string_view>& Sources();

// The modules that one script needs.
class Modules {
 public:
  // Adds the module of this folder that defines a function or a class, and returns that same name.
  std::string Use(std::string_view folder, const std::string& name);

  // Adds the module that lays out a profile, and returns a name such as `lay_out_three_fin`.
  std::string UseLayout(std::string_view profile);

  // Returns templates/NAME.py with its slots filled. A slot is a line that ends with a comment such
  // as `# <steps>`. The whole line gives way to the slot's code, which is indented as the line was.
  // The slots `imports` and `modules` are filled from the modules that were added.
  std::string Fill(std::string_view name, std::map<std::string, std::string> slots) const;

 private:
  // Adds a module, after the modules that it imports. A module is added only once.
  void Add(const std::string& name);

  std::set<std::string> names_;
  std::set<std::string> imports_;  // The lines that import from outside core/script/python.
  std::string code_;
};

}  // namespace mechc::python
