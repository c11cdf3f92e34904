#pragma once

// The text of a part's build123d script as it grows, and the values that its statements share. The
// writers in this folder each add one kind of statement to it.

#include "core/script/part_writer.h"

namespace mechc::python {

inline constexpr const char* kOrigin = "(0, 0, 0)";
inline constexpr const char* kOriginalPlace = "mechc.ORIGINAL";

inline std::string Bool(bool value) { return value ? "True" : "False"; }
inline std::string List(const Arguments& items) { return Bracketed("[", items, "]"); }

class ScriptText final : public PartWriter {
 public:
  explicit ScriptText(const part::History& history);

  using PartWriter::Edges;
  using PartWriter::Figure;
  using PartWriter::Function;
  using PartWriter::Helper;
  using PartWriter::Of;
  using PartWriter::Tuple;
  using PartWriter::WithHoleAt;
  using PartWriter::WithHoleSizes;

  const part::History& history() const { return history_; }

  // Returns the variable that holds a body.
  const std::string& Body(size_t body) const { return bodies_[body]; }
  const std::string& LastBody() const { return bodies_.back(); }

  std::string NewName(std::string_view text, std::string_view fallback) {
    return names_.For(text, fallback);
  }

  std::string Direction(const part::Vector& direction) override;
  std::string Plane(const part::Frame& frame);
  // Returns the function that lays out a strap profile.
  std::string Layout(std::string_view profile) { return "mechc." + modules_.UseLayout(profile); }

  // Starts a paragraph with a comment that names a step or a sketch.
  void Introduce(const std::string& path, const std::string& id);
  void Add(const Call& call) { code_ += call.Text() + '\n'; }
  void Assign(const std::string& name, const std::string& value, std::string_view comment = {}) {
    code_ += Assignment(name, value, comment);
  }
  void Assign(const std::string& name, const Call& call) { Assign(name, call.Text()); }
  // Assigns the value to a new variable, whose name is close to `stem`, and returns that.
  std::string Keep(std::string_view stem, const std::string& value);
  void SkipLine() { code_ += '\n'; }

  // Moves a variable's shape by the frame's origin, and then applies the frame's turns.
  void WritePlacement(const std::string& name, const part::Frame& frame);

  // Returns the whole script. `main` is the statement that runs unless the script is imported.
  std::string Finished(const std::string& main);

 private:
  std::string Parameters();

  std::vector<std::string> bodies_;
};

}  // namespace mechc::python
