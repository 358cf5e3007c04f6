// The expression is multiplied out. Each part that is no sum or product becomes one more track of the automaton, or
// the difference of two if it may be negative, so every term is a product of tracks.
#include "formula/total.hpp"

#include <map>

#include "formula/prove/predicate.hpp"

namespace nimber::formula {
namespace {

// For each product of variables, in rising order, its factor.
using Polynomial = std::map<std::vector<Variable>, Signed>;

class Expansion {
 public:
  explicit Expansion(Variable width) : width_(width) {}

  Polynomial expand(const Expression& term) {
    constexpr size_t kMostTerms = 300;
    constexpr size_t kHighestDegree = 8;
    using enum Expression::Kind;
    if (term.kind == constant) return {{{}, Signed::of(term.number)}};
    if (term.kind == variable) return {{{static_cast<Variable>(term.number)}, {1}}};
    const Expression zero = Expression::constant(0);
    if (term.kind > product && !term.may_be_negative()) return {{{track_of(term)}, {1}}};
    if (term.kind > product)
      return expand(Expression::of(greatest, {term, zero}) - Expression::of(greatest, {zero - term, zero}));
    const Polynomial left = expand(term.operands[0]);
    Polynomial all = term.kind == product ? Polynomial() : left;
    for (const auto& [variables, times] : expand(term.operands[1])) {
      if (term.kind != product) all[variables] += term.kind == sum ? times : -times;
      for (const auto& [others, by] : term.kind == product ? left : Polynomial()) {
        std::vector<Variable> merged;
        std::ranges::merge(variables, others, std::back_inserter(merged));
        if (merged.size() > kHighestDegree || all.size() > kMostTerms)
          throw NotLinear("it has too many terms to add by digits");
        all[merged] += (by.negative ? -times : times) * by.size;
      }
    }
    return all;
  }

  std::vector<Expression> extras;

 private:
  Variable track_of(const Expression& part) {
    if (std::ranges::count(extras, part) == 0) extras.push_back(part);
    return width_ + static_cast<Variable>(std::ranges::find(extras, part) - extras.begin());
  }

  Variable width_;
};

}  // namespace

Signed total_by_digits(const Automaton& set, const std::vector<Bounds>& bounds, bool rising, const Expression& term,
                       const Automaton* values, Budget& budget) {
  const auto width = static_cast<Variable>(bounds.size());
  Arithmetic arithmetic(set.numeration);
  Automaton ordered = set;
  for (Variable v = 1; rising && v < width; ++v)
    ordered = both(ordered, arithmetic.solutions({at_most(Linear::of(v - 1), Linear::of(v))}, budget), budget);
  Expansion expansion(width);
  Signed total;
  // Each term has only the tracks that it needs.
  for (const auto& [own, times] : Polynomial(expansion.expand(term))) {
    std::vector<Variable> variables = own;
    Automaton wider = ordered;
    for (size_t i = 0; i < own.size(); ++i) {
      if (own[i] < width) continue;
      if (i == 0 || own[i] != own[i - 1]) {
        const auto track = static_cast<Variable>(wider.tracks.size());
        const Predicate graph =
            to_predicate(equal(Expression::variable(track), expansion.extras[own[i] - width]), track + 1, budget);
        wider = both(wider, solutions(graph, arithmetic, values, budget), budget);
      }
      variables[i] = wider.tracks.back();
    }
    std::vector<Bounds> limits = bounds;
    limits.resize(wider.tracks.size());
    total += times * Members(wider, limits, false, budget).total(variables, budget);
  }
  return total;
}

}  // namespace nimber::formula
