#include "formula/formulas.hpp"

#include "core/mapped.hpp"
#include "core/portion.hpp"
#include "core/text.hpp"
#include "formula/prove/disguise.hpp"
#include "formula/prove/ending.hpp"

namespace nimber::formula {
namespace {

constexpr uint64_t kPremiseWork = 3'000'000'000;

std::string in_words(const Measure& measure, const Vocabulary& vocabulary) {
  const std::vector<std::string> forms = mapped(measure, [&](const Linear& form) {
    Linear plus;
    std::ranges::copy_if(form.terms, std::back_inserter(plus.terms), [](auto term) { return term.second > 0; });
    const std::string first = plus.terms.empty() ? "a constant" : vocabulary.spell(plus).words;
    return plus == form ? first : first + " − " + bracketed(vocabulary.spell(plus - form).words);
  });
  return forms.size() == 1 ? forms[0] : "max(" + join(forms, ", ") + ")";
}

}  // namespace

const Formulas::Clauses& Formulas::clauses(size_t count, Budget& budget) {
  if (const auto known = clauses_.find(count); known != clauses_.end()) return known->second;
  Clauses made{.rule = {}, .scan = {}, .obstacle = "its conditions take too much work to follow"};
  try {
    if (count == 0 || count > kMostNumbers)
      throw NotLinear(fmt::format("a formula reads 1 to {} numbers", kMostNumbers));
    finishes_within(kPremiseWork, budget, [&] {
      LinearRule rule = translate_(count, budget);
      Arithmetic arithmetic(kBinary);
      if (const auto position = faulty_position(rule, arithmetic, budget))
        throw NotLinear(fmt::format("the rule itself fails at ({})", join(*position, ",")));
      made.scan.emplace(rule);
      made.rule = std::move(rule);
    });
  } catch (const NotLinear& error) {
    made.obstacle = error.what();
  }
  return clauses_.emplace(count, std::move(made)).first->second;
}

const OptionScan* Formulas::options(size_t count, Budget& budget) {
  const std::optional<OptionScan>& scan = clauses(count, budget).scan;
  return scan ? &*scan : nullptr;
}

const LinearRule* Formulas::rule(size_t count, Budget& budget) {
  const std::optional<LinearRule>& own = clauses(count, budget).rule;
  return own ? &*own : nullptr;
}

const std::optional<Code>& Formulas::code(Budget& budget) {
  if (!code_) {
    std::optional<Code> found;
    if (arity_ == 1 && clauses(1, budget).rule)
      finishes_within(kPremiseWork, budget, [&] { found = find_code(*clauses(1, budget).rule, budget); });
    code_.emplace(std::move(found));
  }
  return *code_;
}

const Premises& Formulas::premises(size_t count, Budget& budget) {
  if (const auto known = premises_.find(count); known != premises_.end()) return known->second;
  const Clauses& own = clauses(count, budget);
  Premises made{.rule = {}, .ending = {}, .obstacle = own.obstacle};
  if (const Clause* split = own.rule ? own.rule->split() : nullptr) {
    made.obstacle = fmt::format("the move on line {} leaves {}", split->line,
                                split->to.empty() ? "no position" : "several positions");
  } else if (own.rule) {
    Arithmetic arithmetic(kBinary);
    std::optional<std::vector<Measure>> order;
    finishes_within(kPremiseWork, budget, [&] {
      order = find_order(own.rule->width, move_sets(*own.rule, arithmetic, budget), arithmetic, budget);
    });
    made.obstacle =
        "play may not end: no weighted total of the numbers, nor any list of such totals, was found that every move "
        "lowers";
    if (order) {
      const Vocabulary vocabulary{names(count), {}, {}, &arithmetic};
      made.rule = own.rule;
      made.order = *order;
      made.ending =
          order->empty()
              ? "there is no move"
              : "every move lowers " +
                    join(mapped(*order, [&](const Measure& measure) { return in_words(measure, vocabulary); }),
                         ", or keeps that and lowers ");
    }
  }
  return premises_.emplace(count, std::move(made)).first->second;
}

std::vector<std::string> Formulas::names(size_t width) const {
  if (width == names_.size()) return names_;
  return width == 1 ? std::vector<std::string>{"n"} : mapped(first_variables(width), column_name);
}

Finder& Formulas::finder(const Question& question, Budget& budget) {
  if (const auto known = finders_.find(question); known != finders_.end()) return *known->second;
  const size_t each = arity_ == 0 ? question.width : arity_;
  Premises whole = premises(each, budget);
  while (whole.rule && whole.rule->width < question.width) {
    for (Measure measure : premises(each, budget).order) {
      for (Linear& form : measure) {
        for (auto& term : form.terms) term.first += whole.rule->width;
      }
      whole.order.push_back(std::move(measure));
    }
    whole.rule = *whole.rule + *premises(each, budget).rule;
  }
  if (each < question.width) whole.ending += ", in the game where it is made";
  return *finders_.emplace(question, std::make_unique<Finder>(question, names(question.width), std::move(whole)))
              .first->second;
}

Finder* Formulas::known(const Question& question) const {
  const auto found = finders_.find(question);
  return found != finders_.end() && found->second->trusted() ? found->second.get() : nullptr;
}

}  // namespace nimber::formula
