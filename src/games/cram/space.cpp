// The options of a region go through each stage together, a vector at a time. Highway compiles this file once for each
// instruction set.
#include "games/cram/space.hpp"

#include "core/processor.hpp"
#include "search/cuts.hpp"

// Only the instruction sets that `makers` offers are built.
#ifdef __x86_64__
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4)
#else
#define HWY_COMPILE_ONLY_STATIC
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/cram/space.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "games/cram/frame-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nimber::cram::HWY_NAMESPACE {
namespace {

template <class Word>
class Regions final : public Bitboards<Word> {
  using V = std::conditional_t<sizeof(Word) == 8, Vector, Word>;
  using Bitboards<Word>::kWords;
  using Bitboards<Word>::kBits;

 public:
  explicit Regions(unsigned width) : Bitboards<Word>(width), frame_(width) {}

  [[nodiscard]] PieceOptions<kWords> regions(Word cells) const override {
    PieceOptions<kWords> list;
    split({cells}, 1, list);
    return list;
  }

  bool expand(const Key<kWords>& key, PieceOptions<kWords>& list, Budget& /*budget*/) override {
    const Word cells = cells_of(key);
    const std::array<Word, kKinds> moves = moves_by_kind(cells);
    // `resume` is the kind of move to go on with, and the first bit of that kind that is left.
    size_t kind = list.resume / kBits;
    Word starts = moves[kind] & ~Word{0} << list.resume % kBits;
    Batch boards{};
    for (size_t size = 0;; ++size) {
      for (; starts == 0; starts = moves[kind]) {
        if (++kind < kKinds) continue;
        split(boards, size, list);
        return false;
      }
      const Word start = starts & -starts;
      if (size == kBatch) {
        list.resume = static_cast<uint32_t>(kind * kBits + count(start - 1));
        split(boards, size, list);
        return true;
      }
      boards[size] = cells ^ start ^ start << (kind % 2 == 0 ? 1 : frame_.stride);
      starts ^= start;
    }
  }

  // The cuts are straight. One is as far off as the moves that still cross it, and the runs of such moves.
  [[nodiscard]] uint32_t difficulty(const Piece<kWords>& piece) const override {
    const auto number = [](Word some) { return static_cast<int>(count(some)); };
    const Word region = cells_of(piece.key);
    const Links<Word> links(region, frame_.stride);
    const int cells = number(region);
    Cuts cuts(cells);
    const auto sweep = [&](Word line, unsigned step, Word crossing, unsigned along) {
      for (int before = number(region & line); before < cells; before += number(region & (line <<= step))) {
        const Word cut = crossing & line;
        if (before > 0) cuts.offer(before, 20 * number(cut) + 16 * number(cut & ~(cut >> along)));
      }
    };
    sweep((Word{1} << frame_.width) - 1, frame_.stride, links.south, 1);
    sweep(frame_.first_column, 1, links.east, frame_.stride);
    return static_cast<uint32_t>(cuts.difficulty() + 2 * (number(links.east) + number(links.south)));
  }

 private:
  static constexpr size_t kBatch = 8;
  static constexpr size_t kLanes = sizeof(V) / (kBits / 8);
  static constexpr size_t kMostRegions = kBits / 4;  // Each has three cells or more, and a bit after its last.
  static constexpr size_t kKinds = 6;
  // Small regions are soon in the table, and many are symmetric.
  static constexpr unsigned kLeastToMirror = 12;
  using Batch = std::array<Word, kBatch>;

  [[nodiscard]] Word cells_of(const Key<kWords>& key) const {
    Word cells = key.words[0];
    if constexpr (kWords == 2) cells |= Word{key.words[1]} << 64;
    return frame_.aligned(cells);
  }

  // The lower cell of each move, across and down in turn. The smaller the pieces that a move leaves, the likelier they
  // are to be in the table. So moves in a narrow passage come first, and moves onto a dead end last.
  [[nodiscard]] std::array<Word, kKinds> moves_by_kind(Word cells) const {
    const unsigned stride = frame_.stride;
    const Links<Word> links(cells, stride);
    const Word ends = cells & links.ends();
    const Word late_across = links.east & (ends | ends >> 1);
    const Word late_down = links.south & (ends | ends >> stride);
    const Word across = links.east ^ late_across;
    const Word down = links.south ^ late_down;
    const Word blocks = links.east & links.east >> stride;
    const Word narrow = ~(blocks | blocks << 1 | (blocks | blocks << 1) << stride);
    const Word early_across = across & (narrow | narrow >> 1);
    const Word early_down = down & (narrow | narrow >> stride);
    return {early_across, early_down, across ^ early_across, down ^ early_down, late_across, late_down};
  }

