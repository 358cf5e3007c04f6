#include "nimber/family.hpp"

#include <unordered_set>

#include "api/slice.hpp"
#include "catalog/catalog.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "input/game_list.hpp"
#include "nimber/error.hpp"

namespace nimber {
namespace {

// FNV-1a. It is stored in surveys, so it must not vary as std::hash may.
std::string checksum_of(std::string_view bytes) {
  uint64_t hash = 0xCBF29CE484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return fmt::format("{:016x}", hash);
}

class Gatherer {
 public:
  explicit Gatherer(const Limits& limits) : limits_(limits), budget_(limits) {}

  void add_pattern(const std::string& pattern) {
    expand_pattern(pattern, [&](const std::string& game) { add_game(game); });
  }

  void add_file(const std::string& path) {
    if (!limits_.read_file) throw InputError("files cannot be read here; name the games in place of @file");
    const input::GameList list = input::read_game_list(limits_.read_file(path), path, game_names(), budget_);
    if (list.games.empty()) throw InputError(path + " holds no games; expected one on each line, such as 0.77");
    family_.notes.insert(family_.notes.end(), list.notes.begin(), list.notes.end());
    for (const auto& [line, text] : list.games) {
      try {
        add_pattern(text);
      } catch (const InputError& error) {
        throw InputError(fmt::format("{}, line {}: {}", path, line, error.what()), line);
      }
    }
  }

  Family finish() { return std::move(family_); }

 private:
  void add_game(const std::string& text) {
    budget_.reached("games read", names_.size());
    budget_.spend(10'000);
    std::string checksum;
    Limits noting = limits_;
    if (limits_.read_file) {
      noting.read_file = [&](const std::string& path) {
        std::string bytes = limits_.read_file(path);
        checksum += checksum_of(bytes);
        return bytes;
      };
    }
    Budget own(noting);
    const RulesetPtr ruleset = read_game_or_slice(text, own);
    if (ruleset->sequence() == nullptr)
      throw InputError(fmt::format("{} is not played on single heaps, so it cannot be surveyed", ruleset->name()));
    if (!names_.insert(ruleset->name()).second) return;
    if (names_.size() > limit::kFamilyGames)
      throw InputError(fmt::format("the family passes the limit of {} games", limit::kFamilyGames));
    memory_.add(200 + 2 * ruleset->name().size(), budget_);
    family_.members.push_back({ruleset->name(), checksum});
  }

  const Limits& limits_;
  Budget budget_;
  Reservation memory_;
  Family family_;
  std::unordered_set<std::string> names_;
};

}  // namespace

Family family(const std::vector<std::string>& patterns, const Limits& limits) {
  Gatherer gatherer(limits);
  for (const std::string& pattern : patterns) {
    if (pattern.starts_with('@')) {
      gatherer.add_file(pattern.substr(1));
    } else {
      gatherer.add_pattern(pattern);
    }
  }
  return gatherer.finish();
}

}  // namespace nimber
