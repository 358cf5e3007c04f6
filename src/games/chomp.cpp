// Chomp: eat a cell with all below it and to its right. The poisoned cell at the top left is never eaten.
#include <numeric>

#include "core/limits.hpp"
#include "games/board.hpp"
#include "games/chomp_table.hpp"
#include "games/games.hpp"
#include "model/adapter.hpp"

namespace nimber {
namespace {

struct Bar {
  Rows rows;

  [[nodiscard]] bool is_rectangle() const { return rows.empty() || rows.front() == rows.back(); }
  /// One row and one column, which play as two Nim heaps.
  [[nodiscard]] bool is_hook() const { return rows.size() < 2 || rows[1] == 1; }
  [[nodiscard]] uint64_t hook_value() const { return rows.empty() ? 0 : (rows[0] - 1) ^ (rows.size() - 1); }
  [[nodiscard]] bool is_thin() const { return is_hook() || rows.size() == 2 || rows[0] == 2; }

  /// For a thin bar.
  [[nodiscard]] bool is_lost() const {
    if (is_hook()) return hook_value() == 0;
    const Rows two = rows.size() == 2 ? rows : transposed(rows);
    return two[0] == two[1] + 1;
  }

  [[nodiscard]] Bar bitten(size_t row, uint32_t column) const {
    Bar next = *this;
    for (size_t i = row; i < rows.size(); ++i) next.rows[i] = std::min(rows[i], column);
    std::erase(next.rows, 0);
    return next;
  }

  /// Eaten cells are filled.
  [[nodiscard]] Board board() const {
    Board drawn{rows.empty() ? 0 : rows[0], {}};
    for (const uint32_t length : rows)
      drawn.cells.append(length, Board::kEmpty).append(rows[0] - length, Board::kFilled);
    return drawn;
  }

  [[nodiscard]] size_t hash() const { return hash_of_numbers(rows); }
  friend bool operator==(const Bar&, const Bar&) = default;
};

class Chomp {
 public:
  using Position = Bar;
  using Bars = std::span<const Bar>;

  static std::string name() { return "chomp"; }
  static std::string description() {
    return "eat a cell with all below it and to its right, but never the poisoned cell a1";
  }
  static Presentation presentation() {
    return {.reading = "RxC is a whole bar, and a list gives the lengths of the rows", .axes = {"rows", "columns"}};
  }

  static std::string text(const Bar& bar) {
    if (bar.is_rectangle()) return fmt::format("{}x{}", bar.rows.size(), bar.rows.empty() ? 0 : bar.rows[0]);
    return join(std::vector<Natural>(bar.rows.begin(), bar.rows.end()), ",");
  }

  static Natural material(const Bar& bar) { return bar.rows.empty() ? 0 : bar.board().empty_cells() - 1; }

  static Scene scene(const Bar& bar) {
    Scene drawn{Scene::Kind::grid, {}, bar.board().rows()};
    if (!drawn.rows.empty()) drawn.rows[0][0] = '!';
    return drawn;
  }

  static Bar from_numbers(const Natural& rows, const Natural& columns) { return whole(Board::empty(rows, columns)); }

  static Bar read(Scanner& in) {
    const size_t start = in.skip_spaces();
    const bool is_size = !in.take_while(is_digit).empty() && (in.accept("x") || in.accept("X") || in.accept("*"));
    in.rewind(start);
    if (is_size) return whole(Board::read(in));

    Bar bar;
    Natural cells;
    for (const Natural& length : read_numbers(in)) {
      cells += length;
      if (cells > limit::kBoardCells)
        in.fail(fmt::format("this board passes the limit of {} cells", limit::kBoardCells), start);
      if (!bar.rows.empty() && length > bar.rows.back()) {
        in.fail(
            fmt::format("row {} has {}, more than the {} of the row above; expected the longest row first, or a size "
                        "such as 3x4",
                        bar.rows.size() + 1, counted(length.capped(), "cell"), bar.rows.back()),
            start);
      }
      bar.rows.push_back(static_cast<uint32_t>(length.capped()));
    }
    if (bar.rows.empty()) in.fail_expecting("a size such as 3x4, or the lengths of the rows, such as 4,4,2");
    std::erase(bar.rows, 0);
    return bar;
  }

  static bool options(const Bar& bar, const Visit<Bar>& visit) {
    for (size_t row = bar.rows.size(); row-- > 0;) {
      for (uint32_t column = bar.rows[row]; column-- > (row == 0 ? 1 : 0);) {
        if (!visit_one(visit, bar.bitten(row, column))) return false;
      }
    }
    return true;
  }

