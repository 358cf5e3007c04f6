// Cram: cover two neighbouring empty cells with a domino.
//
// A region is searched on a bitboard of one word or two where it fits. Any other is Arc Kayles on its cells.
#include <map>

#include "games/board.hpp"
#include "games/cram/space.hpp"
#include "games/games.hpp"
#include "games/graphs/kayles_search.hpp"
#include "model/adapter.hpp"

namespace nimber {
namespace {

// The searches on bitboards of one size, a width each.
template <class Word>
class Frames {
  using Frame = cram::Bitboards<Word>;

 public:
  /// False if the region is too large.
  bool decompose(const Board& board, const Region& region, Decomposition& decomposed, const Budget& budget) {
    const size_t narrow = std::min(region.height, region.width);
    const size_t tall = std::max(region.height, region.width);
    if (!Frame::fits(narrow, tall)) return false;
    // A wider frame serves as well, and its table already knows the position that this one came from.
    auto found = frames_.lower_bound(narrow);
    if (found == frames_.end() || !Frame::fits(found->first, tall)) {
      for (auto& frame : frames_) frame.second.search->forget_above(budget.limits().memory / 8);
      const auto space = cram::makers<Word>().front()(static_cast<unsigned>(narrow));
      found = frames_.emplace(narrow, Entry{space.get(), make_search<Frame::kWords>(space)}).first;
    }
    const auto& [space, search] = found->second;
    Word cells = 0;
    for (const size_t cell : region.cells) {
      const size_t row = cell / board.columns - region.top;
      const size_t column = cell % board.columns - region.left;
      cells |= region.width == narrow ? space->cell(row, column) : space->cell(column, row);
    }
    const PieceOptions<Frame::kWords> list = space->regions(cells);
    decomposed.heap ^= list.options[0].heap;
    for (const auto& piece : list.pieces) decomposed.add(*search, piece);
    return true;
  }

 private:
  struct Entry {
    const Frame* space;
    std::unique_ptr<SpaceSearch> search;
  };
  std::map<size_t, Entry> frames_;
};

// If a half turn maps the region onto itself: how many of its cells lie at the centre, on the one cell or domino that
// the turn would leave in place. With none, each move can be answered by its image.
std::optional<size_t> central_cells(const Board& board, const Region& region) {
  std::vector<bool> member(board.cells.size());
  for (const size_t cell : region.cells) member[cell] = true;
  const size_t first = region.top * board.columns + region.left;
  const size_t last = first + (region.height - 1) * board.columns + region.width - 1;
  if (!std::ranges::all_of(region.cells, [&](size_t cell) { return member[first + last - cell]; })) return std::nullopt;
  const size_t centre = first + (region.height - 1) / 2 * board.columns + (region.width - 1) / 2;
  if ((region.height % 2 == 0 && region.width % 2 == 0) || !member[centre]) return 0;
  return region.height % 2 == 1 && region.width % 2 == 1 ? 1 : 2;
}

class Cram {
 public:
  using Position = Board;

  static std::string name() { return "cram"; }
  static std::string description() { return "cover two neighbouring empty cells with a domino, across or down"; }
  static std::string text(const Board& board) { return board.text(); }
  static Board read(Scanner& in) { return Board::read(in); }
  static Board from_numbers(const Natural& rows, const Natural& columns) { return Board::empty(rows, columns); }
  static Presentation presentation() { return {.axes = {"rows", "columns"}}; }
  static Natural material(const Board& board) { return board.empty_cells(); }
  static Scene scene(const Board& board) { return {Scene::Kind::grid, {}, board.rows()}; }

  static bool options(const Board& board, const Visit<Board>& visit) {
    Board next = board;
    const auto cover = [&](size_t a, size_t b) {
      if (board.cells[a] != Board::kEmpty || board.cells[b] != Board::kEmpty) return true;
      next.cells[a] = next.cells[b] = Board::kFilled;
      const bool more = visit_one(visit, next);
      next.cells[a] = next.cells[b] = Board::kEmpty;
      return more;
    };
    for (size_t cell = 0; cell < board.cells.size(); ++cell) {
      if (cell % board.columns + 1 < board.columns && !cover(cell, cell + 1)) return false;
      if (cell + board.columns < board.cells.size() && !cover(cell, cell + board.columns)) return false;
    }
    return true;
  }

