#include "formula/say/describe.hpp"

#include <algorithm>
#include <random>
#include <set>
#include <unordered_set>

#include "core/text.hpp"
#include "formula/members.hpp"
#include "formula/say/cover.hpp"

namespace nimber::formula {
namespace {

constexpr int kMostCost = 42;
constexpr int kPlainCost = 9;  // Nothing with exceptions can be shorter.
constexpr size_t kMostExceptions = 8;
constexpr size_t kMostRounds = 10;
constexpr int64_t kLargestSample = int64_t{1} << 40;

using Position = std::vector<int64_t>;

std::optional<Position> small(std::span<const Natural> numbers) {
  Position position;
  for (const Natural& number : numbers) position.push_back(static_cast<int64_t>(number.capped(kLargestSample)));
  return std::ranges::max(position) < kLargestSample ? std::optional(position) : std::nullopt;
}

// A member with about that many digits, by a seeded walk that keeps to the states from which one can be finished.
class Sampler {
 public:
  explicit Sampler(const Automaton& set, size_t longest) : set_(set), finishes_{set.accepts} {
    const size_t letters = set.letters();
    for (size_t length = 1; length <= longest; ++length) {
      std::vector<uint8_t> row(set.states());
      for (size_t i = 0; i < set.next.size(); ++i) row[i / letters] |= finishes_.back()[set.next[i]];
      finishes_.push_back(std::move(row));
    }
  }

  std::optional<Position> draw(size_t length, Budget& budget) {
    if (finishes_[length][0] == 0) return std::nullopt;
    const size_t letters = set_.letters();
    std::vector<Digits> digits(set_.tracks.size());
    for (State state = 0; length-- > 0;) {
      size_t letter = random_() % letters;
      while (finishes_[length][set_.next[state * letters + letter]] == 0) letter = random_() % letters;
      for (size_t track = 0; track < digits.size(); ++track) digits[track].push_back(set_.digit(letter, track));
      state = set_.next[state * letters + letter];
    }
    std::vector<Natural> numbers;
    numbers.reserve(digits.size());
    for (const Digits& each : digits) numbers.push_back(set_.numeration.read(each, budget));
    return small(numbers);
  }

 private:
  const Automaton& set_;
  std::vector<std::vector<uint8_t>> finishes_;  // For each count of digits, the states that accept after that many.
  std::minstd_rand random_;
};

// The positions of one kind, accepted or not, and where each atom holds among them.
struct Samples {
  std::vector<Position> positions;
  std::vector<SampleSet> holds;

  void add(const Position& position, const std::vector<Atom>& atoms, Budget& budget) {
    if (positions.size() == kMostSamples || std::ranges::count(positions, position) > 0) return;
    budget.spend(20 * atoms.size());
    holds.resize(atoms.size());
    for (size_t atom = 0; atom < atoms.size(); ++atom) holds[atom][positions.size()] = atoms[atom].holds(position);
    positions.push_back(position);
  }

  [[nodiscard]] SampleSet beyond(int64_t radius) const {
    SampleSet chosen;
    for (size_t i = 0; i < positions.size(); ++i) chosen[i] = std::ranges::max(positions[i]) > radius;
    return chosen;
  }
};

class Describer {
 public:
  // Only the positions of `domain` count.
  Describer(const Automaton& set, Automaton domain, const Vocabulary& vocabulary, const std::vector<Atom>& atoms,
            Budget& budget)
      : set_(set), domain_(std::move(domain)), vocabulary_(vocabulary), atoms_(atoms), budget_(budget) {
    const size_t longest = set.numeration.factor <= 2 ? 12 : 6;
    for (const bool accepted : {true, false}) {
      const Automaton kind = accepted ? both(domain_, set, budget) : without(domain_, set, budget);
      Sampler sampler(kind, longest);
      samples_[accepted ? 1 : 0].holds.resize(atoms.size());
      for (size_t i = 0; i < kMostSamples * 5 / 8; ++i) {
        if (const std::optional<Position> position = sampler.draw(1 + i % longest, budget)) add(*position);
      }
    }
    // Near misses tell the most.
    for (size_t i = 0; i < std::min<size_t>(samples_[1].positions.size(), 50); ++i) {
      Position beside = samples_[1].positions[i];
      beside[i % beside.size()] += 1 + static_cast<int64_t>(i / beside.size() % 2);
      add(beside);
    }
  }

