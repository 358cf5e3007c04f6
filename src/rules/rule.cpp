#include "rules/rule.hpp"

#include <set>

#include "core/text.hpp"
#include "games/heap_rules.hpp"
#include "model/sum.hpp"

namespace nimber::rules {
namespace {

// The rule's own words are looked up among this many options; later ones get plain words.
constexpr size_t kMostWorded = 100'000;

Traits with_shape(Traits traits, const Shape& shape) {
  traits.numbers = shape.arity;
  traits.is_list = shape.arity == 0;
  traits.may_cycle = true;
  return traits;
}

Positions unwrap(const Parts& parts) {
  return mapped(parts, [&](const GamePtr& part) { return static_cast<const RuleGame&>(*part).position(); });
}

}  // namespace

Rule::Rule(Title title, std::unique_ptr<Source> source, Traits traits)
    : Ruleset(std::move(title.name), with_shape(std::move(traits), source->shape())),
      description_(std::move(title.description)),
      shape_(source->shape()),
      engine_(std::make_shared<Engine>(
          std::move(source), [this](size_t count, Budget& budget) { return formulas_.rule(count, budget); },
          [this] { own_traits().has_cycles = true; })),
      sequence_(shape_.arity == 1 ? computed_sequence(engine_) : nullptr),
      formulas_([this](size_t count, Budget& budget) { return checked_clauses(this->source(), count, budget); },
                shape_.arity, shape_.arity == 0 ? std::vector<std::string>() : shape_.names) {}

std::string Rule::ground(Basis basis) const {
  if (basis == Basis::search && traits().has_cycles) return "retrograde analysis of every position that can arise";
  if (basis == Basis::search) return "every position that can arise was valued from the rule";
  for (size_t count = 1; basis >= Basis::proved_formula && count <= formula::kMostNumbers; ++count) {
    if (const formula::Finder* found = value_formula(count); found != nullptr && found->basis() == basis)
      return found->ground();
  }
  return (twin_ ? fmt::format("its moves are proved to be those of {}; ", shorten(twin_->name(), 60)) : "") +
         sequence_->ground(basis);
}

std::string Rule::remark(const Game& game) const {
  const Position& position = static_cast<const RuleGame&>(game).position();
  if (position.copies > 1)
    return fmt::format("copies cancel in pairs, which leaves {}.", position.copies % 2 == 1 ? "one" : "none");
  return sequence_ ? period_remark(*sequence_, position.numbers[0]) : "";
}

void Rule::read(Scanner& in, Parts& sum) {
  for (Position& position : read_positions(in, shape_)) sum.push_back(make(std::move(position)));
}

GamePtr Rule::make(Position position) { return std::make_shared<RuleGame>(shared_from_this(), std::move(position)); }

Parts Rule::make_parts(const Positions& positions) {
  return mapped(positions, [&](const Position& position) { return make(position); });
}

Valuation Rule::value(std::span<const Natural> numbers, Budget& budget) {
  if (const formula::Finder* found = value_formula(numbers.size()))
    return {found->trusted()->value(numbers, budget), found->basis()};
  if (sequence_ && !traits().has_cycles) return sequence_->value(numbers[0], budget);
  codes_.clear();
  for (const Natural& number : numbers) codes_.push_back(source().encode(number));
  return engine_->value(codes_, budget);
}

const formula::Sieve* Rule::sieve(size_t width, const Natural& largest, Convention convention, Budget& budget) {
  if (twin_ || largest > INT64_MAX || (width != shape_.arity && shape_.arity != 0)) return nullptr;
  const std::vector<int64_t> corner(width, static_cast<int64_t>(largest.capped()));
  return engine_->native().sieve(corner, convention, UINT64_MAX, budget);
}

Natural Rule::value(const TupleOptions& options, size_t index, Budget& budget) {
  Natural sum;
  for (const TupleOptions::Part& part : options.option(index)) {
    budget.spend(100);
    const Tuple left = options.of(part);
    if (part.copies % 2 == 0) continue;
    const auto decode = [&](int64_t code) { return source().decode(code); };
    sum ^= (sequence_ || value_formula(left.size()) != nullptr ? value(mapped(left, decode), budget)
                                                               : engine_->value(left, budget))
               .value;
  }
  return sum;
}

const Natural* RuleGame::heap() const {
  return position_.copies == 1 && rule().is_heap_game() ? position_.numbers.data() : nullptr;
}

std::span<const Natural> RuleGame::numbers() const {
  return position_.copies == 1 ? position_.numbers : std::span<const Natural>();
}

Scene RuleGame::scene() const { return heap() == nullptr ? Scene() : HeapRules::scene(*heap()); }

// Of many copies, one moves.
Positions RuleGame::left_by(const TupleOptions& options, size_t index) const {
  Positions left;
  for (const TupleOptions::Part& part : options.option(index)) {
    auto numbers = mapped(options.of(part), [&](int64_t code) { return rule().source().decode(code); });
    append_copies(left, std::move(numbers), part.copies);
  }
  if (position_.copies > 1) append_copies(left, position_.numbers, position_.copies - 1);
  return left;
}

// Each option that passes `filter`: once, however often it is reported, but for a callback's list of moves.
bool RuleGame::each_option(Want want, const Engine::Use& filter, const Use& use, Budget& budget) const {
  const bool lists_repeats = want == Want::moves && rule().source().is_callback();
  std::set<Positions> seen;
  Reservation memory;
  if (const formula::OptionScan* scan = filter ? nullptr : far_options(budget)) {
    const auto offer = [&](std::span<const Natural> numbers) {
      const Positions left = as_positions(numbers);
      memory.add(numbers.size() * (150 + position_.numbers[0].bit_length() / 8), budget);
      return !seen.insert(canonical(left)).second || use(left, "");
    };
    return scan->each<Natural>(position_.numbers, offer, budget);
  }
  const auto offer = [&](const TupleOptions& options, size_t index) {
    if (filter && !filter(options, index)) return true;
    const Positions left = left_by(options, index);
    budget.spend(500 + 100 * left.size());
    if (lists_repeats) return use(left, "");
    memory.add(80 + 64 * options.option(index).size() + 32 * position_.numbers.size(), budget);
    return !seen.insert(canonical(left)).second || use(left, options.labels.empty() ? "" : options.labels[index]);
  };
  return rule().engine_->each_option(position_.numbers, want, offer, budget);
}

bool RuleGame::visit_options(const Engine::Use& filter, const VisitParts& visit, Budget& budget) const {
  const auto use = [&](const Positions& left, const std::string& /*label*/) { return visit(rule().make_parts(left)); };
  return each_option(Want::moves, filter, use, budget);
}

bool RuleGame::allows(const Parts& parts, Budget& budget) const {
  if (!is_all_of(parts, ruleset())) return false;
  if (const formula::OptionScan* scan = far_options(budget)) return clauses_allow(*scan, unwrap(parts), budget);
  const Positions wanted = canonical(unwrap(parts));
  const auto differs = [&](const Positions& left, const std::string& /*label*/) { return canonical(left) != wanted; };
  return !each_option(Want::moves, nullptr, differs, budget);
}

// A misère search begins here, and assumes that play ends. Finding the value shows that, or meets a cycle.
Parts RuleGame::pieces(Budget& budget) const {
  const std::string& cycle = rule().engine_->cycle();
  try {
    if (cycle.empty()) rule().value(position_.numbers, budget);
  } catch (const Undecided&) {
    if (cycle.empty()) throw;
  }
  if (!cycle.empty()) throw EndlessPlay(cycle);
  return {rule().make(position_)};
}

Valuation RuleGame::value(Effort /*effort*/, Budget& budget) const {
  Valuation found = rule().value(position_.numbers, budget);
  if (position_.copies % 2 == 0) found.value = 0;
  return found;
}

std::optional<bool> RuleGame::loses_alone(Convention convention, Effort effort, Budget& budget) const {
  Rule& own = rule();
  const bool has_theory = own.twin_ || own.value_formula(position_.numbers.size()) != nullptr;
  if (numbers().empty() || (has_theory && (convention == Convention::normal || own.traits().misere_nim)))
    return std::nullopt;
  return own.engine_->loses(own.engine_->encode(position_.numbers), convention, effort, budget);
}

LoopyValue RuleGame::loopy_value(Budget& budget) const {
  Engine& engine = *rule().engine_;
  const std::vector<int64_t> codes = engine.encode(position_.numbers);
  if (position_.copies == 1) return engine.loopy_value(codes, budget);
  return {engine.part_value(codes, budget) * static_cast<uint32_t>(position_.copies % 2), 0, UINT32_MAX, true};
}

bool RuleGame::moves_to(const Natural& value, const VisitParts& visit, Budget& budget) const {
  if (rule().traits().has_cycles) {
    const auto if_fits = [&](Parts parts) {
      const LoopyValue there = loopy_value_of(parts, budget);
      return !there.finite() || there.value != value || visit(std::move(parts));
    };
    return options(if_fits, budget);
  }
  if (const std::optional<bool> finished = far_moves_to(value, visit, budget)) return *finished;
  const Natural wanted = position_.copies % 2 == 1 ? value : value ^ rule().value(position_.numbers, budget).value;
  const auto fits = [&](const TupleOptions& options, size_t i) { return rule().value(options, i, budget) == wanted; };
  return visit_options(fits, visit, budget);
}

std::string RuleGame::describe(const Parts& parts, size_t place, Budget& budget) const {
  const Positions left = unwrap(parts);
  if (const formula::OptionScan* scan = far_options(budget)) {
    if (!clauses_allow(*scan, left, budget)) throw Error("a move was found that the rule's clauses do not allow");
    return in_words(left, "", place);
  }
  const Positions wanted = canonical(left);
  const auto is_other = [&](const TupleOptions& options, size_t i) { return canonical(left_by(options, i)) != wanted; };
  rule().engine_->replay(position_.numbers, is_other, budget);
  return in_words(left, label_of(wanted, budget), place);
}

std::optional<Parts> RuleGame::read_move(const Phrase& phrase) const {
  const std::optional<Positions> left = rules::read_move(rule().shape_, position_, phrase);
  return left ? std::optional(rule().make_parts(*left)) : std::nullopt;
}

std::vector<Parts> RuleGame::moves_called(std::string_view words, size_t place, Budget& budget) const {
  std::vector<Parts> found;
  size_t seen = 0;
  const auto compare = [&](const Positions& left, const std::string& label) {
    if (words == label || words == in_words(left, label, place)) found.push_back(rule().make_parts(left));
    return found.size() < 2 && ++seen < kMostWorded;
  };
  each_option(Want::labels, nullptr, compare, budget);
  return found;
}

// `left` is canonical.
std::string RuleGame::label_of(const Positions& left, Budget& budget) const {
  if (!rule().source().labels_moves()) return {};
  if (labels_.empty()) {
    const auto keep = [&](const Positions& option, const std::string& label) {
      labels_.emplace(canonical(option), label);
      return labels_.size() < kMostWorded;
    };
    each_option(Want::labels, nullptr, keep, budget);
  }
  const auto found = labels_.find(left);
  return found == labels_.end() ? "" : found->second;
}

}  // namespace nimber::rules
