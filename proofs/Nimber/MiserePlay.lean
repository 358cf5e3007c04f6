import Nimber.Game

/-!
# Misère play

Whoever makes the last move loses.
-/

namespace Nimber

variable {α : Type} {move : α → α → Prop}

/-- The player to move wins in misère play: they have no move, or some move leaves the opponent
bound to reply, and every reply loses to them again. -/
inductive MisereWins (move : α → α → Prop) : α → Prop
  | stuck {p : α} : (∀ q, ¬ move p q) → MisereWins move p
  | play {p : α} (q : α) :
    move p q → (∃ r, move q r) → (∀ r, move q r → MisereWins move r) → MisereWins move p

/-- The player to move loses in misère play: they must move, and every move hands over a win. -/
def MisereLoses (move : α → α → Prop) (p : α) : Prop :=
  (∃ q, move p q) ∧ ∀ q, move p q → MisereWins move q

theorem MisereWins.not_loses {p : α} (wins : MisereWins move p) : ¬ MisereLoses move p := by
  induction wins with
  | stuck none => exact fun ⟨⟨q, moved⟩, _⟩ => none q moved
  | play q moved live _ ih =>
    intro loses
    cases loses.2 q moved with
    | stuck none => exact live.elim none
    | play r reply live next => exact ih r reply ⟨live, next⟩

theorem solve_misere (ends : WellFounded fun q p => move p q) (Safe : α → Prop)
    (live : ∀ p, Safe p → ∃ q, move p q)
    (closure : ∀ p q, Safe p → move p q → ¬ Safe q)
    (progress : ∀ p r, ¬ Safe p → move p r → ∃ q, move p q ∧ Safe q) (p : α) :
    (MisereLoses move p ↔ Safe p) ∧ (MisereWins move p ↔ ¬ Safe p) := by
  have both : (Safe p → MisereLoses move p) ∧ (¬ Safe p → MisereWins move p) := by
    induction p using ends.induction with
    | _ p ih =>
      refine ⟨fun safe => ⟨live p safe, fun q moved => (ih q moved).2 (closure p q safe moved)⟩, fun exposed => ?_⟩
      by_cases any : ∃ r, move p r
      · have ⟨q, moved, safe⟩ := any.elim fun r => progress p r exposed
        exact .play q moved (live q safe) ((ih q moved).1 safe).2
      · exact .stuck fun r moved => any ⟨r, moved⟩
  exact ⟨⟨fun loses => Classical.byContradiction fun exposed => (both.2 exposed).not_loses loses, both.1⟩,
    fun wins safe => wins.not_loses (both.1 safe), both.2⟩

end Nimber
