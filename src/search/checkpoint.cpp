#include "search/checkpoint.hpp"

#include <cstring>

#include "core/text.hpp"
#include "heap/checkpoint_format.hpp"

namespace nimber {
namespace {

constexpr uint64_t kKindOfSearch = 2;
constexpr size_t kEntriesAtOnce = 1 << 12;

// Most facts rule out a value at one look at the options, and are as quick to find again as to read.
constexpr bool is_worth_saving(Fact fact) { return is_exact(fact & kAnyValue) || fact >= make_fact(0, 2); }

}  // namespace

template <size_t W>
struct SearchCheckpoint::KeptTable final : Kept {
  static constexpr size_t kEntryBytes = sizeof(Key<W>) + sizeof(Fact);

  void save(CheckpointWriter& out) const override {
    uint64_t entries = 0;
    table.each([&](const Key<W>& /*key*/, Fact fact) { entries += is_worth_saving(fact) ? 1U : 0U; });
    out.number(table.bytes());
    out.number(entries);
    std::string bytes;
    table.each([&](const Key<W>& key, Fact fact) {
      if (!is_worth_saving(fact)) return;
      bytes.append(reinterpret_cast<const char*>(key.words.data()), sizeof key);
      bytes.append(reinterpret_cast<const char*>(&fact), sizeof fact);
      if (bytes.size() < kEntriesAtOnce * kEntryBytes) return;
      out.bytes(bytes);
      bytes.clear();
    });
    out.bytes(bytes);
  }

  void load(CheckpointReader& in, Budget& budget) override {
    const uint64_t saved_bytes = in.number();
    const uint64_t entries = in.number(saved_bytes / kEntryBytes);
    if (entries == 0) return;
    // The entries lie in the order of their buckets, so the table must have its full size before the first.
    const uint64_t room = room_for_table(0, budget);
    if (entries * kEntryBytes > room)
      in.refuse(fmt::format("its table takes {}, which is past the memory limit", byte_size(entries * kEntryBytes)));
    table.resize(std::min(saved_bytes, room), budget);
    std::string bytes;
    for (uint64_t left = entries; left > 0; left -= bytes.size() / kEntryBytes) {
      bytes.resize(to_size(std::min<uint64_t>(left, kEntriesAtOnce)) * kEntryBytes);
      in.bytes(bytes.data(), bytes.size());
      budget.spend(bytes.size());
      for (size_t at = 0; at < bytes.size(); at += kEntryBytes) {
        Key<W> key;
        Fact fact = 0;
        std::memcpy(key.words.data(), &bytes[at], sizeof key);
        std::memcpy(&fact, &bytes[at + sizeof key], sizeof fact);
        in.require((fact & table.find(key)) != 0);  // Some value must be left to it.
        table.count(table.store(key, fact, false));
      }
    }
  }

  TranspositionTable<W> table;
};

const std::shared_ptr<SearchCheckpoint::Kept>& SearchCheckpoint::kept(uint64_t words, const std::string& space) {
  std::shared_ptr<Kept>& found = tables_[{words, space}];
  if (found) return found;
  if (words == 1) return found = std::make_shared<KeptTable<1>>();
  if (words == 2) return found = std::make_shared<KeptTable<2>>();
  if (words == 4) return found = std::make_shared<KeptTable<4>>();
  return found = std::make_shared<KeptTable<16>>();
}

template <size_t W>
std::shared_ptr<TranspositionTable<W>> SearchCheckpoint::table(const std::string& space) {
  const std::shared_ptr<Kept>& found = kept(W, space);
  return {found, &static_cast<KeptTable<W>&>(*found).table};
}

template std::shared_ptr<TranspositionTable<1>> SearchCheckpoint::table(const std::string&);
template std::shared_ptr<TranspositionTable<2>> SearchCheckpoint::table(const std::string&);
template std::shared_ptr<TranspositionTable<4>> SearchCheckpoint::table(const std::string&);
template std::shared_ptr<TranspositionTable<16>> SearchCheckpoint::table(const std::string&);

void SearchCheckpoint::add_root(const std::string& space, std::span<const uint64_t> key) {
  identity_ += "; " + space + " at";
  for (const uint64_t word : key) identity_ += fmt::format(" {:x}", word);
}

void SearchCheckpoint::resume(std::string position, Budget& budget) {
  position_ = std::move(position);
  if (store_.size()) {
    // A load that the clock cut short would be of no use, and a table that is part loaded must never be saved.
    Budget overtime = budget.overtime();
    CheckpointReader in(store_, position_, identity_, overtime);
    in.require(in.number() == kKindOfSearch);
    for (uint64_t left = in.number(); left > 0; --left) {
      const uint64_t words = in.number(16);
      in.require(std::has_single_bit(words) && words != 8);
      kept(words, in.text())->load(in, overtime);
    }
    in.finish();
  }
  resumed_ = true;
}

void SearchCheckpoint::save() {
  if (!resumed_ || !std::exchange(touched_, false)) return;
  CheckpointWriter::save(store_, position_, identity_, [this](CheckpointWriter& out) {
    out.number(kKindOfSearch);
    out.number(tables_.size());
    for (const auto& [name, table] : tables_) {
      out.number(name.first);
      out.text(name.second);
      table->save(out);
    }
  });
}

}  // namespace nimber
