// Values still add, with one more rule: a game of infinite value is won if it can move to the value of all the rest,
// and drawn if not. So equal games do not cancel, and two of infinite value are a draw (C. A. B. Smith, 1966).
//
// A move to a lost position may still go round in circles. The moves offered are those that cannot be undone, and
// those that lower the sum of the counters most. The winner then wins whichever of them is played, every time.

#include "core/mex.hpp"
#include "core/portion.hpp"
#include "core/text.hpp"
#include "misere/piece_graph.hpp"
#include "model/sum.hpp"
#include "solve/solver.hpp"

namespace nimber {
namespace {

bool has_cycles(const GamePtr& game) { return game->ruleset().traits().has_cycles; }

class EndlessSum {
 public:
  EndlessSum(const Parts& games, size_t most_moves, Decision& decision, Budget& budget)
      : games_(games), most_moves_(most_moves), decision_(decision), budget_(budget) {}

  void decide() {
    for (size_t i = 0; i < games_.size(); ++i) {
      if (has_cycles(games_[i]) && !games_[i]->loopy_value(budget_).finite()) infinite_.push_back(i);
    }
    for (const size_t i : infinite_) decision_.grounds.add(games_[i]->ruleset(), Basis::search);
    if (infinite_.size() > 1) return draw("two games have infinite values, so either player can keep one going");
    for (size_t i = 0; i < games_.size(); ++i) {
      if (!infinite_.empty() && i == infinite_[0]) continue;
      if (!decision_.find_value(games_, i, Effort::full, budget_)) return;
      sum_ ^= decision_.values[i].value_or(0);
    }
    if (infinite_.empty()) decision_.value = sum_;
    if (infinite_.empty() && sum_ == 0) {
      decision_.outcome = Outcome::loss;
      return;
    }
    const bool looking = offer_token_moves();
    if (!infinite_.empty() && decision_.moves.empty() && looking)
      return draw(fmt::format("{} has an infinite value, and no move to the value {}{}",
                              shorten(to_text(*games_[infinite_[0]]), 80), sum_,
                              games_.size() > 1 ? " of the other games" : ""));
    decision_.outcome = Outcome::win;
    for (size_t i = 0; looking && infinite_.empty() && i < games_.size(); ++i) {
      if (!has_cycles(games_[i]) && !decision_.find_moves(games_, i, wanted(i), most_moves_, budget_)) return;
    }
  }

 private:
  [[nodiscard]] Natural wanted(size_t i) const { return sum_ ^ decision_.values[i].value_or(0); }

  // The draw is kept by a move to another infinite value, if that has no winning reply.
  void draw(std::string why) {
    decision_.outcome = Outcome::draw;
    decision_.grounds.add({"sum", Basis::formula, std::move(why)});
    games_[infinite_[0]]->options(
        [&](Parts parts) {
          const auto lost = [&](const Parts& reply) {
            const LoopyValue there = loopy_value_of(reply, budget_);
            return there.finite() && there.value == sum_;
          };
          if (loopy_value_of(parts, budget_).finite()) return true;
          if (infinite_.size() == 1 && !parts[0]->options([&](const Parts& reply) { return !lost(reply); }, budget_))
            return true;
          decision_.holding = Choice{infinite_[0], std::move(parts)};
          return false;
        },
        budget_);
    if (!decision_.holding) hold_elsewhere();
  }

  // Or else the other games can move to the least value that it cannot reach.
  void hold_elsewhere() {
    ValueSet reached;
    games_[infinite_[0]]->options(
        [&](const Parts& parts) {
          if (const LoopyValue there = loopy_value_of(parts, budget_); there.finite()) reached.insert(there.value);
          return true;
        },
        budget_);
    for (size_t i = 0; i < games_.size() && !decision_.holding; ++i) {
      const VisitParts hold = [&](Parts parts) { return decision_.holding = Choice{i, std::move(parts)}, false; };
      if (i != infinite_[0]) games_[i]->moves_to(wanted(i) ^ reached.mex(), hold, budget_);
    }
  }

  bool offer_token_moves() {
    struct Candidate {
      Choice choice;
      int64_t change;
      bool one_way;
    };
    std::vector<Candidate> found;
    for (size_t i = 0; i < games_.size(); ++i) {
      if (!has_cycles(games_[i]) || (!infinite_.empty() && i != infinite_[0])) continue;
      const LoopyValue here = games_[i]->loopy_value(budget_);
      games_[i]->options(
          [&](Parts parts) {
            budget_.spend(200);
            const LoopyValue there = loopy_value_of(parts, budget_);
            if (there.finite() && there.value == wanted(i))
              found.push_back(
                  {{i, std::move(parts)}, int64_t{there.counter} - here.counter, there.region != here.region});
            return true;
          },
          budget_);
    }
    std::ranges::stable_sort(found, {}, &Candidate::change);
    return std::ranges::all_of(found, [&](Candidate& move) {
      const bool progress = move.one_way || (move.change < 0 && move.change == found[0].change);
      return !progress || decision_.offer(std::move(move.choice), most_moves_);
    });
  }

  const Parts& games_;
  size_t most_moves_;
  Decision& decision_;
  Budget& budget_;
  std::vector<size_t> infinite_;
  Natural sum_;
};

// Every position of the whole sum becomes a vertex, nearest first. That serves where no theory adds the games, and
// where they reach too many positions but one player can force the end within those that have been seen.
class WholeSum {
 public:
  WholeSum(const Sum& sum, Budget& budget) : games_(sum.games), convention_(sum.convention), budget_(budget) {}

