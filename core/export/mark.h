#pragma once

#include <string>
#include <string_view>

// The mark is a checksum by which a client tells an unedited file of ours from a user's work.
// It is the first "mechc-crc32=" in a file, and eight hexadecimal digits. They are the CRC-32 of
// the file without those digits and the four bytes after them, where a PNG has a CRC of its own.
// client/python/src/mechc/destinations.py and core/script/python/solid/step_file.py follow the same
// rule.
namespace mechc {

constexpr std::string_view kBlankMark = "mechc-crc32=00000000";

// Fills in the digits of the blank mark that starts at this offset.
void FillMark(std::string& file, size_t offset);

bool IsOurUneditedFile(std::string_view file);

}  // namespace mechc
