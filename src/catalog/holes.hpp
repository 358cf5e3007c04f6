// The places where `?` stands for a number, as in chomp(3x?) or rule[@f.lua,k=?](100).
#pragma once

#include <span>
#include <string>
#include <vector>

#include "nimber/natural.hpp"

namespace nimber {

struct Hole {
  size_t offset;
  std::string parameter;  ///< The rule's parameter that it is the whole of, if any.
};

/// None is in quotes, a file's name, a rule's text, a graph6 string or a code.
std::vector<Hole> find_holes(std::string_view text);

/// The text with a number in each hole.
std::string filled(std::string_view text, std::span<const Hole> holes, std::span<const Natural> numbers);

}  // namespace nimber
