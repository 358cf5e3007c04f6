// The product of two coin games, on a grid. A move takes the rows of a move in the first game and the columns of one in
// the second, and turns every coin where they cross; the last of those must go from heads to tails.
//
// By the Tartan theorem (Winning Ways, chapter 14) a head's value is the nim product of its row's and its column's. So
// a move changes the value by the product of the changes in the two games.
#include <set>

#include "core/limits.hpp"
#include "core/nim_field.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "core/to_size.hpp"
#include "games/coins.hpp"
#include "games/games.hpp"
#include "model/adapter.hpp"
#include "model/sum.hpp"

namespace nimber {
namespace {

struct CoinGrid {
  using Cell = std::array<Natural, 2>;  ///< The row and the column, from 1.

  std::vector<Cell> heads;          ///< Sorted.
  std::array<size_t, 2> size = {};  ///< Of a grid written as HT|TH; zeros for one written as its heads.

  [[nodiscard]] CoinGrid turned(const CoinSet& rows, const CoinSet& columns) const {
    if (rows.count() * columns.count() > limit::kGridHeads)
      throw Undecided(fmt::format("a move turns more than the limit of {} coins", limit::kGridHeads));
    std::vector<Cell> cells;
    rows.each([&](const Natural& row) {
      return columns.each([&](const Natural& column) { return cells.push_back({row, column}), true; });
    });
    CoinGrid next{{}, size};
    std::ranges::set_symmetric_difference(heads, cells, std::back_inserter(next.heads));
    return next;
  }

  /// The rows and the columns in which the two differ.
  [[nodiscard]] std::array<CoinSet, 2> lines_to(const CoinGrid& next) const {
    std::vector<Cell> cells;
    std::ranges::set_symmetric_difference(heads, next.heads, std::back_inserter(cells));
    const auto along = [&](size_t axis) {
      std::set<Natural> lines;
      for (const Cell& cell : cells) lines.insert(cell[axis]);
      return CoinSet::of(std::vector(lines.begin(), lines.end()));
    };
    return {along(0), along(1)};
  }

  [[nodiscard]] size_t hash() const {
    size_t sum = size[1];
    for (const Cell& cell : heads) sum = hash_of_numbers(cell, sum);
    return sum;
  }
  friend bool operator==(const CoinGrid&, const CoinGrid&) = default;
};

class Tartan {
 public:
  using Position = CoinGrid;
  using Left = std::span<const CoinGrid>;

  explicit Tartan(std::array<RulesetPtr, 2> games) : games_(std::move(games)) {}

  [[nodiscard]] std::string name() const { return fmt::format("tartan[{},{}]", games_[0]->name(), games_[1]->name()); }
  [[nodiscard]] std::string description() const {
    return fmt::format(
        "turn the coins where the rows of a move in {} cross the columns of a move in {}, the last from heads to tails",
        games_[0]->name(), games_[1]->name());
  }
  static Presentation presentation() { return {.reads_names = true, .axes = {"row", "column"}}; }
  static std::string ground(Basis /*basis*/) {
    return "a head has the nim product of the values of its row and its column (the Tartan theorem)";
  }

  static std::vector<std::string> rows(const CoinGrid& grid) {
    std::vector<std::string> faces(grid.size[0], std::string(grid.size[1], 'T'));
    for (const auto& [row, column] : grid.heads) faces[to_size(row.capped() - 1)][to_size(column.capped() - 1)] = 'H';
    return faces;
  }

  static std::string text(const CoinGrid& grid) {
    if (grid.size[0] > 0) return join(rows(grid), "|");
    const auto cells =
        mapped(grid.heads, [](const CoinGrid::Cell& cell) { return cell[0].to_string() + "x" + cell[1].to_string(); });
    return cells.empty() ? "heads" : "heads " + join(cells, ",");
  }

  static Scene scene(const CoinGrid& grid) {
    constexpr size_t kDrawnSide = 24;
    if (grid.size[0] == 0 || std::ranges::max(grid.size) > kDrawnSide) return {};
    Scene drawn{Scene::Kind::grid, {}, rows(grid)};
    for (size_t column = 1; column <= grid.size[1]; ++column) drawn.labels.push_back(std::to_string(column));
    return drawn;
  }

