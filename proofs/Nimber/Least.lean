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

/-- The divisor `d` is `p` itself, or fails at one of the heaps `witnesses`. -/
noncomputable def refuted (value : Nat → Nat) (s p : Nat) (witnesses : List Nat) (d : Nat) : Bool :=
  orElse (Nat.beq d p) (witnesses.any fun n => Nat.ble s n && value (n + d) != value n)

/-- The heap before `s` does not repeat; or `s` is 0, and it does. Divisors come in pairs, with one below `root`. -/
noncomputable def checkLeast (value : Nat → Nat) (s p root : Nat) (witnesses : List Nat) : Bool :=
  also (decide (0 < p ∧ p < root * root ∧ (s = 0 ↔ value (s - 1 + p) = value (s - 1)))) <|
  allBelowLong root fun d => orElse (Nat.ble 1 (Nat.mod p d))
    (also (refuted value s p witnesses d) (refuted value s p witnesses (Nat.div p d)))

theorem every_divisor {test : Nat → Bool} {root d : Nat} (some : 0 < p) (large : p < root * root) (divides : d ∣ p)
    (passed : allBelowLong root (fun d => orElse (Nat.ble 1 (Nat.mod p d)) (also (test d) (test (Nat.div p d)))) = true) :
    test d = true := by
  have pair {a b : Nat} (product : p = a * b) (small : a < root) : test a = true ∧ test b = true := by
    have both := allBelowLong_sound passed small
    rwa [show Nat.mod p a = 0 from Nat.mod_eq_zero_of_dvd ⟨b, product⟩,
      show Nat.div p a = b from Nat.div_eq_of_eq_mul_right (Nat.pos_of_dvd_of_pos ⟨b, product⟩ some) product,
      show Nat.ble 1 0 = false from rfl, orElse_iff, also_iff, or_iff_right Bool.false_ne_true] at both
  obtain ⟨e, product⟩ := divides
  by_cases small : d < root
  · exact (pair product small).1
  · refine (pair (product.trans (Nat.mul_comm d e)) (Nat.lt_of_not_le fun big => ?_)).2
    have := Nat.mul_le_mul (Nat.le_of_not_lt small) big
    omega

theorem least_period {root : Nat} {witnesses : List Nat} (late : Repeats value (max s 1) p)
    (passed : checkLeast value s p root witnesses = true) :
    Repeats value s p ∧ ∀ start period, 0 < period → Repeats value start period → s ≤ start ∧ p ∣ period := by
  simp only [checkLeast, also_iff, decide_eq_true_eq] at passed
  obtain ⟨⟨some, large, before⟩, divisors⟩ := passed
  have own : Repeats value s p := fun n inside => by
    by_cases zero : n = 0
    · obtain rfl : s = 0 := by omega
      exact zero ▸ before.1 rfl
    · exact late n (by omega)
  refine ⟨own, fun t q positive other => ⟨Nat.le_of_not_lt fun early => ?_, ?_⟩⟩
  · have := before.2 (other.earlier own positive _ (by omega))
    omega
  · have fails := orElse_iff.1 (every_divisor some large (Nat.gcd_dvd_left p q) divisors)
    refine Nat.gcd_eq_left_iff_dvd.1 (Nat.eq_of_beq_eq_true (fails.resolve_right fun found => ?_))
    have ⟨n, _, differs⟩ := List.any_eq_true.1 found
    simp only [Bool.and_eq_true, Nat.ble_eq, bne_iff_ne] at differs
    exact differs.2 (own.gcd (own.earlier other some) n differs.1)

/-- The kernel compares the numbers. Lean's elaborator would not end if they differed. -/
theorem Certificate.least (c : Certificate) (root : Nat) (witnesses : List Nat) (same : value = c.value)
    (passed : also (decide (c.preperiod = max s 1 ∧ c.period = p)) (checkLeast value s p root witnesses) = true) :
    Repeats value s p ∧ ∀ start period, 0 < period → Repeats value start period → s ≤ start ∧ p ∣ period := by
  obtain ⟨numbers, checked⟩ := also_iff.1 passed
  obtain ⟨first, rfl⟩ := of_decide_eq_true numbers
  refine least_period ?_ checked
  rw [same, ← first]
  exact fun _ => repeating_shift (table := valueAt c.planes)

end Nimber
