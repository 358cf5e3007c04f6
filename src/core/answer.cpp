#include "nimber/answer.hpp"

#include <set>

#include "core/text.hpp"

namespace nimber {

std::string_view name(Convention convention) { return convention == Convention::normal ? "normal" : "misere"; }

std::string_view name(Outcome outcome) {
  return std::array{"win", "loss", "draw", "unknown"}.at(static_cast<size_t>(outcome));
}

std::string_view name(Basis basis) {
  return std::array{"formula",        "proved period", "table",          "search",
                    "assumed period", "quotient",      "proved formula", "assumed formula"}
      .at(static_cast<size_t>(basis));
}

std::string_view name(PeriodStatus status) {
  return std::array{"proved", "observed", "none"}.at(static_cast<size_t>(status));
}

std::string basis(const std::vector<Ground>& grounds) {
  std::set<Basis> kinds;
  for (const Ground& ground : grounds) kinds.insert(ground.kind);
  return kinds.empty() ? "none" : join(mapped(kinds, [](Basis kind) { return std::string(name(kind)); }), ", ");
}

std::string Reading::text() const {
  std::vector<std::string> facts;
  if (vertices) facts.push_back(fmt::format("{} {}", *vertices, *vertices == 1 ? "vertex" : "vertices"));
  if (edges) facts.push_back(counted(*edges, "edge"));
  if (ground) facts.push_back("the ground " + shorten(*ground, 60));
  std::string sentence = fmt::format("{} as {}", shorten(source, 60), format.empty() ? "a graph" : format);
  if (!facts.empty()) sentence += " with " + list_in_words(facts, "and");
  for (const std::string& note : notes) sentence += "; " + note;
  return sentence;
}

std::string Table::text(size_t index) const {
  const Natural value = values[index];
  return has_infinite && value == kDrawn ? "draw" : has_infinite && value == kInfinite ? "inf" : value.to_string();
}

void ValueList::push_back(const Natural& value) {
  if (wide_.empty() && value <= UINT32_MAX) {
    narrow_.push_back(static_cast<uint32_t>(value.capped()));
  } else {
    wide_.push_back(value);
  }
}

}  // namespace nimber
