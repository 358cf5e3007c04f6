import Nimber.Automaton

/-!
# Facts about binary digits

Each automaton here is in a state that is a known function of the digits that it has read.
-/

namespace Nimber

noncomputable section

def binary : Numeration := { factor := 2, first := 0, extra := 0 }

theorem binary_place (j : Nat) : binary.place j = 2 ^ j := by
  induction j with
  | zero => rfl
  | succ j ih =>
    have : binary.slack j ≤ 0 * _ := (binary.grows j).2.2
    show 2 * binary.place j + binary.slack j = _
    omega

theorem run_by_state {A : Automaton} {tracks : List Nat} (state : Env → Nat) (start : state (fun _ => 0) = A.start)
    (step : ∀ ρ : Env, state ρ = A.next (state (ρ · / 2)) (binary.letter (tracks.map (ρ · % 2))))
    {j : Nat} {ρ : Env} (fits : ∀ v, ρ v < binary.place j) :
    A.run binary A.start j (tracks.map ρ) = A.accepting.testBit (state ρ) := by
  have rest : ∀ j, A.run binary (state (ρ · / 2 ^ j)) j (tracks.map (ρ · % 2 ^ j)) = A.accepting.testBit (state ρ) := fun j => by
    induction j with
    | zero => simp only [Automaton.run, Nat.pow_zero, Nat.div_one]
    | succ j ih =>
      rw [← ih, step (ρ · / 2 ^ j), Automaton.run_succ]
      unfold Numeration.high Numeration.low
      simp only [binary_place, Nat.pow_succ, Nat.mod_mul_right_div_self, Nat.mod_mul_right_mod, Nat.div_div_eq_div_mul]
  rw [binary_place] at fits
  simpa only [Nat.div_eq_of_lt (fits _), Nat.mod_eq_of_lt (fits _), start] using rest j

/-- Variable 2 is `operation` of variables 0 and 1, bit by bit. State 1 follows a wrong bit. -/
def Fact.bitwise (operation : Bool → Bool → Bool) (A : Automaton)
    (passed : A.start = 0 ∧ A.accepting = 1 ∧ operation false false = false ∧ ∀ s < 2, ∀ x < 2, ∀ y < 2, ∀ z < 2,
      A.next s (binary.letter [x, y, z]) = if s = 0 ∧ decide (z = 1) = operation (x = 1) (y = 1) then 0 else 1 :=
      by decide +kernel) : Fact binary :=
  ⟨A, [0, 1, 2], true, fun ρ => ρ 2 = Nat.bitwise operation (ρ 0) (ρ 1), fun j ρ fits => by
    obtain ⟨start, accepting, zeros, steps⟩ := passed
    rw [run_by_state (fun ρ => if ρ 2 = Nat.bitwise operation (ρ 0) (ρ 1) then 0 else 1) ?_ (fun ρ => ?_) fits, accepting]
    · split <;> simp [*, Nat.testBit_succ]
    · simp [start, Nat.bitwise]
    · have half : Nat.bitwise operation (ρ 0) (ρ 1) / 2 = _ := Nat.bitwise_div_two_pow (n := 1) zeros
      have last := Nat.testBit_bitwise zeros (ρ 0) (ρ 1) 0
      simp only [Nat.testBit_zero, Nat.pow_one] at last half
      have two := fun x => Nat.mod_lt x Nat.two_pos
      simp only [List.map]
      rw [steps _ (by split <;> decide) _ (two _) _ (two _) _ (two _), ← last, ← half]
      refine ite_congr (propext ?_) (fun _ => rfl) fun _ => rfl
      simp only [decide_eq_decide, ite_eq_left_iff, Nat.succ_ne_zero, imp_false, Decidable.not_not]
      omega⟩

/-- How many ones a number has in base 2. -/
def popcount (n : Nat) : Nat :=
  if n = 0 then 0 else popcount (n / 2) + n % 2