  // If the budget ends, another call goes on from there.
  void decide(size_t most_moves, Decision& decision) {
    if (sums_.empty()) vertex(graph_.number(games_, budget_), 0);
    std::vector<Verdict> verdicts;
    do {
      for (const size_t enough = 2 * size_t{expanded_} + 64; expanded_ < std::min(enough, sums_.size());) expand();
      // A position that has not been looked at may be anything, like one that allows a pass.
      std::vector<Edge> arcs = arcs_;
      for (Vertex open = expanded_; open < sums_.size(); ++open) arcs.emplace_back(open, open);
      verdicts = verdicts_of({sums_.size(), arcs}, convention_, budget_);
    } while (expanded_ < sums_.size() &&
             (verdicts[0].outcome == Outcome::draw || verdicts[0].moves >= depths_[expanded_]));
    const Verdict here = verdicts[0];
    const Parts& games = games_;
    decision.outcome = here.outcome;
    decision.grounds.add({"sum", Basis::search,
                          convention_ == Convention::misere
                              ? "retrograde analysis of the whole sum under the misère rule"
                              : fmt::format("retrograde analysis of the nearest {}", counted(expanded_, "position"))});
    for (size_t i = 0; i < games.size() && !decision.more_moves; ++i) {
      games[i]->options(
          [&](Parts parts) {
            Choice choice{i, std::move(parts)};
            const Verdict there = verdicts[vertices_.at(graph_.number(after(games, choice), budget_))];
            if (there.outcome == Outcome::draw && here.outcome == Outcome::draw) decision.holding = choice;
            return there.outcome != Outcome::loss || there.moves >= here.moves ||
                   decision.offer(std::move(choice), most_moves);
          },
          budget_);
    }
  }

 private:
  void expand() {
    budget_.reached("positions", expanded_);
    const PieceList& sum = *sums_[expanded_];
    for (size_t i = 0; i < sum.size(); ++i) {
      for (const PieceList& option : graph_.options(sum[i], budget_)) {
        memory_.add(32, budget_);
        arcs_.emplace_back(expanded_, vertex(replaced(sum, i, option), depths_[expanded_] + 1));
      }
    }
    ++expanded_;
  }

  Vertex vertex(PieceList sum, uint32_t depth) {
    budget_.spend(200);
    const auto [place, is_new] = vertices_.try_emplace(std::move(sum), static_cast<Vertex>(sums_.size()));
    if (is_new) sums_.push_back(&place->first);
    if (is_new) depths_.push_back(depth);
    if (is_new) memory_.add(112 + 4 * place->first.size(), budget_);
    return place->second;
  }

  const Parts& games_;
  Convention convention_;
  Budget& budget_;
  PieceGraph graph_{false};
  std::vector<Edge> arcs_;
  std::vector<uint32_t> depths_;
  Vertex expanded_ = 0;
  std::unordered_map<PieceList, Vertex> vertices_;
  std::vector<const PieceList*> sums_;
  Reservation memory_;
};

// A rule may reach infinitely many positions, so its values and the whole sum take turns.
Decision decide_endless_rules(const Sum& sum, size_t most_moves, Budget& budget) {
  WholeSum whole(sum, budget);
  std::string no_value;
  for (uint64_t work = sum.outcome_only ? 10'000'000 : 500'000'000;; work *= 4) {
    Decision decision(sum.games.size());
    if (no_value.empty()) {
      const Portion turn(budget, work);
      try {
        EndlessSum(sum.games, most_moves, decision, budget).decide();
        if (decision.outcome != Outcome::unknown) return decision;
        if (!turn.is_spent()) no_value = decision.reason;
      } catch (const Undecided& error) {
        if (!turn.is_spent()) no_value = error.what();
      }
    }
    decision = Decision(sum.games.size());
    const Portion turn(budget, work);
    try {
      whole.decide(most_moves, decision);
    } catch (const Undecided&) {
      if (!turn.is_spent()) throw;
      continue;
    }
    if (decision.outcome == Outcome::loss) decision.value = 0;
    if (decision.outcome == Outcome::win && !sum.outcome_only) {
      decision.moves_unknown("the value is unknown, and only the quickest wins are listed: " +
                             (no_value.empty() ? "play reaches too many positions" : no_value));
    }
    return decision;
  }
}

bool is_rule(const GamePtr& game) { return game->ruleset().traits().may_cycle; }

}  // namespace

std::optional<Decision> decide_endless(const Sum& sum, size_t most_moves, Budget& budget) {
  if (std::ranges::none_of(sum.games, has_cycles)) return std::nullopt;
  Decision decision(sum.games.size());
  try {
    const auto endless = [&](const GamePtr& game) {
      return has_cycles(game) && (is_rule(game) || game->loopy_value(budget).endless);
    };
    if (std::ranges::none_of(sum.games, endless)) return std::nullopt;
    if (sum.convention == Convention::misere) {
      WholeSum(sum, budget).decide(most_moves, decision);
    } else if (std::ranges::any_of(sum.games, is_rule)) {
      decision = decide_endless_rules(sum, most_moves, budget);
    } else {
      EndlessSum(sum.games, most_moves, decision, budget).decide();
    }
  } catch (const Undecided& error) {
    decision.reason = fmt::format("in working back from the end of play, {}", error.what());
    decision.more_moves = decision.outcome == Outcome::win;
  }
  if (decision.outcome == Outcome::unknown) decision.grounds = {};
  return decision;
}

std::optional<Decision> decide_nearby(const Sum& sum, size_t most_moves, Budget& budget) try {
  constexpr uint64_t kWork = 100'000'000;
  if (std::ranges::none_of(sum.games, is_rule)) return std::nullopt;
  Decision decision(sum.games.size());
  const Portion portion(budget, kWork);
  WholeSum(sum, budget).decide(most_moves, decision);
  return decision;
} catch (const Undecided&) {
  return std::nullopt;
}

}  // namespace nimber
