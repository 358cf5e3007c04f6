import Nimber.Game
import Nimber.Golden

/-!
# Wythoff's game

The lost positions are (⌊kφ⌋, ⌊kφ⌋ + k) and their mirror images. Given `golden_flip`, all is linear
arithmetic.
-/

namespace Nimber

/-- The rule of Wythoff's game: take from one heap, or the same amount from both. -/
inductive WythoffMove : Nat × Nat → Nat × Nat → Prop
  | left {a b t : Nat} : 0 < t → WythoffMove (a + t, b) (a, b)
  | right {a b t : Nat} : 0 < t → WythoffMove (a, b + t) (a, b)
  | both {a b t : Nat} : 0 < t → WythoffMove (a + t, b + t) (a, b)

theorem wythoffMove_iff {a b c d : Nat} :
    WythoffMove (a, b) (c, d) ↔ (c < a ∧ d = b) ∨ (c = a ∧ d < b) ∨ (c < a ∧ a + d = b + c) := by
  constructor
  · intro moved
    cases moved <;> omega
  · rintro (⟨less, rfl⟩ | ⟨rfl, less⟩ | ⟨less, same⟩)
    · exact Nat.add_sub_cancel' (Nat.le_of_lt less) ▸ .left (by omega)
    · exact Nat.add_sub_cancel' (Nat.le_of_lt less) ▸ .right (by omega)
    · obtain ⟨t, rfl, rfl⟩ : ∃ t, a = c + t ∧ b = d + t := ⟨a - c, by omega⟩
      exact .both (by omega)

theorem golden_lt {j k : Nat} (less : j < k) : golden j < golden k := by
  have := le_golden j
  have := le_golden k
  by_cases zero : j = 0
  · rw [zero, golden_zero]
    omega
  have := golden_flip j (golden j - j) (by omega)
  have := golden_flip k (golden j - j) (by omega)
  omega

theorem golden_order (j k : Nat) :
    (j < k ∧ golden j < golden k) ∨ (j = k ∧ golden j = golden k) ∨ (k < j ∧ golden k < golden j) := by
  rcases Nat.lt_trichotomy j k with less | rfl | less
  · exact .inl ⟨less, golden_lt less⟩
  · exact .inr (.inl ⟨rfl, rfl⟩)
  · exact .inr (.inr ⟨less, golden_lt less⟩)

/-- No number is both the smaller heap of one lost position and the larger heap of another. -/
theorem golden_apart (j k : Nat) : golden j = golden k + k → k = 0 := by
  have := le_golden k
  have := golden_flip (golden k) k
  have := golden_flip (golden k + 1) k
  have := golden_order j (golden k)
  have := golden_order j (golden k + 1)
  omega

abbrev WythoffSafe (p : Nat × Nat) : Prop :=
  min p.1 p.2 = golden (max p.1 p.2 - min p.1 p.2)

theorem wythoffSafe_iff {a b : Nat} :
    WythoffSafe (a, b) ↔ ∃ k, (a = golden k ∧ b = golden k + k) ∨ (b = golden k ∧ a = golden k + k) := by
  refine ⟨fun safe => ⟨max a b - min a b, by simp only [WythoffSafe] at safe; omega⟩, fun ⟨k, pair⟩ => ?_⟩
  simp only [WythoffSafe]
  rw [show max a b - min a b = k by omega]
  omega

theorem WythoffSafe.swap {a b : Nat} (safe : WythoffSafe (a, b)) : WythoffSafe (b, a) :=
  wythoffSafe_iff.2 ((wythoffSafe_iff.1 safe).imp fun _ => Or.symm)

/-- The one heap that makes a lost position with a heap of `n`. -/
def partner (n : Nat) : Nat :=
  if golden (golden n - n + 1) = n then golden n + 1 else golden n - n

theorem partner_safe (n : Nat) : WythoffSafe (n, partner n) := by
  have := le_golden n
  rw [wythoffSafe_iff, partner]
  split
  · exact ⟨golden n - n + 1, by omega⟩
  by_cases zero : n = 0
  · exact ⟨0, by simp [zero, golden_zero]⟩
  obtain ⟨j, hj⟩ := Nat.exists_eq_add_of_le this
  rw [show golden n - n = j by omega] at *
  have below := (golden_flip n j (by omega)).1 (by omega)
  have above := mt (golden_flip n (j + 1) (by omega)).2 (by omega)
  have := le_golden j
  have := golden_flip j (n - j)
  have := (golden_flip (j + 1) (n - j) (by omega)).1 (by omega)
  exact ⟨n - j, by omega⟩

theorem wythoff_closure (p q : Nat × Nat) (safe : WythoffSafe p) (moved : WythoffMove p q) : ¬ WythoffSafe q := by
  intro still
  have ⟨j, before⟩ := wythoffSafe_iff.1 safe
  have ⟨k, after⟩ := wythoffSafe_iff.1 still
  have := golden_order j k
  have := golden_apart j k
  have := golden_apart k j
  have := wythoffMove_iff.1 moved
  omega

