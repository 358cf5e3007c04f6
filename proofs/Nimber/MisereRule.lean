import Nimber.MiserePlay
import Nimber.Rule

namespace Nimber

/-- In misère play a position with no move is won too. -/
theorem solve_misere_rule {α : Type} {move : α → α → Prop} (ends : WellFounded fun q p => move p q) (lost : α → Prop)
    (closure : ∀ p, ¬ (lost p ∧ ((∃ q, move p q ∧ lost q) ∨ ¬ ∃ q, move p q ∧ True)))
    (progress : ∀ p, ¬ (¬ lost p ∧ ¬ ((∃ q, move p q ∧ lost q) ∨ ¬ ∃ q, move p q ∧ True))) (p : α) :
    (MisereLoses move p ↔ lost p) ∧ (MisereWins move p ↔ ¬ lost p) :=
  open Classical in solve_misere ends lost
    (fun p own => (not_not.1 fun none => closure p ⟨own, .inr none⟩).imp fun _ => And.left)
    (fun p q own moved other => closure p ⟨own, .inl ⟨q, moved, other⟩⟩)
    (fun p r won moved => (not_not.1 fun none => progress p ⟨won, none⟩).resolve_right (not_not_intro ⟨r, moved, trivial⟩)) p

end Nimber
