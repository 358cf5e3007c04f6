#include "model/sum.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/text.hpp"
#include "nimber/error.hpp"

namespace nimber {

SumText::SumText(std::span<const GamePtr> games, Budget* budget) : games_(games), text_(games.empty() ? "nim(" : "") {
  ends_.reserve(games.size());
  const Ruleset* open = nullptr;
  for (const GamePtr& game : games) {
    const Ruleset& ruleset = game->ruleset();
    if (&ruleset == open && ruleset.is_heap_game()) {
      text_ += ',';
    } else {
      text_.append(open == nullptr ? "" : ") + ").append(ruleset.name()).append("(");
    }
    text_ += game->text();
    if (budget != nullptr) {
      budget->spend(60 * (text_.size() - (ends_.empty() ? 0 : ends_.back())));
      if (text_.capacity() > std::max<uint64_t>(memory_.bytes(), 1 << 20)) memory_.resize(text_.capacity(), *budget);
    }
    ends_.push_back(text_.size());
    open = &ruleset;
  }
  text_ += ')';
}

std::string SumText::after(const Choice& choice) const {
  const Game& moved = *games_[choice.component];
  const auto stays = [&](const GamePtr& part) { return &part->ruleset() == &moved.ruleset(); };
  if (choice.parts.empty() || !std::ranges::all_of(choice.parts, stays))
    return to_text(nimber::after(Parts(games_.begin(), games_.end()), choice));
  const std::string term = to_text(choice.parts);
  const size_t opening = moved.ruleset().name().size() + 1;
  const size_t end = ends_[choice.component];
  std::string text;
  text.reserve(text_.size() + term.size());
  text.append(text_, 0, end - moved.text().size()).append(term, opening, term.size() - opening - 1).append(text_, end);
  return text;
}

std::string to_text(std::span<const GamePtr> games, Budget* budget) { return SumText(games, budget).take(); }

std::string to_text(const Game& game) { return game.ruleset().name() + "(" + game.text() + ")"; }

Parts after(const Parts& games, const Choice& choice) {
  Parts next = games;
  const auto place = next.erase(next.begin() + static_cast<ptrdiff_t>(choice.component));
  next.insert(place, choice.parts.begin(), choice.parts.end());
  return next;
}

bool has_move(const Game& game, Budget& budget) {
  return !game.options([](const Parts& /*parts*/) { return false; }, budget);
}

LoopyValue loopy_value_of(const Parts& parts, Budget& budget) {
  if (parts.size() == 1) return parts[0]->loopy_value(budget);
  LoopyValue sum{0, 0, UINT32_MAX};
  for (const GamePtr& part : parts) sum.value ^= part->loopy_value(budget).value;
  return sum;
}

void check_convention(const Ruleset& ruleset, Convention convention) {
  if (convention == Convention::misere && !ruleset.traits().no_misere.empty())
    throw InputError(std::string(ruleset.traits().no_misere));
}

Move to_move(const Parts& games, const Choice& choice, Budget& budget, bool with_result) {
  return {games[choice.component]->describe(choice.parts, games.size() == 1 ? 0 : choice.component + 1, budget),
          with_result ? to_text(after(games, choice)) : "", choice.component};
}

std::vector<Reading> readings(const Parts& games) {
  std::vector<Reading> found;
  std::unordered_set<std::string> seen;
  for (const GamePtr& game : games) {
    std::optional<Reading> read = game->reading();
    if (read && seen.insert(read->source + read->text()).second) found.push_back(std::move(*read));
  }
  return found;
}

std::vector<Ruleset*> rulesets(const Parts& games) {
  std::vector<Ruleset*> found;
  std::unordered_set<const Ruleset*> seen;
  const Ruleset* last = nullptr;
  for (const GamePtr& game : games) {
    if (&game->ruleset() != last && seen.insert(&game->ruleset()).second) found.push_back(&game->ruleset());
    last = &game->ruleset();
  }
  return found;
}

bool is_all_of(const Parts& parts, const Ruleset& ruleset) {
  return std::ranges::all_of(parts, [&](const GamePtr& part) { return &part->ruleset() == &ruleset; });
}

std::string leaving(const Parts& parts) {
  const auto left = mapped(parts, [](const GamePtr& part) { return to_text(*part); });
  return "leave " + (left.empty() ? "nothing" : join(left, " + "));
}

std::string in_place(size_t place, const std::string& words) {
  return place == 0 ? words : fmt::format("game {}: {}", place, words);
}

}  // namespace nimber