theorem wythoff_progress_sorted {a b : Nat} (order : a ≤ b) (exposed : ¬ WythoffSafe (a, b)) :
    ∃ c d, WythoffMove (a, b) (c, d) ∧ WythoffSafe (c, d) := by
  by_cases near : partner a < b
  · exact ⟨a, partner a, wythoffMove_iff.2 (by omega), partner_safe a⟩
  -- The heaps are too close for `a`, so keep their difference and lower both.
  have : partner a ≠ b := fun same => exposed (same ▸ partner_safe a)
  have ⟨k, pair⟩ := wythoffSafe_iff.1 (partner_safe a)
  have := golden_lt (j := b - a) (k := k) (by omega)
  exact ⟨golden (b - a), golden (b - a) + (b - a), wythoffMove_iff.2 (by omega),
    wythoffSafe_iff.2 ⟨b - a, .inl ⟨rfl, rfl⟩⟩⟩

theorem wythoff_progress (p : Nat × Nat) (exposed : ¬ WythoffSafe p) : ∃ q, WythoffMove p q ∧ WythoffSafe q := by
  obtain ⟨a, b⟩ := p
  rcases Nat.le_total a b with order | order
  · have ⟨c, d, found⟩ := wythoff_progress_sorted order exposed
    exact ⟨(c, d), found⟩
  · have ⟨c, d, moved, safe⟩ := wythoff_progress_sorted order (mt WythoffSafe.swap exposed)
    have := wythoffMove_iff.1 moved
    exact ⟨(d, c), wythoffMove_iff.2 (by omega), safe.swap⟩

/-- Wythoff's theorem: with `k` the difference of the heaps, the player to move loses when the smaller heap
is ⌊kφ⌋ = (k + ⌊√(5k²)⌋) / 2, and wins when it is not. -/
theorem wythoff (a b k : Nat) (difference : k = max a b - min a b) :
    (Loses WythoffMove (a, b) ↔ min a b = (k + Nat.sqrt (5 * k * k)) / 2) ∧
    (Wins WythoffMove (a, b) ↔ min a b ≠ (k + Nat.sqrt (5 * k * k)) / 2) := by
  subst difference
  refine solve (ends_of_size (fun p => p.1 + p.2) ?_) WythoffSafe wythoff_closure wythoff_progress (a, b)
  intro _ _ moved
  cases moved <;> simp only <;> omega

theorem WythoffSafe.eq_partner {a b : Nat} (safe : WythoffSafe (a, b)) : b = partner a := by
  have down := mt (wythoff_closure _ (a, partner a) safe) (not_not_intro (partner_safe a))
  have up := mt (wythoff_closure _ (a, b) (partner_safe a)) (not_not_intro safe)
  rw [wythoffMove_iff] at down up
  omega

instance (p q : Nat × Nat) : Decidable (WythoffMove p q) :=
  decidable_of_iff _ wythoffMove_iff.symm

/-- The move finder: a row, a column and a diagonal each hold one lost position. Keep those in reach. -/
def wythoffWinningMoves (a b : Nat) : List (Nat × Nat) :=
  let low := golden (max a b - min a b)
  [(partner b, b), (a, partner a), (low + (a - b), low + (b - a))].filter (WythoffMove (a, b) ·)

/-- The Wythoff move finder lists exactly the legal moves that leave the opponent lost. -/
theorem wythoff_moves_correct (a b : Nat) (after : Nat × Nat) :
    after ∈ wythoffWinningMoves a b ↔ WythoffMove (a, b) after ∧ Loses WythoffMove after := by
  obtain ⟨c, d⟩ := after
  have lost : Loses WythoffMove (c, d) ↔ WythoffSafe (c, d) := (wythoff c d _ rfl).1
  rw [wythoffWinningMoves, List.mem_filter, decide_eq_true_eq, lost, and_comm]
  refine and_congr_right fun moved => ?_
  simp only [List.mem_cons, List.not_mem_nil, or_false, Prod.mk.injEq]
  constructor
  · rintro (⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ | diagonal)
    · exact (partner_safe d).swap
    · exact partner_safe c
    · exact wythoffSafe_iff.2 ⟨max a b - min a b, by omega⟩
  · intro safe
    rcases wythoffMove_iff.1 moved with ⟨_, rfl⟩ | ⟨rfl, _⟩ | ⟨_, same⟩
    · exact .inl ⟨safe.swap.eq_partner, rfl⟩
    · exact .inr (.inl ⟨rfl, safe.eq_partner⟩)
    · have ⟨k, pair⟩ := wythoffSafe_iff.1 safe
      rw [show max a b - min a b = k by omega]
      exact .inr (.inr (by omega))

end Nimber