/-- How many zeros end a number in base 2; none for 0. -/
def trailingZeros (n : Nat) : Nat :=
  if n = 0 ∨ n % 2 = 1 then 0 else trailingZeros (n / 2) + 1

/-- Counts are told apart up to `head`, and then by their remainders. -/
def folded (head period count : Nat) : Nat :=
  min count head + (count - head) % period

def oneOf (x : Nat) : List Nat → Prop
  | [] => False
  | first :: rest => x = first ∨ oneOf x rest

theorem oneOf_iff {x : Nat} {all : List Nat} : oneOf x all ↔ x ∈ all := by
  induction all <;> simp [oneOf, *]

theorem folded_succ {head period : Nat} (count : Nat) (some : 0 < period) :
    folded head period count < head + period ∧ folded head period (folded head period count + 1) = folded head period (count + 1) := by
  have := Nat.mod_lt (count - head) some
  unfold folded
  refine ⟨by omega, ?_⟩
  by_cases early : count < head
  · rw [show count - head = 0 by omega, Nat.zero_mod, show min count head = count by omega]
  · rw [show min count head + (count - head) % period + 1 - head = (count - head) % period + 1 by omega,
      Nat.mod_add_mod, show count - head + 1 = count + 1 - head by omega]
    omega

/-- The state is 0 before the first one, and then 1 more than the folded count. -/
def Fact.counted (ones : Bool) (head period : Nat) (counts : List Nat) (A : Automaton)
    (passed : 0 < head ∧ 0 < period ∧ A.start = 0 ∧ A.next 0 0 = 0 ∧ A.next 0 1 = (bif ones then folded head period 1 else 0) + 1 ∧
      (A.accepting.testBit 0 = true ↔ 0 ∈ counts) ∧ ∀ k < head + period, (A.accepting.testBit (k + 1) = true ↔ k ∈ counts) ∧
        A.next (k + 1) 0 = (bif ones then k else folded head period (k + 1)) + 1 ∧
        A.next (k + 1) 1 = (bif ones then folded head period (k + 1) else 0) + 1 := by decide +kernel) : Fact binary :=
  ⟨A, [0], true, fun ρ => oneOf (folded head period ((bif ones then popcount else trailingZeros) (ρ 0))) counts, fun j ρ fits => by
    obtain ⟨-, some, start, zero, one, empty, steps⟩ := passed
    have none : folded head period 0 = 0 := by simp [folded]
    have of_zero : (bif ones then popcount else trailingZeros) 0 = 0 := by cases ones <;> simp [popcount, trailingZeros]
    have own := fun count => steps _ (folded_succ (head := head) count some).1
    rw [oneOf_iff, run_by_state (fun ρ => if ρ 0 = 0 then 0 else folded head period ((bif ones then popcount else trailingZeros) (ρ 0)) + 1)
      start.symm (fun ρ => ?_) fits]
    · split
      next is_zero => rwa [is_zero, of_zero, none]
      next => exact (own _).1
    · show _ = A.next (if ρ 0 / 2 = 0 then 0 else
        folded head period ((bif ones then popcount else trailingZeros) (ρ 0 / 2)) + 1) (ρ 0 % 2)
      generalize ρ 0 = n
      obtain rfl | rfl | large : n = 0 ∨ n = 1 ∨ (n ≠ 0 ∧ n / 2 ≠ 0) := by omega
      · exact zero.symm
      · cases ones <;> simp [one, popcount, trailingZeros, none]
      · rw [if_neg large.1, if_neg large.2]
        rcases Nat.mod_two_eq_zero_or_one n with last | last <;> rw [last]
        · rw [(own _).2.1, (folded_succ _ some).2]
          cases ones
          · rw [cond_false, trailingZeros, if_neg (by omega)]; rfl
          · rw [cond_true, popcount, if_neg large.1, last]; rfl
        · rw [(own _).2.2, (folded_succ _ some).2]
          cases ones
          · rw [cond_false, trailingZeros, if_pos (.inr last), none]; rfl
          · rw [cond_true, popcount, if_neg large.1, last]; rfl⟩

end

end Nimber
