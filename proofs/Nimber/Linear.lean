import Nimber.Automaton

/-!
# Linear conditions

With `j` digits to come, those that have been read add `p * place j + q * slack j` to a linear form. One more digit of
each number, which together add `a`, turn `(p, q)` into `(factor * p + extra * q + a, p)`.
-/

namespace Nimber

noncomputable section

variable {N : Numeration}

inductive Term
  | number (n : Nat)
  | var (v : Nat)
  | times (n v : Nat)
  | plus (a b : Term)

namespace Term

def value (ρ : Env) : Term → Nat
  | number n => n
  | var v => ρ v
  | times n v => n * ρ v
  | plus a b => a.value ρ + b.value ρ

/-- Without its constants. -/
def slope (ρ : Env) : Term → Nat
  | number _ => 0
  | var v => ρ v
  | times n v => n * ρ v
  | plus a b => a.slope ρ + b.slope ρ

def reads (tracks : List Nat) : Term → Bool
  | number _ => true
  | var v | times _ v => tracks.contains v
  | plus a b => a.reads tracks && b.reads tracks

def added (t : Term) (N : Numeration) (tracks : List Nat) (letter : Nat) : Nat :=
  t.slope (N.digitOf tracks letter)

theorem value_succ {t : Term} {tracks : List Nat} {j : Nat} {ρ : Env} (reads : t.reads tracks = true)
    (fits : ∀ v, ρ v < N.place (j + 1)) :
    t.value ρ = t.added N tracks (N.letter (tracks.map (N.high j ρ))) * N.place j + t.value (N.low j ρ) := by
  have digit : ∀ {v}, tracks.contains v = true →
      ρ v = N.digitOf tracks (N.letter (tracks.map (N.high j ρ))) v * N.place j + N.low j ρ v := fun read => by
    rw [N.digitOf_letter (N.high_lt fits) (List.contains_iff_mem.1 read)]
    exact (Nat.div_add_mod' ..).symm
  induction t with
  | number n => exact (Nat.zero_add n).symm.trans (congrArg (· + n) (Nat.zero_mul _).symm)
  | var v => exact digit reads
  | times n v => exact (congrArg (n * ·) (digit reads)).trans (by rw [Nat.mul_add, ← Nat.mul_assoc]; rfl)
  | plus a b left right =>
    have both := Bool.and_eq_true_iff.1 reads
    have := left both.1
    have := right both.2
    simp only [added, value, slope, Nat.add_mul] at *
    omega

end Term

theorem all_zero {ρ : Env} (fits : ∀ v, ρ v < N.place 0) : ρ = fun _ => 0 :=
  funext fun v => Nat.lt_one_iff.1 (fits v)

theorem total_succ (p q j : Nat) :
    p * N.place (j + 1) + q * N.slack (j + 1) = (N.factor * p + N.extra * q) * N.place j + p * N.slack j := by
  rw [N.place_succ, N.slack_succ, Nat.mul_add, Nat.add_mul, ← Nat.mul_assoc, ← Nat.mul_assoc, Nat.mul_comm p, Nat.mul_comm q]
  omega

/-! ## Comparisons -/

/-- A walk in which each node has the least `p` and `q` that it stands for, plus `offset`. `walk.first` is the state of
a guard, which accepts all numbers; `walk.second` is not used; and node 0 stands for all in which either automaton can no
longer answer as it must. -/
structure Totals where
  walk : Walk
  p : Nat → Nat
  q : Nat → Nat
  offset : Nat

/-- The node has those states, and a `p` of at most `more - less`, and a `q` of at most `last`. -/
def Totals.has (t : Totals) (node g c more less last : Nat) : Bool :=
  Nat.rec (orElse (Nat.beq g (t.walk.first 0)) (Nat.beq c (t.walk.result 0)))
    (fun n _ => also (Nat.ble (Nat.succ n) t.walk.nodes) <| also (Nat.beq (t.walk.first (Nat.succ n)) g) <|
      also (Nat.beq (t.walk.result (Nat.succ n)) c) <|
      also (Nat.ble (Nat.add (t.p (Nat.succ n)) less) more) (Nat.ble (t.q (Nat.succ n)) last)) node

/-- Whenever `C` gives `answer`, the first term is at most the second. -/
def checkAtMost (left right : Term) (guard : Fact N) (C : Automaton) (answer : Bool) (t : Totals) : Bool :=
  also (left.reads guard.tracks && right.reads guard.tracks) <|
  also (guard.automaton.stuck N guard.tracks (t.walk.first 0) !guard.sign) <|
  also (C.stuck N guard.tracks (t.walk.result 0) !answer) <|
  also (t.has t.walk.moves.start guard.automaton.start C.start t.offset 0 t.offset) <|
  allBelowLong t.walk.nodes fun n => force (t.walk.first (Nat.succ n)) fun g => force (t.walk.result (Nat.succ n)) fun c =>
    also (orElse (guard.automaton.accepting.testBit g != guard.sign || C.accepting.testBit c != answer)
      (Nat.ble (t.offset * 1 + t.offset * N.first + left.value fun _ => 0)
        (t.p (Nat.succ n) * 1 + t.q (Nat.succ n) * N.first + right.value fun _ => 0))) <|
    allBelow (N.letters guard.tracks) fun letter =>
      t.has (t.walk.moves.next (Nat.succ n) letter) (guard.automaton.next g letter) (C.next c letter)
        (Nat.add (N.factor * t.p (Nat.succ n) + N.extra * t.q (Nat.succ n) + t.offset) (right.added N guard.tracks letter))
        (Nat.add (N.factor * t.offset + N.extra * t.offset) (left.added N guard.tracks letter)) (t.p (Nat.succ n))

theorem checkAtMost_sound {left right : Term} {guard : Fact N} {C : Automaton} {answer : Bool} {t : Totals}
    (passed : checkAtMost left right guard C answer t = true) {j : Nat} {ρ : Env} (fits : ∀ v, ρ v < N.place j)
    (guarded : guard.holds ρ) (answers : C.run N C.start j (guard.tracks.map ρ) = answer) :
    left.value ρ ≤ right.value ρ := by
  simp only [checkAtMost, also_iff, Bool.and_eq_true] at passed
  obtain ⟨reads, stuckG, stuckC, start, steps⟩ := passed
  suffices ∀ node g c more less last, t.has node g c more less last = true →
      guard.automaton.run N g j (guard.tracks.map ρ) = guard.sign → C.run N c j (guard.tracks.map ρ) = answer →
      less * N.place j + t.offset * N.place j + t.offset * N.slack j + left.value ρ ≤
        more * N.place j + last * N.slack j + right.value ρ by
    have := this _ _ _ _ _ _ start ((guard.sound j ρ fits).2 guarded) answers
    omega
  clear guarded answers
  induction j using Nat.strongRecOn generalizing ρ with
  | _ j ih =>
    intro node g c more less last has guarded answers
    cases node with
    | zero =>
      rcases orElse_iff.1 has with own | own <;> cases Nat.eq_of_beq_eq_true own
      · exact absurd (Automaton.run_stuck stuckG fits ▸ guarded) (Bool.not_eq_self _ |>.1)
      · exact absurd (Automaton.run_stuck stuckC fits ▸ answers) (Bool.not_eq_self _ |>.1)
    | succ n =>
      simp only [Totals.has, also_iff, Nat.ble_eq, Nat.beq_eq, Nat.add_eq, Nat.succ_eq_add_one] at has
      obtain ⟨inside, rfl, rfl, p, q⟩ := has
      have p := Nat.mul_le_mul_right (N.place j) p
      have q := Nat.mul_le_mul_right (N.slack j) q
      rw [Nat.add_mul] at p
      suffices t.offset * N.place j + t.offset * N.slack j + left.value ρ ≤
        t.p (n + 1) * N.place j + t.q (n + 1) * N.slack j + right.value ρ by omega
      have step := allBelowLong_sound steps inside
      simp only [force_eq, also_iff, allBelow_iff, orElse_iff, Nat.ble_eq, Bool.or_eq_true, bne_iff_ne] at step
      cases j with
      | zero => exact all_zero fits ▸ step.1.resolve_left (not_or_intro (not_not_intro guarded) (not_not_intro answers))
      | succ j =>
        rw [Automaton.run_succ] at guarded answers
        have := ih j (Nat.lt_succ_self j) N.low_lt _ _ _ _ _ _ (step.2 _ (N.letter_lt (N.high_lt fits) _)) guarded answers
        rw [total_succ, total_succ, left.value_succ reads.1 fits, right.value_succ reads.2 fits]
        simp only [Nat.add_eq, Nat.add_mul, Nat.succ_eq_add_one] at this ⊢
        omega

/-- A fact that is true of all numbers. -/
structure Guard (N : Numeration) extends Fact N where
  always : ∀ ρ, holds ρ

def Fact.atMost (left right : Term) (guard : Guard N) (C : Automaton) (yes no : Totals)
    (passed : also (checkAtMost left right guard.toFact C true yes)
      (checkAtMost (right.plus (.number 1)) left guard.toFact C false no) = true := by decide +kernel) : Fact N :=
  ⟨C, guard.tracks, true, fun ρ => left.value ρ ≤ right.value ρ, fun _ ρ fits =>
    ⟨checkAtMost_sound (also_iff.1 passed).1 fits (guard.always ρ), fun holds => Bool.of_not_eq_false fun answers =>
      Nat.not_lt.2 holds (checkAtMost_sound (also_iff.1 passed).2 fits (guard.always ρ) answers)⟩⟩

def Fact.equal (left right : Term) (f : Fact N)
    (both : f.holds = fun ρ => left.value ρ ≤ right.value ρ ∧ right.value ρ ≤ left.value ρ := by rfl) : Fact N :=
  f.as (fun ρ => left.value ρ = right.value ρ) fun _ => both ▸ Nat.le_antisymm_iff.symm

/-! ## Remainders -/

/-- Each state below `states` has `p` and `q` modulo `m`, for the first term less the second. -/
def checkCongruent (N : Numeration) (left right : Term) (m : Nat) (C : Automaton) (tracks : List Nat) (states : Nat)
    (p q : Nat → Nat) : Bool :=
  also (left.reads tracks && right.reads tracks && decide (C.start < states ∧ p C.start = 0 ∧ q C.start = 0)) <|
  allBelowLong states fun c =>
    also (C.accepting.testBit c == Nat.beq ((p c * 1 + q c * N.first + left.value fun _ => 0) % m) ((right.value fun _ => 0) % m)) <|
    allBelow (N.letters tracks) fun letter => force (C.next c letter) fun next =>
      also (Nat.ble (Nat.succ next) states) <| also (orElse (Nat.beq N.extra 0) (Nat.beq (q next) (p c))) <|
      Nat.beq (Nat.mod (Nat.add (p next) (right.added N tracks letter)) m)
        (Nat.mod (Nat.add (N.factor * p c + N.extra * q c) (left.added N tracks letter)) m)

theorem add_congruent {a b c m : Nat} : (a + c) % m = (b + c) % m ↔ a % m = b % m := by
  rw [← Int.natCast_inj, ← Int.natCast_inj (m := a % m)]
  simp only [Int.natCast_emod, Int.natCast_add, Int.emod_add_cancel_right]

theorem checkCongruent_sound {left right : Term} {m states : Nat} {C : Automaton} {tracks : List Nat} {p q : Nat → Nat}
    (passed : checkCongruent N left right m C tracks states p q = true) (j : Nat) (ρ : Env) (fits : ∀ v, ρ v < N.place j) :
    C.run N C.start j (tracks.map ρ) = true ↔ left.value ρ % m = right.value ρ % m := by
  simp only [checkCongruent, also_iff, Bool.and_eq_true, decide_eq_true_eq] at passed
  obtain ⟨⟨reads, start⟩, steps⟩ := passed
  suffices ∀ c < states, (C.run N c j (tracks.map ρ) = true ↔
      (p c * N.place j + q c * N.slack j + left.value ρ) % m = right.value ρ % m) by
    simpa only [start.2, Nat.zero_mul, Nat.zero_add] using this _ start.1
  induction j generalizing ρ with (intro c inside; have step := allBelowLong_sound steps inside)
  | zero =>
    rw [Automaton.run, beq_iff_eq.1 (also_iff.1 step).1, Nat.beq_eq, all_zero fits]
    rfl
  | succ j ih =>
    simp only [force_eq, also_iff, allBelow_iff, orElse_iff, Nat.ble_eq, Nat.beq_eq] at step
    rw [Automaton.run_succ, total_succ, left.value_succ reads.1 fits, right.value_succ reads.2 fits]
    have ⟨known, last, total⟩ := step.2 _ (N.letter_lt (N.high_lt fits) tracks)
    generalize N.letter (tracks.map (N.high j ρ)) = letter at *
    generalize C.next c letter = next at *
    have slack : q next * N.slack j = p c * N.slack j := last.elim (fun base => by
      have := (N.grows j).2.2
      rw [base, Nat.zero_mul, Nat.le_zero] at this
      rw [this]
      rfl) (congrArg (· * _))
    have scaled : (p next + right.added N tracks letter) * N.place j % m =
        (N.factor * p c + N.extra * q c + left.added N tracks letter) * N.place j % m := by
      rw [← Nat.mod_mul_mod, show (p next + _) % m = (_ + _) % m from total, Nat.mod_mul_mod]
    have moved := (add_congruent (c := p c * N.slack j + left.value (N.low j ρ))).2 scaled
    rw [ih _ N.low_lt _ known, slack, ← add_congruent (c := right.added N tracks letter * N.place j)]
    rw [Nat.add_mul, Nat.add_mul (_ + _)] at moved
    have both : ∀ {a b c d : Nat}, a = b → c = d → (a = c ↔ b = d) := fun first second => first ▸ second ▸ .rfl
    refine both (Eq.trans (congrArg (· % m) ?_) (moved.trans (congrArg (· % m) ?_))) (congrArg (· % m) ?_) <;> omega

def Fact.congruent (N : Numeration) (left right : Term) (m : Nat) (C : Automaton) (tracks : List Nat) (states : Nat)
    (p q : Nat → Nat) (passed : checkCongruent N left right m C tracks states p q = true := by decide +kernel) : Fact N :=
  ⟨C, tracks, true, fun ρ => left.value ρ % m = right.value ρ % m, checkCongruent_sound passed⟩

end

end Nimber
