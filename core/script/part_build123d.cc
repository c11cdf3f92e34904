#include "core/script/scripts.h"
namespace mechc {
std::string WriteBuild123d(const part::Plan&) { return ""; }
}  // namespace mechc
