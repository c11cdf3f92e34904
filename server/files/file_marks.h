#pragma once

#include "mechc/v1/file.pb.h"

namespace mechc::server {

// Puts the mark of core/export/mark.h in the file, where readers of its format pass over it.
void AddMark(v1::File& file);

}  // namespace mechc::server