  static CoinGrid read(Scanner& in) {
    const size_t start = in.skip_spaces();
    if (in.word() == "heads") return read_heads(in, start);
    in.rewind(start);
    CoinGrid grid;
    const auto is_face = [](char c) { return lower(c) == 'h' || lower(c) == 't'; };
    do {
      const size_t mark = in.skip_spaces();
      const std::string_view faces = in.take_while(is_face);
      if (faces.empty() || is_letter(in.peek()) || is_digit(in.peek()))
        in.fail_expecting("rows of coins such as HT|TH, or the rows and columns of the heads, as in heads 1x1,2x2");
      if (++grid.size[0] == 1) grid.size[1] = faces.size();
      if (faces.size() != grid.size[1])
        in.fail(fmt::format("row {} has {}; expected {}, as in row 1", grid.size[0], counted(faces.size(), "coin"),
                            grid.size[1]),
                mark);
      in.keep_within(uint64_t{grid.size[0]} * grid.size[1], limit::kGridHeads, "coins", start);
      for (size_t column = 0; column < faces.size(); ++column) {
        if (lower(faces[column]) == 'h') grid.heads.push_back({grid.size[0], column + 1});
      }
    } while (in.accept("|") || in.accept("/") || (in.skip_spaces(), is_face(in.peek())));
    return grid;
  }

  /// One head; 0 is no row or column.
  static CoinGrid from_numbers(const Natural& row, const Natural& column) {
    return row == 0 || column == 0 ? CoinGrid() : CoinGrid{{{row, column}}};
  }

  static std::vector<CoinGrid> pieces(const CoinGrid& grid) { return {{grid.heads}}; }

  [[nodiscard]] bool options(const CoinGrid& grid, const Visit<CoinGrid>& visit) const {
    Budget free({.seconds = std::nullopt});
    return std::ranges::all_of(grid.heads, [&](const CoinGrid::Cell& head) {
      const auto with_rows = [&](const Parts& down) {
        const auto with_columns = [&](const Parts& across) {
          return visit_one(visit, grid.turned(lines(head[0], down), lines(head[1], across)));
        };
        return lone(1, head[1])->options(with_columns, free);
      };
      return !has_move(*lone(1, head[1]), free) || lone(0, head[0])->options(with_rows, free);
    });
  }

  [[nodiscard]] bool allows(const CoinGrid& grid, Left left) const {
    if (left.size() != 1 || left[0].size != grid.size || left[0] == grid) return false;
    const std::array<CoinSet, 2> both = grid.lines_to(left[0]);
    const CoinGrid::Cell head{both[0].edges.back() - 1, both[1].edges.back() - 1};
    Budget free({.seconds = std::nullopt});
    const auto is_move = [&](size_t axis) {
      std::vector<Natural> others;
      both[axis].each([&](const Natural& line) { return others.push_back(line), true; });
      others.pop_back();
      return lone(axis, head[axis])->allows({games_[axis]->from_numbers(others)}, free);
    };
    return std::ranges::binary_search(grid.heads, head) && is_move(0) && is_move(1) &&
           grid.turned(both[0], both[1]) == left[0];
  }

  std::optional<Valuation> value(const CoinGrid& grid, Effort /*effort*/, Budget& budget) const {
    Valuation sum;
    for (const CoinGrid::Cell& head : grid.heads) {
      budget.spend(500);
      const Valuation down = lone(0, head[0])->value(Effort::full, budget);
      const Valuation across = lone(1, head[1])->value(Effort::full, budget);
      sum = {sum.value ^ nim_product(down.value, across.value, budget),
             std::max({sum.basis, down.basis, across.basis})};
    }
    return sum;
  }

  // Each move of the first game asks for one change in the second.
  bool moves_to(const CoinGrid& grid, const Natural& wanted, const Visit<CoinGrid>& visit, Budget& budget) const {
    const Natural change = value(grid, Effort::full, budget).value_or(Valuation()).value ^ wanted;
    return change == 0 || std::ranges::all_of(grid.heads, [&](const CoinGrid::Cell& head) {
             const GamePtr row = lone(0, head[0]);
             const GamePtr column = lone(1, head[1]);
             const auto value_of = [&](const GamePtr& game) { return game->value(Effort::full, budget).value; };
             const auto with_rows = [&](const Parts& down) {
               const Natural share =
                   nim_product(change, nim_inverse(value_of(row) ^ value_of(down[0]), budget), budget);
               const auto with_columns = [&](const Parts& across) {
                 const CoinGrid next = grid.turned(lines(head[0], down), lines(head[1], across));
                 return budget.spend(200 * next.heads.size()), visit_one(visit, next);
               };
               return column->moves_to(value_of(column) ^ share, with_columns, budget);
             };
             return row->options(with_rows, budget);
           });
  }

