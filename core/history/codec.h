#pragma once

#include <string>

#include "core/history/history.h"
#include "core/rejection/rejection.h"

// Turns the values that the server and its workers exchange into bytes and back. The bytes suit
// only a program of the same release. Numbers keep their values and lose their formulas.
namespace mechc::part {

std::string Encode(const History& history);
std::string Encode(const Step& step);
std::string Encode(const Sketch& sketch);
History DecodeHistory(const std::string& bytes);

// Any value in a worker's violation is a length, or an angle if its parameter ends in _deg.
std::string Encode(const Violation& violation);
Violation DecodeViolation(const std::string& bytes);

}  // namespace mechc::part
