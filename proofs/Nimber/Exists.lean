import Nimber.Automaton

/-!
# There is a number such that …

The subset construction. A *thread* is a state that the hidden number's digits so far may have led to, times 2, plus 1
if the last of them was the top digit. A node of the walk holds all the threads that are still alive.
-/

namespace Nimber

noncomputable section

variable {N : Numeration}

def Env.set (ρ : Env) (v value : Nat) : Env := fun u => bif Nat.beq u v then value else ρ u

structure Subsets where
  nodes : Nat
  /-- Its states are the nodes. -/
  moves : Automaton
  /-- Node `n` holds the threads `threads.next n i`, for `i` below `size n`. -/
  threads : Automaton
  size : Nat → Nat
  result : Nat → Nat
  /-- A state of the given automaton that never says yes. -/
  dead : Nat
  /-- The hidden number may be the longest. This many more nodes lead from its first digit, by zeros, to node 0. -/
  zeros : Nat

variable (f : Fact N) (v : Nat) (tracks : List Nat) (w : Subsets)

/-- The bits of one set of threads. -/
def Fact.span : Nat :=
  2 * 2 ^ f.automaton.bits

def widened (letter digit : Nat) : Nat :=
  N.letter (f.tracks.map (Env.set (N.digitOf tracks letter) v digit))

/-- Where a thread goes: a set of threads for each letter, one after another. -/
def successors (thread : Nat) : Nat :=
  force (Nat.div thread 2) fun state => force (Nat.mod thread 2) fun top =>
    unionBelow N.radix fun digit => bif N.allows top digit then
      unionBelow (N.letters tracks) fun letter => force (f.automaton.next state (widened f v tracks letter digit)) fun to =>
        Bool.rec (Nat.pow 2 (Nat.add (Nat.mul f.span letter) (Nat.add (Nat.mul 2 to) (N.topOf digit)))) 0 (Nat.beq to w.dead)
    else 0

def Subsets.union (node : Nat) (set : Nat → Nat) : Nat :=
  unionBelow (w.size node) fun i => force (w.threads.next node i) set

def Subsets.bitmap (node : Nat) : Nat :=
  w.union node (Nat.pow 2)

def ending (thread : Nat) : Nat :=
  (Nat.blt 0 (N.bound (thread % 2) 0) && f.automaton.accepting.testBit (thread / 2) == f.sign).toNat

def leads (node letter next : Nat) : Bool :=
  Nat.beq (field (w.union node (successors f v tracks w)) f.span letter) (w.bitmap next)

def checkExists (C : Automaton) : Bool :=
  also (decide (0 < w.nodes ∧ C.start = w.result 0 ∧ ∀ u ∈ f.tracks, u = v ∨ u ∈ tracks)) <|
  also (f.automaton.stuck N f.tracks w.dead !f.sign) <|
  also (Nat.beq (w.bitmap w.nodes) (2 ^ (2 * f.automaton.start))) <|
  also (allBelow w.zeros fun k => leads f v tracks w (w.nodes + k) 0 (w.nodes + (k + 1))) <|
  also (Nat.beq (w.bitmap (w.nodes + w.zeros)) (w.bitmap 0)) <|
  also (leads f v tracks w 0 0 0) <|
  allBelowLong w.nodes fun node => force (w.result node) fun c =>
    also (C.accepting.testBit c == (w.union node (ending f)).testBit 0) <|
    allBelow (N.letters tracks) fun letter => force (w.moves.next node letter) fun next =>
      Bool.rec false (Bool.rec false (leads f v tracks w node letter next) (Nat.beq (w.result next) (C.next c letter)))
        (Nat.ble (Nat.succ next) w.nodes)

/-- The rest of some hidden number brings the thread to a yes. -/
def Finishes (j : Nat) (ρ : Env) (thread : Nat) : Prop :=
  ∃ y < N.bound (thread % 2) j, f.automaton.run N (thread / 2) j (f.tracks.map (ρ.set v y)) = f.sign

def Alive (j : Nat) (ρ : Env) (threads : Nat) : Prop :=
  ∃ thread, threads.testBit thread = true ∧ Finishes f v j ρ thread

variable {f v tracks w} {j : Nat} {ρ : Env}

theorem testBit_pow {a b : Nat} : (Nat.pow 2 a).testBit b = true ↔ a = b := by
  simp [Nat.testBit_two_pow]

