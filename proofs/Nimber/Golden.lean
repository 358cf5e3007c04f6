/-!
# The golden ratio

No real number is needed, because ⌊kφ⌋ = (k + ⌊√(5k²)⌋) / 2 in integers.
-/

namespace Nimber

/-- ⌊kφ⌋, where φ is the golden ratio. -/
def golden (k : Nat) : Nat :=
  (k + Nat.sqrt (5 * k * k)) / 2

theorem le_sqrt_iff {a n : Nat} : a ≤ Nat.sqrt n ↔ a * a ≤ n :=
  ⟨fun le => Nat.le_trans (Nat.mul_le_mul le le) (Nat.sqrt_le n), fun le =>
    Nat.le_of_lt_succ (Nat.mul_self_lt_mul_self_iff.1 (Nat.lt_of_le_of_lt le (Nat.lt_succ_sqrt n)))⟩

theorem le_golden_iff {a k : Nat} : a ≤ golden k ↔ a * a ≤ a * k + k * k := by
  by_cases low : 2 * a ≤ k
  · have := Nat.mul_le_mul_left a (show a ≤ k by omega)
    unfold golden
    omega
  obtain ⟨d, twice⟩ : ∃ d, 2 * a = k + d := ⟨2 * a - k, by omega⟩
  have root : a ≤ golden k ↔ d ≤ Nat.sqrt (5 * k * k) := by unfold golden; omega
  have square : d * d + 4 * (a * k) = 4 * (a * a) + k * k := by grind
  rw [root, le_sqrt_iff, Nat.mul_assoc]
  omega

/-- The golden ratio is irrational: a solution would give a smaller one. -/
theorem golden_irrational (a k : Nat) (exact : a * a = a * k + k * k) : a = 0 := by
  induction a using Nat.strongRecOn generalizing k with
  | _ a ih =>
    by_cases zero : k = 0
    · simpa [zero, Nat.mul_eq_zero] using exact
    have less : k < a := Nat.lt_of_not_le fun le => by
      have := Nat.mul_le_mul_left a le
      have := Nat.mul_pos (Nat.pos_of_ne_zero zero) (Nat.pos_of_ne_zero zero)
      omega
    obtain ⟨d, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_lt less)
    simp only [Nat.add_mul, Nat.mul_add, Nat.mul_comm d k] at exact
    exact absurd (ih k less d (by omega)) zero

/-- φ = 1 + 1/φ, said in integers. -/
theorem golden_flip (a k : Nat) (pos : 0 < a) : a + k ≤ golden a ↔ golden k < a := by
  have := golden_irrational a k
  rw [← Nat.not_le, le_golden_iff, le_golden_iff]
  simp only [Nat.add_mul, Nat.mul_add, Nat.mul_comm k a]
  omega

theorem golden_zero : golden 0 = 0 := by
  have := @le_golden_iff 1 0
  omega

theorem le_golden (a : Nat) : a ≤ golden a :=
  le_golden_iff.2 (Nat.le_add_right ..)

/-- `golden_flip` holds of no other function, so an automaton can be shown to compute `golden` by linear facts. -/
theorem golden_unique {G : Nat → Nat → Prop} (total : ∀ k, ¬ ¬ ∃ t, G k t)
    (large : ∀ k t, ¬ (G k t ∧ (t < k ∨ k = 0 ∧ 0 < t)))
    (flips : ∀ a t k u, ¬ (G a t ∧ G k u ∧ 0 < a ∧ (a + k ≤ t ∧ a ≤ u ∨ t < a + k ∧ u < a))) (a t : Nat) :
    G a t ↔ t = golden a := by
  have only : ∀ a t, G a t → t = golden a := fun a => by
    induction a using Nat.strongRecOn with
    | _ a ih =>
      intro t own
      have size := fun bad => large a t ⟨own, bad⟩
      by_cases zero : a = 0
      · rw [zero, golden_zero]
        exact Classical.byContradiction fun _ => size (by omega)
      have same : ∀ k, a + k ≤ t ↔ a + k ≤ golden a := fun k => by
        have ⟨u, other⟩ := Classical.not_not.1 (total k)
        have : ¬ _ := fun bad => flips a t k u ⟨own, other, bad⟩
        have : ¬ _ := fun bad => large k u ⟨other, bad⟩
        have := fun less => ih k less u other
        have := golden_flip a k (by omega)
        have := le_golden k
        omega
      have : ¬ t < a := fun bad => size (.inl bad)
      have := same (t - a)
      have := same (golden a - a)
      have := le_golden a
      omega
  have ⟨u, own⟩ := Classical.not_not.1 (total a)
  exact ⟨only a t, fun same => same ▸ only a u own ▸ own⟩

end Nimber
