/-!
# Numerations

Base k, and the numerations whose place values obey U(j+2) = m U(j+1) + U(j), such as Fibonacci's and Pell's. A number
is written greedily: its next digit is its quotient by the place value.
-/

namespace Nimber

/-- The place values are 1, `factor + first`, and then `factor` times the last plus `extra` times the one before. -/
structure Numeration where
  factor : Nat
  first : Nat
  extra : Nat
  valid : 1 ≤ factor ∧ first ≤ extra ∧ extra ≤ 1 ∧ 2 ≤ factor + first := by decide

namespace Numeration

variable (N : Numeration)

/-- A place value, and what the next one has over `factor` times it. -/
def places : Nat → Nat × Nat
  | 0 => (1, N.first)
  | j + 1 => (N.factor * (places j).1 + (places j).2, N.extra * (places j).1)

def place (j : Nat) : Nat :=
  (N.places j).1

def slack (j : Nat) : Nat :=
  (N.places j).2

/-- How many digits there are. -/
def radix : Nat :=
  N.factor + N.extra

theorem place_succ (j : Nat) : N.place (j + 1) = N.factor * N.place j + N.slack j := rfl

theorem slack_succ (j : Nat) : N.slack (j + 1) = N.extra * N.place j := rfl

theorem extra_cases : N.extra = 0 ∨ N.extra = 1 := by
  have := N.valid
  omega

theorem grows (j : Nat) : j < N.place j ∧ N.place j < N.place (j + 1) ∧ N.slack j ≤ N.extra * N.place j := by
  have valid := N.valid
  induction j with
  | zero =>
    show 0 < 1 ∧ 1 < N.factor * 1 + N.first ∧ N.first ≤ N.extra * 1
    omega
  | succ j ih =>
    rw [N.place_succ (j + 1), slack_succ]
    refine ⟨by omega, ?_, Nat.mul_le_mul_left _ (by omega)⟩
    rcases N.extra_cases with extra | extra <;> rw [extra]
    · have := Nat.mul_le_mul_right (N.place (j + 1)) (show 2 ≤ N.factor by omega)
      omega
    · have := Nat.mul_le_mul_right (N.place (j + 1)) valid.1
      omega

theorem place_pos (j : Nat) : 0 < N.place j :=
  Nat.zero_lt_of_lt (N.grows j).1

theorem place_le (j more : Nat) : N.place j ≤ N.place (j + more) := by
  induction more with
  | zero => exact Nat.le_refl _
  | succ more ih => exact Nat.le_trans ih (Nat.le_of_lt (N.grows _).2.1)

theorem digit_lt {N : Numeration} {x j : Nat} (fits : x < N.place (j + 1)) : x / N.place j < N.radix := by
  have := (N.grows j).2.2
  rw [Nat.div_lt_iff_lt_mul (N.place_pos j), radix, Nat.add_mul]
  rw [place_succ] at fits
  omega

/-- What the last `j` digits of a number stay below. `top` is 1 just after the digit `factor`, and else 0. -/
def bound (top j : Nat) : Nat :=
  if top = 0 then N.place j else N.slack j

def topOf (digit : Nat) : Nat :=
  (Nat.beq digit N.factor).toNat

/-- Only 0 follows the digit `factor`. -/
def allows (top digit : Nat) : Bool :=
  Nat.beq top 0 || Nat.beq digit 0 && Nat.beq N.extra 1

theorem bound_le (top j : Nat) : N.bound top j ≤ N.place j := by
  have := (N.grows j).2.2
  unfold bound
  rcases N.extra_cases with extra | extra <;> rw [extra] at this <;> split <;> omega

/-- The digit sequences that are allowed are those of numbers. -/
theorem bound_succ {top digit rest j : Nat} (low : rest < N.place j) :
    N.place j * digit + rest < N.bound top (j + 1) ↔
      digit < N.radix ∧ N.allows top digit = true ∧ rest < N.bound (N.topOf digit) j := by
  have some := N.valid.1
  have slack := (N.grows j).2.2
  have more : ∀ {a b}, a < b → N.place j * a + N.place j ≤ N.place j * b := fun less => Nat.mul_le_mul_left _ less
  have after : N.bound (N.topOf digit) j = if digit = N.factor then N.slack j else N.place j := by
    cases same : Nat.beq digit N.factor <;> simp [bound, topOf, ← Nat.beq_eq (x := digit), same]
  rw [after, bound, radix, place_succ, slack_succ, Nat.mul_comm N.factor]
  cases top with
  | zero =>
    simp only [if_true, show N.allows 0 digit = true from rfl, true_and]
    rcases N.extra_cases with extra | extra <;> rw [extra] at slack ⊢ <;>
      rcases Nat.lt_trichotomy digit N.factor with less | rfl | less
    any_goals (rw [if_neg (by omega)]; have := more less; omega)
    all_goals (rw [if_pos rfl]; omega)
  | succ top =>
    rw [if_neg (Nat.succ_ne_zero top)]
    cases digit with
    | zero => rcases N.extra_cases with extra | extra <;> simp [allows, extra, low, Nat.ne_of_lt some]
    | succ digit =>
      have := more digit.succ_pos
      refine iff_of_false ?_ (fun allowed => Bool.false_ne_true allowed.2.1)
      rcases N.extra_cases with extra | extra <;> rw [extra] <;> simp only [Nat.succ_eq_add_one] at this <;> omega

end Numeration

end Nimber
