#include "core/drawing/svg/xml.h"

#include <algorithm>
#include <cstring>
#include <exception>
#include <memory>
#include <numeric>

// This declares the limits on entities, which Debian's Expat has.
#define XML_DTD
#include <expat.h>
#include <fmt/format.h>

#include "core/drawing/bounds.h"
#include "core/drawing/refusal.h"
#include "core/drawing/text.h"

namespace mechc::drawing {
namespace {

std::string ShortName(std::string_view name) {
  const size_t space = name.rfind(' ');
  if (space == std::string_view::npos) return std::string(name);
  const std::string_view uri = name.substr(0, space);
  std::string local(name.substr(space + 1));
  if (uri == "http://www.w3.org/2000/svg" || uri == "http://www.w3.org/1999/xlink") return local;
  return (uri == "http://www.inkscape.org/namespaces/inkscape" ? "inkscape:" : "other:") + local;
}

class TreeBuilder {
 public:
  explicit TreeBuilder(bool is_utf8)
      : parser_(XML_ParserCreateNS(is_utf8 ? "UTF-8" : nullptr, ' '), XML_ParserFree) {
    XML_Parser parser = parser_.get();
    XML_SetUserData(parser, this);
    XML_SetElementHandler(parser, Guarded<&TreeBuilder::Start>, Guarded<&TreeBuilder::End>);
    XML_SetCharacterDataHandler(parser, Guarded<&TreeBuilder::AddText>);
    XML_SetStartNamespaceDeclHandler(parser, Guarded<&TreeBuilder::CheckNamespace>);
    XML_SetEntityDeclHandler(parser, Guarded<&TreeBuilder::CheckEntity>);
    XML_SetUnknownEncodingHandler(parser, ReadAsLatin1, nullptr);
    constexpr float kMostGrowth = 2;  // Expat applies this only beyond the first 8 MiB.
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser, kMostGrowth);
  }

  Element Build(std::string_view text) && {
    XML_Parser parser = parser_.get();
    const auto status = XML_Parse(parser, text.data(), static_cast<int>(text.size()), XML_TRUE);
    if (fault_) std::rethrow_exception(fault_);
    if (status == XML_STATUS_OK) return std::move(open_.front().children.front());
    const XML_Error error = XML_GetErrorCode(parser);
    if (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN) {
      Refuse(Reason::kFileCutShort, "ends within an element; send the whole file");
    }
    Refuse(Reason::kBadFile, fmt::format("is not sound XML on line {}: {}",
                                         XML_GetCurrentLineNumber(parser), XML_ErrorString(error)));
  }

 private:
  // An exception must not pass through Expat, which is written in C.
  template <auto kMethod, typename... Arguments>
  static void Guarded(void* data, Arguments... arguments) {
    auto& builder = *static_cast<TreeBuilder*>(data);
    if (builder.fault_) return;
    try {
      (builder.*kMethod)(arguments...);
    } catch (...) {
      builder.fault_ = std::current_exception();
      XML_StopParser(builder.parser_.get(), XML_FALSE);
    }
  }

  // Only the names of layers could be misread, since all of the geometry is in ASCII.
  static int ReadAsLatin1(void* /*data*/, const char* /*name*/, XML_Encoding* encoding) {
    std::iota(std::begin(encoding->map), std::end(encoding->map), 0);
    return XML_STATUS_OK;
  }

  void Start(const char* name, const char** attributes) {
    RequireAtMost(kMostNesting, open_.size() - 1, "levels of nesting");
    RequireAtMost(2 * kMostNameBytes, std::strlen(name), "bytes in one name");
    RequireAtMost(kMostEntities, ++element_count_, "elements");
    Element& element = open_.emplace_back(ShortName(name), XML_GetCurrentLineNumber(parser_.get()));
    for (; *attributes != nullptr; attributes += 2) {
      const std::string_view value = attributes[1];
      RequireAtMost(kMostAttributes, ++attribute_count_, "attributes");
      CountBytes(value.size() + ShortName(attributes[0]).size());
      element.attributes[ShortName(attributes[0])] = Trimmed(value);
    }
  }

  void End(const char* /*name*/) {
    Element element = std::move(open_.back());
    open_.pop_back();
    open_.back().children.push_back(std::move(element));
  }

  void AddText(const char* text, int size) {
    CountBytes(size);
    if (open_.back().name == "style") open_.back().text.append(text, size);
  }

  // Expat repeats a namespace in each name that has it.
  void CheckNamespace(const char* /*prefix*/, const char* uri) {
    if (uri != nullptr) RequireAtMost(kMostNameBytes, std::strlen(uri), "bytes in one name");
  }

  // Illustrator declares entities of plain text, and those are all that is needed.
  void CheckEntity(const char* name, int /*is_parameter*/, const char* value, int size,
                   const char* /*base*/, const char* /*system_id*/, const char* /*public_id*/,
                   const char* /*notation*/) {
    if (value != nullptr && std::count(value, value + size, '&') == 0) return;
    Refuse(Reason::kBadFile,
           fmt::format("declares the entity {} on line {}, which refers to another entity or file",
                       Shown(name), XML_GetCurrentLineNumber(parser_.get())));
  }

  void CountBytes(size_t count) {
    byte_count_ += count;
    RequireAtMost(kMostBytes, byte_count_, "bytes once its entities are replaced");
  }

  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_;
  std::vector<Element> open_{1};  // The first stands for the document.
  size_t element_count_ = 0;
  size_t attribute_count_ = 0;
  size_t byte_count_ = 0;
  std::exception_ptr fault_;
};

}  // namespace

std::string_view Element::operator[](std::string_view attribute) const {
  const auto found = attributes.find(attribute);
  return found != attributes.end() ? std::string_view(found->second) : "";
}

Element ParseXml(std::string_view text, bool is_utf8) { return TreeBuilder(is_utf8).Build(text); }

std::string_view Trimmed(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n\f";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kSpaces)));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

void RefuseElement(const Element& element, std::string_view what) {
  Refuse(Reason::kBadFile, fmt::format("has an element {} on line {} that {}", Shown(element.name),
                                       element.line, what));
}

}  // namespace mechc::drawing