theorem Subsets.testBit_union {node k : Nat} {set : Nat → Nat} : (w.union node set).testBit k = true ↔
    ∃ thread, (w.bitmap node).testBit thread = true ∧ (set thread).testBit k = true := by
  simp only [Subsets.bitmap, Subsets.union, testBit_unionBelow, force_eq, testBit_pow]
  exact ⟨fun ⟨i, inside, has⟩ => ⟨_, ⟨i, inside, rfl⟩, has⟩, fun ⟨_, ⟨i, inside, same⟩, has⟩ => ⟨i, inside, same ▸ has⟩⟩

theorem Env.set_lt {bound y : Nat} (fits : ∀ u, ρ u < bound) (own : y < bound) (u : Nat) : ρ.set v y u < bound := by
  unfold Env.set
  cases Nat.beq u v
  · exact fits u
  · exact own

theorem testBit_successors {thread letter to : Nat} (read : letter < N.letters tracks) :
    to < f.span ∧ (successors f v tracks w thread).testBit (f.span * letter + to) = true ↔
      ∃ digit < N.radix, N.allows (thread % 2) digit = true ∧ to / 2 ≠ w.dead ∧
        to / 2 = f.automaton.next (thread / 2) (widened f v tracks letter digit) ∧ to % 2 = N.topOf digit := by
  have small : ∀ state letter digit, 2 * f.automaton.next state letter + N.topOf digit < f.span ∧ N.topOf digit < 2 :=
    fun state letter digit => by
      have : f.automaton.next state letter < 2 ^ f.automaton.bits := Nat.mod_lt _ (Nat.two_pow_pos _)
      have : N.topOf digit < 2 := Bool.toNat_lt _
      unfold Fact.span
      omega
  have unless_dead : ∀ a b x k, Nat.testBit (Bool.rec (Nat.pow 2 x) 0 (Nat.beq a b)) k = true ↔ a ≠ b ∧ x = k :=
    fun a b x k => by cases same : Nat.beq a b <;> simp [Nat.testBit_two_pow, ← Nat.beq_eq (x := a), same]
  have if_allowed : ∀ (b : Bool) (x k : Nat), (bif b then x else 0).testBit k = true ↔ b = true ∧ x.testBit k = true :=
    fun b x k => by cases b <;> simp
  simp only [successors, force_eq, testBit_unionBelow, if_allowed, unless_dead]
  simp only [Nat.add_eq, Nat.mul_eq, show Nat.div thread 2 = thread / 2 from rfl, show Nat.mod thread 2 = thread % 2 from rfl]
  constructor
  · rintro ⟨inside, digit, isDigit, allowed, other, -, alive, same⟩
    have := small (thread / 2) (widened f v tracks other digit) digit
    have more : ∀ {a b}, a < b → f.span * a + f.span ≤ f.span * b := fun less => Nat.mul_le_mul_left _ less
    have := @more letter other
    have := @more other letter
    obtain rfl : other = letter := by omega
    exact ⟨digit, isDigit, allowed, by omega⟩
  · rintro ⟨digit, isDigit, allowed, same⟩
    have := small (thread / 2) (widened f v tracks letter digit) digit
    exact ⟨by omega, digit, isDigit, allowed, letter, read, by omega⟩

