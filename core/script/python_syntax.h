#pragma once

// Writes the little Python that a script does not take from a file: literals, names, calls and
// assignments. A caller's text gets into a script only through Literal or Names, so it stays text.

#include <initializer_list>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace mechc::python {

using Arguments = std::vector<std::string>;

// Returns a string literal, on one line, that holds any UTF-8 text.
std::string Literal(std::string_view text);

// Returns the items between brackets: on one line if they fit, or else each on a line of its own.
std::string Bracketed(std::string_view open, const std::vector<std::string>& items,
                      std::string_view close);

// Returns the line `name = value`, with the comment if there is one.
std::string Assignment(std::string_view name, std::string_view value,
                       std::string_view comment = {});

// A call of a function.
class Call {
 public:
  explicit Call(std::string function, Arguments arguments = {})
      : function_(std::move(function)), arguments_(std::move(arguments)) {}

  // Adds a keyword argument, unless its value is the function's default.
  Call& With(std::string_view name, std::string_view value, std::string_view default_value = {});

  std::string Text() const { return Bracketed(function_ + "(", arguments_, ")"); }

 private:
  std::string function_;
  Arguments arguments_;
};

// Gives out names for variables, each once. None is a keyword, and none starts with an underscore.
class Names {
 public:
  // `reserved` are the names that the script's template has for itself.
  explicit Names(std::initializer_list<std::string> reserved = {});

  // Returns the text itself if it can be a name, or else an ASCII name that is close to it. The
  // fallback serves if the text has no ASCII letter or digit.
  std::string For(std::string_view text, std::string_view fallback);

 private:
  std::set<std::string> taken_;
};

}  // namespace mechc::python
