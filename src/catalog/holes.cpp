#include "catalog/holes.hpp"

#include "core/scanner.hpp"
#include "core/text.hpp"

namespace nimber {
namespace {

char visible_before(std::string_view text, size_t at) {
  const size_t found = text.substr(0, at).find_last_not_of(' ');
  return found == std::string_view::npos ? '\0' : text[found];
}

char visible_after(std::string_view text, size_t at) {
  const size_t found = text.find_first_not_of(' ', at + 1);
  return found == std::string_view::npos ? '\0' : text[found];
}

// The last character of the stretch that starts here and holds no hole; or this one.
size_t end_of_opaque(std::string_view text, size_t at) {
  const char own = text[at];
  const char next = visible_after(text, at);
  const bool opens_quote = next == '"' || next == '\'';
  if (own == '"' || (own == '\'' && std::string_view("[@'").find(visible_before(text, at)) != std::string_view::npos))
    return text.find(own, at + 1);
  if (own == '@' && !opens_quote) return text.find_first_of(",]) ", at);
  if (lower_case(text.substr(at, 3)) == "g6:") return text.find_first_of(") ", at);
  if (own != '[' || at < 4 || lower_case(text.substr(at - 4, 4)) != "rule" || next == '@' || opens_quote) return at;
  for (int depth = 0; at < text.size() && (depth += text[at] == '[' ? 1 : text[at] == ']' ? -1 : 0) > 0;) ++at;
  return at;
}

bool is_hole(std::string_view text, size_t at) {
  const std::string_view before = text.substr(0, at);
  const std::string_view after = text.substr(at + 1);
  const auto joins = [](char c) { return is_digit(c) || c == '?' || (is_letter(c) && lower(c) != 'x'); };
  const bool in_code =
      (before.ends_with('.') && !before.ends_with("..")) || (after.starts_with('.') && !after.starts_with(".."));
  return text[at] == '?' && !in_code && !before.empty() && !joins(before.back()) && (after.empty() || !joins(after[0]));
}

std::string parameter_at(std::string_view text, size_t at) {
  if (visible_before(text, at) != '=' || (visible_after(text, at) != ',' && visible_after(text, at) != ']')) return {};
  std::string_view name = text.substr(0, text.rfind('=', at));
  name = name.substr(0, name.find_last_not_of(' ') + 1);
  return std::string(name.substr(name.find_last_of(", ") + 1));
}

}  // namespace

std::vector<Hole> find_holes(std::string_view text) {
  std::vector<Hole> holes;
  for (size_t at = text.find('?') == std::string_view::npos ? text.size() : 0; at < text.size();) {
    if (is_hole(text, at)) holes.push_back({at, parameter_at(text, at)});
    at = std::min(end_of_opaque(text, at), text.size()) + 1;
  }
  return holes;
}

std::string filled(std::string_view text, std::span<const Hole> holes, std::span<const Natural> numbers) {
  std::string whole;
  size_t copied = 0;
  for (size_t i = 0; i < holes.size(); ++i) {
    // After plain digits, a sign would start another game or a range.
    const char next = visible_after(text, holes[i].offset);
    const std::string digits = numbers[i].to_string();
    whole.append(text, copied, holes[i].offset - copied)
        .append(next == '+' || next == '-' ? "(" + digits + ")" : digits);
    copied = holes[i].offset + 1;
  }
  return whole.append(text, copied);
}

}  // namespace nimber
