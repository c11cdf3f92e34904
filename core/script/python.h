#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

// Writing Python around a caller's text.
namespace mechc::python {

// The text of core/script/python/NAME.py, which is built into the program.
std::string_view Source(std::string_view name);

// A string literal, on one line, that holds any UTF-8 text.
std::string Literal(std::string_view text);

// Modules whose top-level functions and classes a script takes as it needs them. Two empty lines
// part the definitions. What comes before the first, such as imports, is the script's to write.
class Library {
 public:
  explicit Library(std::initializer_list<std::string_view> modules);

  // The definitions that the code needs, in the modules' order. Each ends with two empty lines.
  std::string NeededBy(std::string_view code) const;

  // Whether a script's variable of this name would hide something that a definition may use.
  bool Uses(const std::string& name) const { return globals_.contains(name); }

 private:
  std::vector<std::string_view> definitions_;
  std::map<std::string_view, size_t> places_;
  std::set<std::string> globals_;
};

// Gives out variable names, each once.
class Names {
 public:
  // `own` are the script's other globals.
  Names(const Library& library, std::set<std::string> own)
      : library_(library), taken_(std::move(own)) {}

  // The text itself if it can be a name, or else as like it as may be, in ASCII. If nothing is left
  // of it, the fallback.
  std::string For(std::string_view text, std::string_view fallback);

 private:
  const Library& library_;
  std::set<std::string> taken_;
};

}  // namespace mechc::python