  static std::string describe(const CoinGrid& grid, Left left) {
    const std::array<CoinSet, 2> both = grid.lines_to(left[0]);
    const auto named = [](const char* kind, const CoinSet& set) {
      std::vector<std::string> lines;
      set.each([&](const Natural& line) { return lines.push_back(line.to_string()), true; });
      return fmt::format("{}{} {}", kind, lines.size() == 1 ? "" : "s", list_in_words(lines, "and"));
    };
    return fmt::format("turn {} in {}", named("row", both[0]), named("column", both[1]));
  }

  static std::optional<std::vector<CoinGrid>> read_move(const CoinGrid& grid, const Phrase& phrase) {
    const std::string text = lower_case(phrase.text);
    const size_t rows = text.find("row");
    const size_t columns = text.find("col");
    if (rows > columns || columns == std::string::npos) return std::nullopt;
    std::array<std::vector<Natural>, 2> lines;
    Scanner in(text);
    for (in.rewind(rows); !in.at_end(); in.advance()) {
      if (is_digit(in.peek()))
        lines[in.mark() < columns ? 0 : 1].push_back(Natural::from_digits(in.take_while(is_digit)));
    }
    for (size_t axis = 0; axis < 2; ++axis) {
      const auto is_outside = [&](const Natural& line) {
        return line == 0 || (grid.size[axis] > 0 && line > grid.size[axis]);
      };
      if (lines[axis].empty() || std::ranges::any_of(lines[axis], is_outside)) return std::nullopt;
    }
    return std::vector{grid.turned(CoinSet::of(lines[0]), CoinSet::of(lines[1]))};
  }

 private:
  static CoinGrid read_heads(Scanner& in, size_t start) {
    CoinGrid grid;
    const auto line = [&] {
      const size_t mark = in.skip_spaces();
      // To read_number, "0x3" is hexadecimal.
      if (in.peek() == '0') in.fail("rows and columns are numbered from 1", mark);
      if (!is_digit(in.peek())) in.fail_expecting("a head's row and column, as in 2x3");
      const size_t digits = in.take_while(is_digit).size();
      if (lower(in.peek()) == 'x' && digits < 20) return Natural::from_digits(in.since(mark));
      in.rewind(mark);
      const Natural number = read_number(in);
      return number > 0 ? number : (in.fail("rows and columns are numbered from 1", mark), number);
    };
    for (in.skip_spaces(); is_digit(in.peek()); in.accept(","), in.skip_spaces()) {
      const Natural row = line();
      if (!in.accept("x") && !in.accept("X")) in.fail_expecting("'x' and the head's column, as in 2x3");
      grid.heads.push_back({row, line()});
      in.keep_within(grid.heads.size(), limit::kGridHeads, "heads", start);
    }
    std::ranges::sort(grid.heads);
    if (std::ranges::adjacent_find(grid.heads) != grid.heads.end()) in.fail("a coin is named twice", start);
    return grid;
  }

  [[nodiscard]] GamePtr lone(size_t axis, const Natural& line) const { return games_[axis]->from_numbers({&line, 1}); }

  // Those that turn, in the move from a lone head to `left`.
  static CoinSet lines(const Natural& head, const Parts& left) {
    const std::string text = left[0]->text();
    Scanner in(text);
    return CoinRules::read(in).heads ^ CoinSet::run(head, head);
  }

  std::array<RulesetPtr, 2> games_;
};

constexpr Shortcut kOfTartan =
    kValue | kMovesTo | kAllows | kPieces | kFromNumbers | kPresentation | kGround | kScene | kDescribe | kReadMove;

}  // namespace

RulesetPtr make_tartan(RulesetPtr rows, RulesetPtr columns) {
  return make_ruleset<kOfTartan>(Tartan({std::move(rows), std::move(columns)}));
}

}  // namespace nimber
