// Treblecross: write X in an empty cell, and three in a row win (Winning Ways, chapter 4).
//
// An X within two cells of another lets the other player finish, so the game is played on the safe cells. A run of m
// of those is a heap of m + 2 in the octal game 0.007. Once none is left, a player must write where it loses, and the
// reply ends the game; that pair of moves changes no value.
#include "core/limits.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "core/to_size.hpp"
#include "games/coin_values.hpp"
#include "games/games.hpp"
#include "model/adapter.hpp"

namespace nimber {
namespace {

struct Strips {
  std::string cells;  ///< '.' and 'X', with '|' between strips.

  [[nodiscard]] char at(size_t cell) const { return cell < cells.size() ? cells[cell] : '|'; }
  [[nodiscard]] bool is_over() const { return cells.find("XXX") != std::string::npos; }
  [[nodiscard]] Strips marked(size_t cell) const {
    Strips next = *this;
    return next.cells[cell] = 'X', next;
  }

  /// The most X in any three cells of its strip that hold this empty one; -1 if the strip is shorter.
  [[nodiscard]] int company(size_t cell) const {
    int most = -1;
    for (size_t first = std::max<size_t>(cell, 2) - 2; first <= cell; ++first) {
      const std::array three{at(first), at(first + 1), at(first + 2)};
      if (std::ranges::count(three, '|') == 0) most = std::max(most, static_cast<int>(std::ranges::count(three, 'X')));
    }
    return most;
  }
  [[nodiscard]] bool is_safe(size_t cell) const {
    return at(cell) == '.' && company(cell) < 1 && at(cell - 1) != 'X' && at(cell + 1) != 'X';
  }

  enum class Phase : uint8_t { finishing, safe, cornered };
  /// The cells that may be written, and why.
  [[nodiscard]] std::pair<Phase, std::vector<size_t>> choices() const {
    std::array<std::vector<size_t>, 3> kinds;
    for (size_t cell = is_over() ? cells.size() : 0; cell < cells.size(); ++cell) {
      const int others = cells[cell] == '.' ? company(cell) : 0;
      if (others > 0 || is_safe(cell)) kinds[others == 2 ? 0 : others == 1 ? 2 : 1].push_back(cell);
    }
    const size_t first = !kinds[0].empty() ? 0 : !kinds[1].empty() ? 1 : 2;
    return {static_cast<Phase>(first), std::move(kinds[first])};
  }

  /// Cells are numbered from 1, on through the strips.
  [[nodiscard]] size_t number(size_t cell) const {
    return cell + 1 - static_cast<size_t>(std::ranges::count(std::string_view(cells).substr(0, cell), '|'));
  }

  [[nodiscard]] size_t hash() const { return std::hash<std::string>{}(cells); }
  friend bool operator==(const Strips&, const Strips&) = default;
};

class Treblecross {
 public:
  using Position = Strips;
  using Left = std::span<const Strips>;

  static std::string name() { return "treblecross"; }
  static std::string description() {
    return "write X in an empty cell, and three in a row win. A player who can win must, and one with a safe cell may "
           "not write within two of an X";
  }
  static Traits traits() {
    return {.no_misere = "treblecross leaves out moves that matter in misère play; that game is notakto(1xN) --misere"};
  }
  static Presentation presentation() {
    return {.usual_start = "15",
            .reading = "three in a row end all strips in one pair of brackets, but no other game of a sum"};
  }
  [[nodiscard]] std::string ground(Basis basis) const {
    if (basis == Basis::formula) return "whoever can make three in a row wins, and a player with no safe cell loses";
    return "a run of m safe cells is a heap of m + 2 in 0.007, " + heaps_->ground(basis);
  }
  [[nodiscard]] Sequence& sequence() const { return *sequence_; }

  static std::string text(const Strips& strips) {
    const bool is_blank = strips.cells.find_first_not_of('.') == std::string::npos;
    return is_blank ? std::to_string(strips.cells.size()) : strips.cells;
  }

  static Scene scene(const Strips& strips) {
    constexpr size_t kDrawnCells = 30;
    if (strips.cells.empty() || strips.cells.size() > kDrawnCells || strips.cells.find('|') != std::string::npos)
      return {};
    Scene drawn{Scene::Kind::grid, {}, {strips.cells}};
    for (size_t cell = 1; cell <= strips.cells.size(); ++cell) drawn.labels.push_back(std::to_string(cell));
    return drawn;
  }

  static Strips read(Scanner& in) {
    const size_t start = in.skip_spaces();
    Strips strips;
    do {
      in.skip_spaces();
      if (!strips.cells.empty()) strips.cells += '|';
      if (is_digit(in.peek()) || in.peek() == '(') {
        const uint64_t length = read_number(in).capped(limit::kStripCells + 1);
        in.keep_within(strips.cells.size() + length, limit::kStripCells, "cells", start);
        strips.cells.append(to_size(length), '.');
        continue;
      }
      const std::string_view drawn = in.take_while([](char c) { return c == '.' || lower(c) == 'x'; });
      if (drawn.empty() || is_letter(in.peek()) || is_digit(in.peek()))
        in.fail_expecting("a length such as 20, or cells such as X.....X");
      for (const char cell : drawn) strips.cells += cell == '.' ? cell : 'X';
      in.keep_within(strips.cells.size(), limit::kStripCells, "cells", start);
    } while (in.accept("|") || in.accept(","));
    if (strips.cells.ends_with('|')) strips.cells.erase(strips.cells.find_last_not_of('|') + 1);
    while (strips.cells.find("||") != std::string::npos) strips.cells = replace_all(strips.cells, "||", "|");
    return strips;
  }