  // Makes an option of each board. In each round, every board gives up one region.
  void split(const Batch& boards, size_t size, PieceOptions<kWords>& list) const {
    std::array<std::array<Word, kLanes>, kMostRegions> keys;
    std::array<std::array<Word, kLanes>, kMostRegions> counts;
    std::array<Word, kLanes> heaps;
    for (size_t first = 0; first < size; first += kLanes) {
      V cells(0);
      load(&boards[first], cells);
      cells = frame_.simplified(cells);
      const V dominoes = frame_.dominoes(cells);
      store(count(dominoes) >> 1U & V(1), heaps.data());
      cells = cells ^ dominoes;
      size_t rounds = 0;
      for (; any(cells); ++rounds) {
        const V region = frame_.first_region(cells);
        cells = cells ^ region;
        V symmetric(0);
        store(frame_.key(region, symmetric), keys[rounds].data());
        store(count(region) | (symmetric & V(256)), counts[rounds].data());
      }
      const size_t lanes = std::min(kLanes, size - first);
      auto end = static_cast<uint32_t>(list.pieces.size());
      Piece<kWords>* piece = list.pieces.room_for(lanes * rounds);
      auto* option = list.options.room_for(lanes);
      for (size_t lane = 0; lane < lanes; ++lane) {
        const uint32_t begin = end;
        for (size_t round = 0; round < rounds; ++round) {
          const Word key = keys[round][lane];
          const auto tagged = static_cast<uint32_t>(counts[round][lane]);
          const uint32_t number = tagged % 256;
          *piece = {{}, 3 * kSizeOfMove / 2 * number, at_most(number / 2)};
          for (size_t word = 0; word < kWords; ++word) piece->key.words[word] = static_cast<uint64_t>(key >> 64 * word);
          if (tagged >= 256 + kLeastToMirror) piece->candidates &= by_mirroring(key);
          piece += key != 0;
          end += key != 0;
        }
        option[lane] = {begin, end, static_cast<uint32_t>(heaps[lane])};
      }
      list.pieces.grew_to(end);
      list.options.grew_to(list.options.size() + lanes);
    }
  }

  // Each move can be answered by its image, so the value is 0. A domino at the centre has no image, but leaves such a
  // region. A cell at the centre spoils the argument.
  [[nodiscard]] Candidates by_mirroring(Word key) const {
    const Word turned = reversed(key);
    const auto last = static_cast<unsigned>(kBits - 1 - count(~turned & (turned - 1)));
    const auto spans_centre = [&](unsigned step) {
      return last >= step && (last - step) % 2 == 0 && (key >> (last - step) / 2 & 1) != 0;
    };
    if (spans_centre(0)) return kAnyValue;
    return spans_centre(1) || spans_centre(frame_.stride) ? ~only(0) : only(0);
  }

  Frame<Word> frame_;
};

template <class Word>
std::shared_ptr<Bitboards<Word>> make(unsigned width) {
  return std::make_shared<Regions<Word>>(width);
}

}  // namespace
}  // namespace nimber::cram::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nimber::cram {

template <class Word>
std::vector<Maker<Word>> makers() {
  std::vector<Maker<Word>> found;
#ifndef HWY_COMPILE_ONLY_STATIC
  const auto offer = [&](bool runs, Maker<Word> maker) {
    if (runs && maker != nullptr) found.push_back(maker);
  };
  // A double word uses no vectors, and gains only the bit instructions that come with AVX2.
  if constexpr (sizeof(Word) == 8) offer(has_avx3(), HWY_CHOOSE_AVX3(make<Word>));
  offer(has_avx2(), HWY_CHOOSE_AVX2(make<Word>));
#endif
  found.push_back(HWY_STATIC_DISPATCH(make<Word>));
  return found;
}

template std::vector<Maker<uint64_t>> makers();
template std::vector<Maker<__uint128_t>> makers();

}  // namespace nimber::cram
#endif
