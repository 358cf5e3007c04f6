import Nimber.Game

/-!
# From a rule's conditions to its winner

A rule is written with `∨`, `∃` and `∧` around `next = …`. The lemmas here turn "some move leads to a position with this
property" into the same words with the property in place of that equation.
-/

namespace Nimber

variable {α β : Type} {move : α → α → Prop}

def Leads (moves wanted : α → Prop) (words : Prop) : Prop :=
  (∃ next, moves next ∧ wanted next) ↔ words

namespace Leads

variable {wanted : α → Prop}

theorem nowhere : Leads (fun _ => False) wanted False :=
  ⟨fun ⟨_, never, _⟩ => never, False.elim⟩

theorem to {guard : Prop} {option : α} : Leads (fun next => guard ∧ next = option) wanted (guard ∧ wanted option) :=
  ⟨fun ⟨_, ⟨allowed, same⟩, has⟩ => ⟨allowed, same ▸ has⟩, fun ⟨allowed, has⟩ => ⟨option, ⟨allowed, rfl⟩, has⟩⟩

theorem some {moves : Nat → α → Prop} {words : Nat → Prop} (each : ∀ y, Leads (moves y) wanted (words y)) :
    Leads (fun next => ∃ y, moves y next) wanted (∃ y, words y) :=
  ⟨fun ⟨next, ⟨y, moved⟩, has⟩ => ⟨y, (each y).1 ⟨next, moved, has⟩⟩,
    fun ⟨y, holds⟩ => ((each y).2 holds).imp fun _ both => ⟨⟨y, both.1⟩, both.2⟩⟩

theorem or {a b : α → Prop} {first second : Prop} (left : Leads a wanted first) (right : Leads b wanted second) :
    Leads (fun next => a next ∨ b next) wanted (first ∨ second) := by
  unfold Leads at *
  simp only [← left, ← right, or_and_right, exists_or]

end Leads

theorem lexicographic {rest : β → β → Prop} (wf : WellFounded rest) :
    WellFounded fun q p : Nat × β => q.1 < p.1 ∨ q.1 = p.1 ∧ rest q.2 p.2 :=
  Subrelation.wf Prod.lex_def.2 (Prod.lex Nat.lt_wfRel ⟨rest, wf⟩).wf

theorem descending : WellFounded fun q p : Nat => q < p :=
  Nat.lt_wfRel.wf

theorem ends_of_order {lower : β → β → Prop} (wf : WellFounded lower) (order : α → β)
    (falls : ∀ p q, move p q → lower (order q) (order p)) : WellFounded fun q p => move p q :=
  Subrelation.wf (falls _ _) (InvImage.wf order wf)

/-- Bouton's two facts, as the automata show them. -/
theorem solve_rule (ends : WellFounded fun q p => move p q) (lost : α → Prop)
    (closure : ∀ p, ¬ (lost p ∧ ∃ q, move p q ∧ lost q)) (progress : ∀ p, ¬ (¬ lost p ∧ ¬ ∃ q, move p q ∧ lost q))
    (p : α) : (Loses move p ↔ lost p) ∧ (Wins move p ↔ ¬ lost p) :=
  open Classical in solve ends lost (fun p q own moved other => closure p ⟨own, q, moved, other⟩)
    (fun p won => not_not.1 fun none => progress p ⟨won, none⟩) p

end Nimber