  static std::vector<Board> pieces(const Board& board) {
    return mapped(board.regions(), [&](const Region& region) { return board.canonical(region); });
  }

  /// The domino at the centre of a symmetric region leaves a value of 0.
  static std::optional<bool> has_value(const Board& board, const Natural& wanted) {
    const std::vector<Region> regions = board.regions();
    if (wanted == 0 && regions.size() == 1 && central_cells(board, regions[0]) == 2) return false;
    return std::nullopt;
  }

  /// That move, which would otherwise be met only half way through the options.
  static std::optional<Board> first_try(const Board& board) {
    const std::vector<Region> regions = board.regions();
    if (regions.size() != 1 || central_cells(board, regions[0]) != 2) return std::nullopt;
    const Region& region = regions[0];
    Board next = board;
    for (const size_t up : {0U, 1U})
      next.cells[(region.top + (region.height - up) / 2) * board.columns + region.left + (region.width - up) / 2] =
          Board::kFilled;
    return next;
  }

  Decomposition decompose(const Board& board, Budget& budget) {
    Decomposition decomposed{.parts = {}, .nanoseconds = 30 * board.cells.size()};
    std::vector<bool> large;
    const std::vector<Region> regions = board.regions();
    for (const Region& region : regions) {
      if (central_cells(board, region) == 0) {
        if (regions.size() == 1) decomposed.heap_basis = Basis::formula;
      } else if (!narrow_.decompose(board, region, decomposed, budget) &&
                 !wide_.decompose(board, region, decomposed, budget)) {
        large.resize(board.cells.size());
        for (const size_t cell : region.cells) large[cell] = true;
      }
    }
    if (!large.empty()) grid_search(board).decompose(large, decomposed, budget);
    return decomposed;
  }

  [[nodiscard]] std::string ground(Basis basis) const {
    if (basis != Basis::formula) return strips_.ground(basis);
    return "on a board that a half turn leaves as it is, each domino can be answered by its image, except one at the "
           "very centre";
  }

  static std::string describe(const Board& board, std::span<const Board> left) {
    return "cover " + join(board.changes_to(left[0]), " and ");
  }

  static std::optional<std::vector<Board>> read_move(const Board& board, const Phrase& phrase) {
    const std::optional<Board> next = board.filled(phrase, 2);
    return next ? std::optional(std::vector{*next}) : std::nullopt;
  }

 private:
  KaylesSearch& grid_search(const Board& board) {
    const std::pair size{board.height(), board.columns};
    if (!grid_ || size != grid_size_) {
      std::vector<Edge> edges;
      const auto columns = static_cast<Vertex>(board.columns);
      for (Vertex cell = 0; cell < board.cells.size(); ++cell) {
        if (cell % columns > 0) edges.emplace_back(cell - 1, cell);
        if (cell >= columns) edges.emplace_back(cell - columns, cell);
      }
      const auto graph = std::make_shared<Adjacency>(Adjacency::undirected(board.cells.size(), edges));
      grid_ = std::make_unique<KaylesSearch>(graph, strips_);
      grid_size_ = size;
    }
    return *grid_;
  }

  Frames<uint64_t> narrow_;
  Frames<__uint128_t> wide_;
  KaylesPaths strips_{Picks::edges};
  std::unique_ptr<KaylesSearch> grid_;
  std::pair<size_t, size_t> grid_size_;
};

constexpr Shortcut kOfCram = kPieces | kDecompose | kHasValue | kFirstTry | kMaterial | kFromNumbers | kPresentation |
                             kGround | kScene | kDescribe | kReadMove;

}  // namespace

RulesetPtr read_cram(Scanner& /*in*/) { return make_ruleset<kOfCram>(Cram()); }

}  // namespace nimber