theorem finishes_succ {thread : Nat} (part : ∀ u ∈ f.tracks, u = v ∨ u ∈ tracks)
    (dead : f.automaton.stuck N f.tracks w.dead (!f.sign) = true) (fits : ∀ u, ρ u < N.place (j + 1)) :
    Finishes f v (j + 1) ρ thread ↔ ∃ to, (to < f.span ∧
      (successors f v tracks w thread).testBit (f.span * N.letter (tracks.map (N.high j ρ)) + to) = true) ∧
        Finishes f v j (N.low j ρ) to := by
  have step : ∀ y, f.automaton.run N (thread / 2) (j + 1) (f.tracks.map (ρ.set v y)) = f.automaton.run N
      (f.automaton.next (thread / 2) (widened f v tracks (N.letter (tracks.map (N.high j ρ))) (y / N.place j))) j
      (f.tracks.map ((N.low j ρ).set v (y % N.place j))) := fun y => by
    rw [Automaton.run_succ, widened]
    congr 1
    · refine congrArg _ (congrArg _ (List.map_congr_left fun u read => ?_))
      simp only [Numeration.high, Env.set]
      cases same : Nat.beq u v
      · exact (N.digitOf_letter (N.high_lt fits) ((part u read).resolve_left (Nat.ne_of_beq_eq_false same))).symm
      · rfl
    · refine List.map_congr_left fun u _ => ?_
      simp only [Numeration.low, Env.set]
      cases Nat.beq u v <;> rfl
  simp only [testBit_successors (N.letter_lt (N.high_lt fits) tracks), Finishes, step]
  constructor
  · rintro ⟨y, inside, yes⟩
    have low := Nat.mod_lt y (N.place_pos j)
    rw [← Nat.div_add_mod y (N.place j), N.bound_succ low] at inside
    have : N.topOf (y / N.place j) < 2 := Bool.toNat_lt _
    generalize state : f.automaton.next _ _ = to at yes
    have half : (2 * to + N.topOf (y / N.place j)) / 2 = to ∧ (2 * to + N.topOf (y / N.place j)) % 2 = N.topOf (y / N.place j) := by
      omega
    refine ⟨2 * to + N.topOf (y / N.place j), ?_⟩
    rw [half.1, half.2]
    refine ⟨⟨_, inside.1, inside.2.1, fun same => ?_, state.symm, rfl⟩, _, inside.2.2, yes⟩
    rw [same, Automaton.run_stuck dead (Env.set_lt N.low_lt low)] at yes
    exact (Bool.not_eq_self _).1 yes
  · rintro ⟨to, ⟨digit, isDigit, allowed, -, state, top⟩, y, inside, yes⟩
    have low := Nat.lt_of_lt_of_le inside (N.bound_le ..)
    refine ⟨N.place j * digit + y, (N.bound_succ low).2 ⟨isDigit, allowed, top ▸ inside⟩, ?_⟩
    rwa [Nat.mul_add_mod, Nat.mod_eq_of_lt low, Nat.mul_add_div (N.place_pos j), Nat.div_eq_of_lt low, Nat.add_zero, ← state]

theorem alive_succ {node next : Nat} (part : ∀ u ∈ f.tracks, u = v ∨ u ∈ tracks)
    (dead : f.automaton.stuck N f.tracks w.dead (!f.sign) = true) (fits : ∀ u, ρ u < N.place (j + 1))
    (passed : leads f v tracks w node (N.letter (tracks.map (N.high j ρ))) next = true) :
    Alive f v (j + 1) ρ (w.bitmap node) ↔ Alive f v j (N.low j ρ) (w.bitmap next) := by
  have bit : ∀ x n i k, (field x n i).testBit k = true ↔ k < n ∧ x.testBit (n * i + k) = true := fun x n i k => by
    show ((x >>> (n * i)) % 2 ^ n).testBit k = true ↔ _
    simp
  rw [← Nat.eq_of_beq_eq_true passed]
  simp only [Alive, bit, finishes_succ part dead fits, w.testBit_union (set := successors f v tracks w)]
  exact ⟨fun ⟨thread, has, to, ⟨inside, goes⟩, yes⟩ => ⟨to, ⟨inside, thread, has, goes⟩, yes⟩,
    fun ⟨to, ⟨inside, thread, has, goes⟩, yes⟩ => ⟨thread, has, to, ⟨inside, goes⟩, yes⟩⟩

