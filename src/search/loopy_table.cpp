#include "search/loopy_table.hpp"

#include <utility>

namespace nimber {

class LoopyTable::Batch {
 public:
  Batch(LoopyTable& table, Budget& budget) : table_(table), budget_(budget) {}

  void explore(Tuple start) {
    vertex(start);
    TupleOptions options;
    for (size_t next = 0; next < positions_.size(); ++next) {
      budget_.reached("positions", table_.known_.size() + next);
      const Vertex from = numbers_.state(positions_[next]);
      options = table_.game_.options(numbers_.numbers(positions_[next]), budget_);
      for (size_t i = 0; i < options.ends.size(); ++i) link(from, option_vertex(options, i));
    }
  }

  void solve() {
    const Adjacency graph(vertices_, arcs_);
    const std::vector<LoopyValue> values = loopy_values(graph, budget_);
    if (table_.counters_ + uint64_t{vertices_} >= LoopyValue::kInfinite)
      throw Undecided("the search passed the size of its table");
    // Nothing may fail once the first is entered.
    table_.memory_.add(std::exchange(bytes_, 0) / 2, budget_);
    const uint32_t earlier = std::exchange(table_.counters_, table_.counters_ + vertices_);
    std::vector<uint32_t>& reached = table_.reached_;
    for (const TupleTable::Node node : positions_) {
      LoopyValue own = values[numbers_.state(node)];
      own = {own.value, own.counter + (own.finite() ? earlier : 0), own.region + earlier, true};
      for (const Vertex option : own.finite() ? std::span<const Vertex>() : graph[numbers_.state(node)]) {
        if (values[option].finite()) reached.push_back(values[option].value);
      }
      table_.entries_.push_back({own, reached.size()});
      table_.known_.add(numbers_.numbers(node), static_cast<uint32_t>(table_.entries_.size() - 1));
    }
  }

 private:
  void link(Vertex from, Vertex to) {
    budget_.spend(10);
    take(24);
    arcs_.emplace_back(from, to);
  }

  void take(uint64_t bytes) {
    bytes_ += bytes;
    if (bytes_ > memory_.bytes()) memory_.resize(bytes_ + bytes_ / 8, budget_);
  }

  Vertex nim_heap(uint32_t size) {
    while (heaps_.size() <= size) {
      for (const Vertex smaller : heaps_) link(vertices_, smaller);
      heaps_.push_back(vertices_++);
    }
    return heaps_[size];
  }

  Vertex vertex(Tuple position) {
    budget_.spend(100);
    const TupleTable::Node known = table_.known_.find(position);
    const Entry* const entry = known != 0 ? &table_.entries_[table_.known_.state(known)] : nullptr;
    if (entry != nullptr && entry->value.finite()) return nim_heap(entry->value.value);
    if (const TupleTable::Node met = numbers_.find(position); met != 0) return numbers_.state(met);
    take(200 + 32 * position.size());
    const Vertex own = vertices_++;
    const TupleTable::Node node = numbers_.add(position, own);
    if (entry == nullptr) return positions_.push_back(node), own;
    // A pass makes any value infinite.
    link(own, own);
    for (size_t i = entry[-1].reached_end; i < entry->reached_end; ++i) link(own, nim_heap(table_.reached_[i]));
    return own;
  }

  Vertex option_vertex(const TupleOptions& options, size_t index) {
    const auto parts = options.option(index);
    if (parts.size() == 1 && parts[0].copies == 1) return vertex(options.of(parts[0]));
    uint32_t sum = 0;
    for (const TupleOptions::Part& part : parts)
      sum ^= table_.game_.part_value(options.of(part), budget_) * static_cast<uint32_t>(part.copies % 2);
    return nim_heap(sum);
  }

  LoopyTable& table_;
  Budget& budget_;
  TupleTable numbers_;                       // Gives a vertex.
  std::vector<TupleTable::Node> positions_;  // Those that are new.
  std::vector<Vertex> heaps_;
  std::vector<Edge> arcs_;
  Vertex vertices_ = 0;
  uint64_t bytes_ = 0;
  Reservation memory_;
};

LoopyValue LoopyTable::value(Tuple position, Budget& budget) {
  if (known_.find(position) == 0) {
    Batch batch(*this, budget);
    batch.explore(position);
    batch.solve();
  }
  return entries_[known_.state(known_.find(position))].value;
}

}  // namespace nimber