  std::optional<Valuation> value(const Bar& bar, Effort /*effort*/, Budget& budget) {
    if (bar.is_hook()) return Valuation{bar.hook_value(), Basis::formula};
    if (bar.is_thin() && bar.is_lost()) return Valuation{0, Basis::formula};
    return Valuation{look_up(bar, budget), Basis::table};
  }

  static std::optional<bool> has_value(const Bar& bar, const Natural& wanted) {
    if (wanted > 0 && wanted >= std::reduce(bar.rows.begin(), bar.rows.end())) return false;
    if (wanted > 0) return std::nullopt;
    if (bar.is_thin()) return bar.is_lost();
    return bar.is_rectangle() ? std::optional(false) : std::nullopt;
  }

  // Thin options come first, as they need no table. A square has one winning move, and it is among them.
  bool moves_to(const Bar& bar, const Natural& wanted, const Visit<Bar>& visit, Budget& budget) {
    const auto is_plain = [&](const Bar& left) { return left.is_hook() || (wanted == 0 && left.is_thin()); };
    const bool whole_walk = options(bar, [&](Bars left) {
      if (!is_plain(left[0])) return true;
      return !(left[0].is_hook() ? left[0].hook_value() == wanted : left[0].is_lost()) || visit(left);
    });
    if (!whole_walk || (wanted == 0 && bar.is_rectangle() && !bar.rows.empty() && bar.rows.size() == bar.rows[0]))
      return whole_walk;
    return options(bar, [&](Bars left) {
      if (is_plain(left[0])) return true;
      look_up(bar, budget);
      return look_up(left[0], budget) != wanted || visit(left);
    });
  }

  static std::string ground(Basis basis) {
    if (basis == Basis::table) return "every position within the bar was valued from the rules";
    return "one row and one column are two Nim heaps; two rows are lost just when they differ by one; a whole bar is "
           "won, by strategy stealing; a value is below the number of cells";
  }

  static std::string describe(const Bar& bar, Bars left) {
    const auto row = static_cast<size_t>(std::ranges::mismatch(bar.rows, left[0].rows).in1 - bar.rows.begin());
    return fmt::format("eat {}{}", column_name(row < left[0].rows.size() ? left[0].rows[row] : 0), row + 1);
  }

  static std::optional<std::vector<Bar>> read_move(const Bar& bar, const Phrase& phrase) {
    const Board board = bar.board();
    const std::optional<Board> next = board.filled(phrase, 1);
    if (!next) return std::nullopt;
    const auto cell = static_cast<size_t>(std::ranges::mismatch(board.cells, next->cells).in1 - board.cells.begin());
    return std::vector{bar.bitten(cell / board.columns, static_cast<uint32_t>(cell % board.columns))};
  }

 private:
  static Bar whole(const Board& board) { return {Rows(board.height(), static_cast<uint32_t>(board.columns))}; }

  uint32_t look_up(const Bar& bar, Budget& budget) {
    for (const auto& table : tables_) {
      if (const std::optional<uint32_t> found = table->find(bar.rows)) return *found;
    }
    // The bars of a sum each keep their table, unless that leaves too little room.
    if (tables_.size() == kMostTables) tables_.erase(tables_.begin());
    if (budget.memory_left() < budget.limits().memory / 4 * 3) tables_.clear();
    // Along a line of ever longer bars, a table of about twice the positions serves the next few too.
    Rows shape = bar.rows.size() > bar.rows[0] ? transposed(bar.rows) : bar.rows;
    const bool is_next = bar.is_rectangle() && !tables_.empty() &&
                         tables_.back()->find(Rows(shape.size(), shape[0] - 1)) &&
                         tables_.back()->bytes() < std::min<uint64_t>(budget.memory_left() / 8, 1 << 27);
    if (is_next) shape.assign(shape.size(), shape[0] + shape[0] * 2 / 3 / static_cast<uint32_t>(shape.size()));
    tables_.push_back(std::make_unique<ChompTable>(is_next ? shape : bar.rows, budget));
    return tables_.back()->find(bar.rows).value_or(0);
  }

  static constexpr size_t kMostTables = 8;
  std::vector<std::unique_ptr<ChompTable>> tables_;
};

constexpr Shortcut kOfChomp =
    kValue | kHasValue | kMovesTo | kMaterial | kFromNumbers | kPresentation | kGround | kScene | kDescribe | kReadMove;

}  // namespace

RulesetPtr read_chomp(Scanner& /*in*/) { return make_ruleset<kOfChomp>(Chomp()); }

}  // namespace nimber
