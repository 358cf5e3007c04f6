import Nimber.MiserePlay
import Nimber.Nim

/-!
# Misère Nim
-/

namespace Nimber

/-- Every heap has at most one stone. -/
abbrev Small (heaps : List Nat) : Prop :=
  ∀ a ∈ heaps, a ≤ 1

/-- The nim-sum that a misère player wants to leave. -/
abbrev MisereSafe (heaps : List Nat) : Prop :=
  nimSum heaps = if Small heaps then 1 else 0

theorem small_cons {a : Nat} {rest : List Nat} : Small (a :: rest) ↔ a ≤ 1 ∧ Small rest :=
  List.forall_mem_cons

theorem xor_le_one {a b : Nat} (ha : a ≤ 1) (hb : b ≤ 1) : a ^^^ b ≤ 1 :=
  Nat.le_of_lt_succ (Nat.xor_lt_two_pow (n := 1) (by omega) (by omega))

theorem Small.sum {p : List Nat} (small : Small p) : nimSum p ≤ 1 := by
  induction p with
  | nil => exact Nat.zero_le 1
  | cons a rest ih => exact xor_le_one (small_cons.1 small).1 (ih (small_cons.1 small).2)

theorem NimMove.small {p q : List Nat} (moved : NimMove p q) (small : Small p) : Small q := by
  induction moved with
  | first smaller => exact small_cons.2 ⟨by have := (small_cons.1 small).1; omega, (small_cons.1 small).2⟩
  | later _ ih => exact small_cons.2 ⟨(small_cons.1 small).1, ih (small_cons.1 small).2⟩

/-- Whoever lowers the last large heap may choose the parity of what is left. -/
theorem NimMove.last_large {p q : List Nat} (moved : NimMove p q) (large : ¬ Small p) (small : Small q) :
    1 < nimSum p ∧ ∃ r, NimMove p r ∧ Small r ∧ nimSum r = nimSum q ^^^ 1 := by
  induction moved with
  | @first a b rest _ =>
    have ⟨hb, hrest⟩ := small_cons.1 small
    have ha : ¬ a ≤ 1 := fun ha => large (small_cons.2 ⟨ha, hrest⟩)
    have flipped := xor_le_one hb (Nat.le_refl 1)
    refine ⟨Nat.lt_of_not_le fun sum => ha ?_, (b ^^^ 1) :: rest, .first (by omega), small_cons.2 ⟨flipped, hrest⟩, ?_⟩
    · simpa using xor_le_one sum hrest.sum
    · simp only [nimSum_cons]
      ac_rfl
  | @later a rest _ _ ih =>
    have ⟨ha, hrest⟩ := small_cons.1 small
    have ⟨big, r, moved, hr, sum⟩ := ih (fun h => large (small_cons.2 ⟨ha, h⟩)) hrest
    refine ⟨Nat.lt_of_not_le fun sum => Nat.not_le_of_lt big ?_, a :: r, .later moved, small_cons.2 ⟨ha, hr⟩, ?_⟩
    · simpa using xor_le_one ha sum
    · simp [sum, Nat.xor_assoc]

theorem NimMove.of_large {p : List Nat} (large : ¬ Small p) : ∃ q, NimMove p q := by
  induction p with
  | nil => exact absurd nofun large
  | cons a rest ih =>
    by_cases ha : a ≤ 1
    · exact (ih fun h => large (small_cons.2 ⟨ha, h⟩)).elim fun _ moved => ⟨_, .later moved⟩
    · exact ⟨0 :: rest, .first (by omega)⟩

theorem misere_live (p : List Nat) (safe : MisereSafe p) : ∃ q, NimMove p q := by
  by_cases small : Small p
  · rw [MisereSafe, if_pos small] at safe
    exact (NimMove.reaches (p := p) (v := 0) (by omega)).imp fun _ => And.left
  · exact NimMove.of_large small

theorem misere_closure (p q : List Nat) (safe : MisereSafe p) (moved : NimMove p q) : ¬ MisereSafe q := by
  have := moved.changes
  unfold MisereSafe at *
  by_cases hp : Small p
  · rw [if_pos hp] at safe
    rw [if_pos (moved.small hp)]
    omega
  · rw [if_neg hp] at safe
    rw [if_neg fun hq => by have := (moved.last_large hp hq).1; omega]
    omega

theorem misere_progress (p r : List Nat) (exposed : ¬ MisereSafe p) (any : NimMove p r) :
    ∃ q, NimMove p q ∧ MisereSafe q := by
  unfold MisereSafe at *
  by_cases hp : Small p
  · rw [if_pos hp] at exposed
    have := hp.sum
    have := Small.sum (any.small hp)
    have := any.changes
    exact ⟨r, any, by rw [if_pos (any.small hp)]; omega⟩
  rw [if_neg hp] at exposed
  have ⟨q, moved, zero⟩ := NimMove.reaches (Nat.pos_of_ne_zero exposed)
  by_cases hq : Small q
  · have ⟨_, s, moved, hs, sum⟩ := moved.last_large hp hq
    exact ⟨s, moved, by rw [if_pos hs, sum, zero]; rfl⟩
  · exact ⟨q, moved, by rw [if_neg hq, zero]⟩

/-- Misère Nim: the player to move loses when the nim-sum is 1 and no heap has two stones, or when it is 0
and some heap has. Otherwise they win. -/
theorem misere_nim (heaps : List Nat) :
    (MisereLoses NimMove heaps ↔ heaps.foldr (· ^^^ ·) 0 = if ∀ a ∈ heaps, a ≤ 1 then 1 else 0) ∧
    (MisereWins NimMove heaps ↔ heaps.foldr (· ^^^ ·) 0 ≠ if ∀ a ∈ heaps, a ≤ 1 then 1 else 0) :=
  solve_misere nim_terminates MisereSafe misere_live misere_closure misere_progress heaps

/-- The misère move finder: of the moves to nim-sum 0 or 1, keep the safe ones. -/
def misereWinningMoves (heaps : List Nat) : List (List Nat) :=
  (flipMoves (nimSum heaps) heaps ++ flipMoves (nimSum heaps ^^^ 1) heaps).filter (MisereSafe ·)

/-- The misère move finder lists exactly the legal moves that leave the opponent lost. -/
theorem misere_moves_correct (heaps after : List Nat) :
    after ∈ misereWinningMoves heaps ↔ NimMove heaps after ∧ MisereLoses NimMove after := by
  have lost : MisereLoses NimMove after ↔ MisereSafe after := (misere_nim after).1
  rw [misereWinningMoves, List.mem_filter, List.mem_append, mem_flipMoves, mem_flipMoves, Nat.xor_self,
    xor_undo_left, decide_eq_true_eq, lost, ← and_or_left]
  refine ⟨fun ⟨⟨moved, _⟩, safe⟩ => ⟨moved, safe⟩, fun ⟨moved, safe⟩ => ⟨⟨moved, ?_⟩, safe⟩⟩
  unfold MisereSafe at safe
  split at safe <;> omega

end Nimber
