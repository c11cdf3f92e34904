#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// A DXF is a list of groups, each a code and a value on two lines. Code 0 starts a record.
namespace mechc::drawing {

struct Group {
  int code;
  int line;                // This is the line of its value, counted from 1.
  std::string_view value;  // It has no outer spaces.

  // Refuses a value that is not a number.
  double Number() const;
  int Integer() const;
};

struct Record {
  std::string type;  // It is in capitals.
  int line;
  std::span<const Group> groups;

  // These return the first group with the code.
  const Group* Find(int code) const;
  std::string_view Text(int code) const;
  int Integer(int code) const;  // It is zero if there is no such group.
};

// Returns the groups up to EOF, without comments. They point into the text.
std::vector<Group> GroupsOf(std::string_view text);

// Removes the first record from the groups, which must not be empty.
Record TakeRecord(std::span<const Group>& groups);

}  // namespace mechc::drawing