  std::optional<Wording> describe() {
    std::optional<Wording> best;
    int most = kMostCost;
    for (const int64_t radius : {-1, 2, 9}) {
      for (size_t round = 0; round < kMostRounds && most >= kPlainCost; ++round) {
        const std::optional<Cover> direct = cover(radius, true, most);
        const std::optional<Cover> negated = cover(radius, false, direct ? cost_of(*direct) - 2 : most);
        if (!direct && !negated) break;
        const Cover& found = negated ? *negated : *direct;
        const Automaton wrong = both(differing(set_of(found, !negated), set_, budget_), domain_, budget_);
        if (learn_from(wrong, radius)) continue;
        const std::vector<Position> exceptions = members(wrong, radius);
        const int cost = cost_of(found) + (exceptions.empty() ? 0 : 2 + 2 * static_cast<int>(exceptions.size()));
        if (exceptions.size() <= kMostExceptions && cost <= most) {
          best = with_exceptions(word(found, !negated), exceptions);
          most = cost - 1;
        }
        break;
      }
    }
    return best;
  }

 private:
  void add(const Position& position) {
    const std::vector<Natural> numbers(position.begin(), position.end());
    if (accepts(domain_, numbers, budget_))
      samples_[accepts(set_, numbers, budget_) ? 1 : 0].add(position, atoms_, budget_);
  }

  // Of the accepted samples, or of the others.
  std::optional<Cover> cover(int64_t radius, bool accepted, int most) {
    const Samples& inside = samples_[accepted ? 1 : 0];
    const Samples& outside = samples_[accepted ? 0 : 1];
    const SampleSet wanted = inside.beyond(radius);
    const SampleSet barred = outside.beyond(radius);
    std::vector<Literal> literals;
    std::unordered_set<size_t> seen;
    budget_.spend(150 * atoms_.size());
    for (size_t atom = 0; atom < atoms_.size(); ++atom) {
      for (const bool negated : {false, true}) {
        const SampleSet flip = negated ? ~SampleSet() : SampleSet();
        const Literal literal{atom, negated, atoms_[atom].cost, (inside.holds[atom] ^ flip) & wanted,
                              (outside.holds[atom] ^ flip) & barred};
        const std::hash<SampleSet> hash;
        if (literal.inside.any() && seen.insert(hash(literal.inside) * 31 + hash(literal.outside)).second)
          literals.push_back(literal);
      }
    }
    return find_cover(literals, wanted, barred, most, budget_);
  }

  Automaton set_of(const Cover& cover, bool direct) {
    Automaton all = nothing(set_.numeration, set_.tracks);
    for (const std::vector<Literal>& literals : cover) {
      Automaton some = domain_;
      for (const Literal& literal : literals) {
        const Automaton own = atoms_[literal.atom].set(budget_);
        some = literal.negated ? without(some, own, budget_) : both(some, own, budget_);
      }
      all = either(all, some, budget_);
    }
    return direct ? all : without(domain_, all, budget_);
  }

  // Adds some of `wrong` that lie beyond the radius to the samples; false if there is none.
  bool learn_from(const Automaton& wrong, int64_t radius) {
    Conditions near;
    for (const Variable v : set_.tracks) near.push_back(at_most(Linear::of(v), {radius}));
    const Automaton far = without(wrong, vocabulary_.arithmetic->solutions(near, budget_), budget_);
    const std::optional<std::vector<Natural>> least = least_member(far, set_.tracks.size(), budget_);
    if (!least) return false;
    if (const std::optional<Position> position = small(*least)) add(*position);
    Sampler sampler(far, 10);
    for (const size_t length : {4U, 7U, 10U}) {
      if (const std::optional<Position> position = sampler.draw(length, budget_)) add(*position);
    }
    return true;
  }

  std::vector<Position> members(const Automaton& few, int64_t radius) {
    std::vector<Position> all;
    const auto keep = [&](std::span<const Natural> numbers) {
      return all.push_back(small(numbers).value()), all.size() <= kMostExceptions;
    };
    if (radius >= 0)
      Members(few, std::vector<Bounds>(few.tracks.size(), {0, radius}), false, budget_).each(keep, budget_);
    std::ranges::sort(all);
    return all;
  }

