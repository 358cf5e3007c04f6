import Nimber.Loops
import Nimber.Soundness

/-!
# The least period

If values repeat with two periods, they repeat with their greatest common divisor. So a period is the least if none of
its divisors is one, and each of those is refuted by one heap.
-/

namespace Nimber

/-- From heap `start` on, the values repeat every `period`. -/
def Repeats (value : Nat → Nat) (start period : Nat) : Prop :=
  ∀ n, start ≤ n → value (n + period) = value n

variable {value : Nat → Nat} {s p t q : Nat}

theorem Repeats.times (own : Repeats value s p) (k : Nat) : Repeats value s (p * k) := fun n late => by
  induction k with
  | zero => rfl
  | succ k ih => rw [Nat.mul_succ, ← Nat.add_assoc, own _ (by omega), ih]

/-- Every period holds from where any other does. -/
theorem Repeats.earlier (own : Repeats value s p) (other : Repeats value t q) (some : 0 < p) : Repeats value s q := fun n late => by
  have := Nat.mul_le_mul_right t some
  rw [← own.times t n late, ← own.times t (n + q) (by omega), Nat.add_right_comm, other _ (by omega)]

theorem Repeats.gcd (own : Repeats value s p) (other : Repeats value s q) : Repeats value s (Nat.gcd p q) := by
  induction p, q using Nat.gcd.induction with
  | H0 q => rwa [Nat.gcd_zero_left]
  | H1 p q _ ih =>
    rw [Nat.gcd_rec]
    exact ih (fun n late => by rw [← other n late, ← own.times (q / p) _ (by omega), Nat.add_assoc, Nat.mod_add_div]) own

/-- Each divisor fails at one of the heaps `witnesses`. The heap before `s` does not repeat; or `s` is 0, and it does. -/
noncomputable def checkLeast (value : Nat → Nat) (s p : Nat) (witnesses : List Nat) : Bool :=
  also (decide (0 < p ∧ (s = 0 ↔ value (s - 1 + p) = value (s - 1)))) <|
  allBelowLong p fun d => orElse (Nat.ble 1 (Nat.mod p d)) (witnesses.any fun n => Nat.ble s n && value (n + d) != value n)

theorem least_period {witnesses : List Nat} (late : Repeats value (max s 1) p) (passed : checkLeast value s p witnesses = true) :
    Repeats value s p ∧ ∀ start period, 0 < period → Repeats value start period → s ≤ start ∧ p ∣ period := by
  simp only [checkLeast, also_iff, decide_eq_true_eq] at passed
  obtain ⟨⟨some, before⟩, divisors⟩ := passed
  have own : Repeats value s p := fun n inside => by
    by_cases zero : n = 0
    · obtain rfl : s = 0 := by omega
      exact zero ▸ before.1 rfl
    · exact late n (by omega)
  refine ⟨own, fun t q positive other => ⟨Nat.le_of_not_lt fun early => ?_, ?_⟩⟩
  · have := before.2 (other.earlier own positive _ (by omega))
    omega
  · refine Nat.gcd_eq_left_iff_dvd.1 (Nat.le_antisymm (Nat.gcd_le_left _ some) (Nat.le_of_not_lt fun less => ?_))
    have refuted := allBelowLong_sound divisors less
    rw [show Nat.mod p (p.gcd q) = 0 from Nat.mod_eq_zero_of_dvd (Nat.gcd_dvd_left p q)] at refuted
    have ⟨n, _, differs⟩ := List.any_eq_true.1 refuted
    simp only [Bool.and_eq_true, Nat.ble_eq, bne_iff_ne] at differs
    exact differs.2 (own.gcd (own.earlier other some) n differs.1)

/-- The kernel compares the numbers. Lean's elaborator would not end if they differed. -/
theorem Certificate.least (c : Certificate) (witnesses : List Nat) (same : value = c.value)
    (passed : also (decide (c.preperiod = max s 1 ∧ c.period = p)) (checkLeast value s p witnesses) = true) :
    Repeats value s p ∧ ∀ start period, 0 < period → Repeats value start period → s ≤ start ∧ p ∣ period := by
  obtain ⟨numbers, checked⟩ := also_iff.1 passed
  obtain ⟨first, rfl⟩ := of_decide_eq_true numbers
  refine least_period ?_ checked
  rw [same, ← first]
  exact fun _ => repeating_shift (table := valueAt c.planes)

end Nimber