theorem checkExists_sound {C : Automaton} (passed : checkExists f v tracks w C = true) (j : Nat) (ρ : Env)
    (fits : ∀ u, ρ u < N.place j) : C.run N C.start j (tracks.map ρ) = true ↔ ∃ y, f.holds (ρ.set v y) := by
  simp only [checkExists, also_iff, decide_eq_true_eq, allBelow_iff, Nat.beq_eq] at passed
  obtain ⟨⟨some, start, part⟩, dead, first, chain, last, settled, steps⟩ := passed
  have walk : ∀ j (ρ : Env), (∀ u, ρ u < N.place j) → ∀ node < w.nodes,
      (C.run N (w.result node) j (tracks.map ρ) = true ↔ Alive f v j ρ (w.bitmap node)) := fun j => by
    induction j with (intro ρ fits node inside; have step := allBelowLong_sound steps inside)
    | zero =>
      simp only [force_eq, also_iff, beq_iff_eq] at step
      rw [Automaton.run, step.1, w.testBit_union]
      refine exists_congr fun thread => and_congr_right fun _ => ?_
      simp only [ending, Nat.testBit_bool_toNat, Finishes, Automaton.run, Bool.and_eq_true, Nat.blt_eq, beq_iff_eq,
        decide_true, true_and]
      exact ⟨fun both => ⟨0, both⟩, fun ⟨_, inside, yes⟩ => ⟨Nat.zero_lt_of_lt inside, yes⟩⟩
    | succ j ih =>
      simp only [force_eq, also_iff, allBelow_iff] at step
      have ⟨known, rest⟩ := also_iff.1 (step.2 _ (N.letter_lt (N.high_lt fits) tracks))
      have ⟨same, goes⟩ := also_iff.1 rest
      rw [Automaton.run_succ, ← Nat.eq_of_beq_eq_true same, alive_succ part dead fits goes]
      exact ih _ N.low_lt _ (Nat.le_of_ble_eq_true known)
  have longer := fun more u => Nat.lt_of_lt_of_le (fits u) (N.place_le j more)
  have zero : ∀ {more node next}, leads f v tracks w node 0 next = true →
      (Alive f v (j + more + 1) ρ (w.bitmap node) ↔ Alive f v (j + more) ρ (w.bitmap next)) := fun {more _ _} goes => by
    rw [alive_succ (j := j + more) part dead (longer (more + 1)) (by
      rwa [N.letter_zeros (digits := tracks.map (N.high (j + more) ρ))
        (List.forall_mem_map.2 fun u _ => Nat.div_eq_of_lt (longer more u))])]
    rw [show N.low (j + more) ρ = ρ from funext fun u => Nat.mod_eq_of_lt (longer more u)]
  have same : ∀ more, Alive f v (j + more) ρ (w.bitmap 0) ↔ Alive f v j ρ (w.bitmap 0) := fun more => by
    induction more with
    | zero => rfl
    | succ more ih => exact (zero settled).trans ih
  have led : ∀ k ≤ w.zeros, ∀ more,
      (Alive f v (j + (more + k)) ρ (w.bitmap w.nodes) ↔ Alive f v (j + more) ρ (w.bitmap (w.nodes + k))) := fun k => by
    induction k with
    | zero => exact fun _ _ => .rfl
    | succ k ih =>
      intro inside more
      rw [← zero (chain k inside), Nat.add_assoc j, ← ih (Nat.le_of_lt inside), Nat.add_right_comm more, Nat.add_assoc more]
  have whole : ∀ more, C.run N C.start j (tracks.map ρ) = true ↔ ∃ y < N.place (j + (more + w.zeros)), f.holds (ρ.set v y) :=
    fun more => by
      rw [start, walk j ρ fits 0 some, ← same more, ← last, ← led _ (Nat.le_refl _), first]
      simp only [Alive, Nat.testBit_two_pow, decide_eq_true_eq, exists_eq_left', Finishes, Nat.mul_mod_right,
        Nat.mul_div_cancel_left _ Nat.two_pos]
      exact exists_congr fun y => and_congr_right fun inside => f.sound _ _ (Env.set_lt (longer _) inside)
  exact ⟨fun yes => ((whole 0).1 yes).imp fun _ => And.right,
    fun ⟨y, holds⟩ => (whole y).2 ⟨y, Nat.lt_of_le_of_lt (by omega) (N.grows _).1, holds⟩⟩

def Fact.exists (f : Fact N) (v : Nat) (C : Automaton) (tracks : List Nat) (w : Subsets)
    (passed : checkExists f v tracks w C = true := by decide +kernel) : Fact N :=
  ⟨C, tracks, true, fun ρ => ∃ y, f.holds (ρ.set v y), checkExists_sound passed⟩

/-- A number that has just one value need not be named. -/
theorem exists_value {is rest : Nat → Prop} (value : Nat) (only : ∀ y, is y ↔ y = value) :
    (∃ y, is y ∧ rest y) ↔ rest value :=
  ⟨fun ⟨y, own, holds⟩ => (only y).1 own ▸ holds, fun holds => ⟨value, (only value).2 rfl, holds⟩⟩

end

end Nimber