  // The negation of a cover is an "and" of "or"s.
  [[nodiscard]] Wording word(Cover cover, bool direct) const {
    if (cover.empty() || cover[0].empty())
      return cover.empty() == direct ? Wording{"never", "false"} : Wording{"always", "true"};
    const std::string inner = direct ? " and " : " or ";
    const std::string outer = direct ? " or " : " and ";
    std::ranges::sort(
        cover, {}, [](const std::vector<Literal>& group) { return std::ranges::min(group, {}, &Literal::atom).atom; });
    std::vector<std::string> words;
    std::vector<std::string> lua;
    bool has_lua = true;
    for (std::vector<Literal>& group : cover) {
      std::ranges::sort(group, {}, &Literal::atom);
      std::vector<std::string> own_words;
      std::vector<std::string> own_lua;
      for (const Literal& literal : group) {
        const Wording& text = literal.negated == direct ? atoms_[literal.atom].negated : atoms_[literal.atom].text;
        const bool has_logic =
            text.words.find(" = 0 or ") != std::string::npos || text.words.find(" > 0 and ") != std::string::npos;
        own_words.push_back(has_logic && cover.size() + group.size() > 2 ? "(" + text.words + ")" : text.words);
        own_lua.push_back(text.lua);
        has_lua &= !text.lua.empty();
      }
      const bool is_inner = cover.size() > 1 && group.size() > 1;
      words.push_back(is_inner ? "(" + join(own_words, inner) + ")" : join(own_words, inner));
      lua.push_back(is_inner ? "(" + join(own_lua, inner) + ")" : join(own_lua, inner));
    }
    return {join(words, outer), has_lua ? join(lua, outer) : ""};
  }

  Wording with_exceptions(Wording text, const std::vector<Position>& exceptions) {
    for (const bool accepted : {false, true}) {
      std::vector<std::string> words;
      std::vector<std::string> lua;
      for (const Position& position : exceptions) {
        if (accepts(set_, std::vector<Natural>(position.begin(), position.end()), budget_) != accepted) continue;
        std::vector<std::string> tests;
        tests.reserve(position.size());
        for (size_t i = 0; i < position.size(); ++i)
          tests.push_back(fmt::format("{} == {}", vocabulary_.names[i], position[i]));
        words.push_back(position.size() == 1 ? spell(position) : "(" + spell(position) + ")");
        lua.push_back(join(tests, " and "));
      }
      if (words.empty()) continue;
      text.words += (accepted ? "; and also at " : "; but not at ") + list_in_words(words, accepted ? "and" : "or");
      if (!text.lua.empty())
        text.lua =
            accepted ? text.lua + " or " + join(lua, " or ") : "(" + text.lua + ") and not (" + join(lua, " or ") + ")";
    }
    return text;
  }

  const Automaton& set_;
  Automaton domain_;
  const Vocabulary& vocabulary_;
  const std::vector<Atom>& atoms_;
  Budget& budget_;
  std::array<Samples, 2> samples_;  // Those that are not accepted, and those that are.
};

// Rules are often meant only for such positions, and do what they happen to do at the others.
std::vector<std::pair<std::string, Automaton>> usual_domains(const Vocabulary& vocabulary, Budget& budget) {
  Arithmetic& arithmetic = *vocabulary.arithmetic;
  Automaton distinct = everything(arithmetic.numeration(), first_variables(vocabulary.width()), budget);
  Conditions positive;
  Conditions rising;
  for (const Variable v : distinct.tracks) positive.push_back(less({}, Linear::of(v)));
  for (Variable v = 1; v < vocabulary.width(); ++v) {
    rising.push_back(less(Linear::of(v - 1), Linear::of(v)));
    for (Variable u = 0; u < v; ++u)
      distinct = without(distinct, arithmetic.solutions({equal(Linear::of(u), Linear::of(v))}, budget), budget);
  }
  const std::string all = list_in_words(vocabulary.names, "and");
  return {{all + " are distinct", distinct},
          {all + " are at least 1", arithmetic.solutions(positive, budget)},
          {join(vocabulary.names, " < "), arithmetic.solutions(rising, budget)}};
}

}  // namespace

std::optional<Description> describe(const Automaton& set, const Vocabulary& vocabulary, Budget& budget) {
  std::vector<Atom> atoms = linear_atoms(vocabulary);
  std::ranges::move(digit_atoms(vocabulary), std::back_inserter(atoms));
  std::ranges::stable_sort(atoms, {}, &Atom::cost);
  budget.spend(3000 * atoms.size());
  if (auto text = Describer(set, everything(set.numeration, set.tracks, budget), vocabulary, atoms, budget).describe())
    return Description{*text, ""};
  if (vocabulary.width() < 3) return std::nullopt;
  for (auto& [words, domain] : usual_domains(vocabulary, budget)) {
    if (auto text = Describer(set, std::move(domain), vocabulary, atoms, budget).describe())
      return Description{{text->words, ""}, words};
  }
  return std::nullopt;
}

}  // namespace nimber::formula