  static Strips from_list(std::span<const Natural> lengths) {
    Strips strips;
    for (const Natural& length : lengths) {
      if (length + strips.cells.size() > limit::kStripCells)
        throw InputError(fmt::format("this passes the limit of {} cells", limit::kStripCells));
      strips.cells.append(strips.cells.empty() || length == 0 ? "" : "|").append(to_size(length.capped()), '.');
    }
    return strips;
  }

  static bool options(const Strips& strips, const Visit<Strips>& visit) {
    return std::ranges::all_of(strips.choices().second,
                               [&](size_t cell) { return visit_one(visit, strips.marked(cell)); });
  }

  std::optional<Valuation> value(const Strips& strips, Effort /*effort*/, Budget& budget) const {
    budget.spend(20 * strips.cells.size());
    const auto [phase, cells] = strips.choices();
    Valuation sum{phase == Strips::Phase::finishing ? 1 : 0};
    for (const auto& [first, length] : phase == Strips::Phase::safe ? runs(cells) : Runs()) {
      const Valuation own = run_value(length, budget);
      sum = {sum.value ^ own.value, own.basis};
    }
    return sum;
  }

  bool moves_to(const Strips& strips, const Natural& wanted, const Visit<Strips>& visit, Budget& budget) const {
    const auto [phase, cells] = strips.choices();
    if (phase != Strips::Phase::safe)
      return wanted != (phase == Strips::Phase::finishing ? 0 : 1) || options(strips, visit);
    const Natural change = value(strips, Effort::full, budget).value_or(Valuation()).value ^ wanted;
    const auto beyond = [&](size_t count) { return run_value(std::max<size_t>(count, 2) - 2, budget).value; };
    for (const auto& [first, length] : runs(cells)) {
      for (size_t i = 0; i < length; ++i) {
        if ((beyond(i) ^ beyond(length - 1 - i) ^ change) != run_value(length, budget).value) continue;
        budget.spend(strips.cells.size());
        if (!visit_one(visit, strips.marked(first + i))) return false;
      }
    }
    return true;
  }

  static bool allows(const Strips& strips, Left left) {
    if (left.size() != 1 || left[0].cells.size() != strips.cells.size()) return false;
    const size_t cell = changed(strips, left[0]);
    return std::ranges::binary_search(strips.choices().second, cell) && strips.marked(cell) == left[0];
  }

  static std::string describe(const Strips& strips, Left left) {
    return fmt::format("write X in cell {}", strips.number(changed(strips, left[0])));
  }

  static std::optional<std::vector<Strips>> read_move(const Strips& strips, Phrase phrase) {
    for (const char* word : {"write", "mark", "play", "x", "cell"}) phrase.use(word);
    if (!phrase.words.empty() || phrase.numbers.size() != 1 || phrase.take || phrase.to) return std::nullopt;
    for (size_t cell = 0, number = 0; cell < strips.cells.size(); ++cell) {
      if (strips.cells[cell] != '|' && ++number == phrase.numbers[0]) return std::vector{strips.marked(cell)};
    }
    return std::nullopt;
  }

 private:
  using Runs = std::vector<std::pair<size_t, size_t>>;  // The first cell, and the length.

  static Runs runs(const std::vector<size_t>& cells) {
    Runs all;
    for (const size_t cell : cells) {
      if (all.empty() || all.back().first + all.back().second != cell) all.emplace_back(cell, 0);
      ++all.back().second;
    }
    return all;
  }

  static size_t changed(const Strips& before, const Strips& after) {
    return static_cast<size_t>(std::ranges::mismatch(before.cells, after.cells).in1 - before.cells.begin());
  }

  Valuation run_value(size_t length, Budget& budget) const {
    return budget.spend(30), heaps_->sequence()->value(length + 2, budget);
  }

  RulesetPtr heaps_ = make_code(parse_code("0.007"), "0.007");
  std::shared_ptr<Sequence> sequence_ = coin_sequence(
      [heaps = heaps_](const Natural& length, Budget& budget) { return heaps->sequence()->value(length + 2, budget); });
};

constexpr Shortcut kOfTreblecross = kValue | kMovesTo | kAllows | kSequence | kFromList | kTraits | kPresentation |
                                    kGround | kScene | kDescribe | kReadMove;

}  // namespace

RulesetPtr read_treblecross(Scanner& /*in*/) { return make_ruleset<kOfTreblecross>(Treblecross()); }

}  // namespace nimber
