import Nimber.Loops
import Nimber.Numeration

/-!
# Automata that read numbers

An automaton reads several numbers side by side, most significant digit first. A `Fact` is one with a proof of what it
says about them. Larger facts are made from smaller ones: nimber supplies each new automaton and a walk through it, and
the kernel checks the walk. None of that data is trusted.
-/

namespace Nimber

noncomputable section

structure Automaton where
  start : Nat
  /-- For each state, the states that its letters lead to, as fields of `bits` bits. -/
  row : Nat → Nat
  bits : Nat
  /-- A bitmap of states. -/
  accepting : Nat

/-- Digits side by side, as one number. The first is the lowest. -/
def Numeration.letter (N : Numeration) : List Nat → Nat
  | [] => 0
  | digit :: rest => digit + N.radix * N.letter rest

namespace Automaton

variable (A : Automaton) (N : Numeration)

def next (state letter : Nat) : Nat :=
  field (A.row state) A.bits letter

/-- Whether it accepts the last `j` digits of the numbers, from that state. -/
def run (state : Nat) : (j : Nat) → List Nat → Bool
  | 0, _ => A.accepting.testBit state
  | j + 1, numbers => run (A.next state (N.letter (numbers.map (· / N.place j)))) j (numbers.map (· % N.place j))

/-- It accepts the numbers, when they are written with enough digits. -/
def Accepts (numbers : List Nat) : Prop :=
  ∃ j, (∀ x ∈ numbers, x < N.place j) ∧ A.run N A.start j numbers = true

end Automaton

/-- A value for each variable. -/
abbrev Env := Nat → Nat

/-- The automaton reads the variables `tracks`, and answers `sign` exactly when `holds` is true of them. -/
structure Fact (N : Numeration) where
  automaton : Automaton
  tracks : List Nat
  sign : Bool
  holds : Env → Prop
  sound : ∀ j (ρ : Env), (∀ v, ρ v < N.place j) → (automaton.run N automaton.start j (tracks.map ρ) = sign ↔ holds ρ)

variable {N : Numeration}

/-! ## Letters -/

namespace Numeration

variable (N)

def letters (tracks : List Nat) : Nat :=
  N.radix ^ tracks.length

def digitOf : List Nat → Nat → Env
  | [], _, _ => 0
  | track :: rest, letter, v => bif Nat.beq v track then letter % N.radix else digitOf rest (letter / N.radix) v

/-- The letter for the tracks `some`, within one for `all`. -/
def within (all some : List Nat) (letter : Nat) : Nat :=
  N.letter (some.map (N.digitOf all letter))

def high (j : Nat) (ρ : Env) : Env := fun v => ρ v / N.place j

def low (j : Nat) (ρ : Env) : Env := fun v => ρ v % N.place j

variable {N} {ρ δ : Env} {j : Nat}

theorem low_lt (v : Nat) : N.low j ρ v < N.place j :=
  Nat.mod_lt _ (N.place_pos j)

theorem high_lt (fits : ∀ v, ρ v < N.place (j + 1)) (v : Nat) : N.high j ρ v < N.radix :=
  digit_lt (fits v)

theorem letter_lt (digits : ∀ v, δ v < N.radix) (tracks : List Nat) : N.letter (tracks.map δ) < N.letters tracks := by
  induction tracks with
  | nil => exact Nat.one_pos
  | cons track rest ih =>
    have : N.radix * N.letter (rest.map δ) + N.radix ≤ N.radix * N.letters rest := Nat.mul_le_mul_left _ ih
    have := digits track
    show δ track + N.radix * N.letter (rest.map δ) < N.letters rest * N.radix
    rw [Nat.mul_comm (N.letters rest)]
    omega

theorem digitOf_letter (digits : ∀ v, δ v < N.radix) {tracks : List Nat} {v : Nat} (read : v ∈ tracks) :
    N.digitOf tracks (N.letter (tracks.map δ)) v = δ v := by
  induction tracks with
  | nil => cases read
  | cons track rest ih =>
    have own := digits track
    rw [List.map, letter, digitOf, Nat.add_mul_mod_self_left, Nat.mod_eq_of_lt own,
      Nat.add_mul_div_left _ _ (Nat.zero_lt_of_lt own), Nat.div_eq_of_lt own, Nat.zero_add]
    cases same : Nat.beq v track
    · exact ih ((List.mem_cons.1 read).resolve_left (Nat.ne_of_beq_eq_false same))
    · exact (Nat.eq_of_beq_eq_true same) ▸ rfl

theorem within_letter (digits : ∀ v, δ v < N.radix) {all some : List Nat} (part : ∀ v ∈ some, v ∈ all) :
    N.within all some (N.letter (all.map δ)) = N.letter (some.map δ) :=
  congrArg N.letter (List.map_congr_left fun v read => digitOf_letter digits (part v read))

theorem letter_zeros {digits : List Nat} (zeros : ∀ digit ∈ digits, digit = 0) : N.letter digits = 0 := by
  induction digits with
  | nil => rfl
  | cons digit rest ih =>
    rw [letter, zeros digit (.head _), ih fun own inside => zeros own (.tail _ inside)]
    rfl

/-- Any numbers have enough digits somewhere. -/
theorem fits (numbers : List Nat) (v : Nat) : numbers.getD v 0 < N.place numbers.sum := by
  refine Nat.lt_of_le_of_lt ?_ (N.grows _).1
  induction numbers generalizing v with
  | nil => exact Nat.le_refl 0
  | cons first rest ih =>
    cases v with
    | zero => exact Nat.le_add_right ..
    | succ v => exact Nat.le_trans (ih v) (Nat.le_add_left ..)

end Numeration

namespace Automaton

variable {A : Automaton} {state j : Nat} {ρ : Env} {tracks : List Nat}

theorem run_succ : A.run N state (j + 1) (tracks.map ρ) =
    A.run N (A.next state (N.letter (tracks.map (N.high j ρ)))) j (tracks.map (N.low j ρ)) := by
  rw [run, List.map_map, List.map_map]
  rfl

/-- No letter leaves the state, and it answers `answer`. -/
def stuck (A : Automaton) (N : Numeration) (tracks : List Nat) (state : Nat) (answer : Bool) : Bool :=
  also (A.accepting.testBit state == answer) (allBelow (N.letters tracks) fun letter => Nat.beq (A.next state letter) state)

theorem run_stuck {answer : Bool} (passed : A.stuck N tracks state answer = true) (fits : ∀ v, ρ v < N.place j) :
    A.run N state j (tracks.map ρ) = answer := by
  simp only [stuck, also_iff, allBelow_iff, Nat.beq_eq, beq_iff_eq] at passed
  induction j generalizing ρ with
  | zero => exact passed.1
  | succ j ih => rw [run_succ, passed.2 _ (N.letter_lt (N.high_lt fits) _), ih N.low_lt]

theorem run_longer {numbers : List Nat} (zeros : A.next A.start 0 = A.start) (fits : ∀ x ∈ numbers, x < N.place j)
    (more : Nat) : A.run N A.start (j + more) numbers = A.run N A.start j numbers := by
  induction more with
  | zero => rfl
  | succ more ih =>
    have small := fun x inside => Nat.lt_of_lt_of_le (fits x inside) (N.place_le j more)
    rw [← Nat.add_assoc, run, N.letter_zeros (List.forall_mem_map.2 fun x inside => Nat.div_eq_of_lt (small x inside)),
      zeros, List.map_congr_left (f := (· % N.place (j + more))) (g := id) fun x inside => Nat.mod_eq_of_lt (small x inside),
      List.map_id, ih]

end Automaton

/-! ## Facts that need no walk -/

namespace Fact

def not (f : Fact N) : Fact N :=
  ⟨f.automaton, f.tracks, !f.sign, fun ρ => ¬ f.holds ρ, fun j ρ fits => by
    rw [← f.sound j ρ fits, Bool.eq_not]⟩

/-- About the variables `names`, in place of 0, 1, 2, … -/
def on (f : Fact N) (names : List Nat) : Fact N :=
  ⟨f.automaton, f.tracks.map (names.getD · 0), f.sign, fun ρ => f.holds fun v => ρ (names.getD v 0), fun j ρ fits => by
    rw [List.map_map]
    exact f.sound j _ fun _ => fits _⟩

/-- The same in other words. -/
def as (f : Fact N) (words : Env → Prop) (same : ∀ ρ, f.holds ρ ↔ words ρ) : Fact N :=
  ⟨f.automaton, f.tracks, f.sign, words, fun j ρ fits => (f.sound j ρ fits).trans (same ρ)⟩

/-- That an automaton accepts. Leading zeros must not matter to it. -/
def accepted (N : Numeration) (A : Automaton) (tracks : List Nat)
    (zeros : Nat.beq (A.next A.start 0) A.start = true := by decide +kernel) : Fact N :=
  ⟨A, tracks, true, fun ρ => A.Accepts N (tracks.map ρ), fun j ρ fits => by
    have own : ∀ x ∈ tracks.map ρ, x < N.place j := List.forall_mem_map.2 fun v _ => fits v
    have zeros := Nat.eq_of_beq_eq_true zeros
    refine ⟨fun accepts => ⟨j, own, accepts⟩, fun ⟨k, other, accepts⟩ => ?_⟩
    rw [← A.run_longer zeros own k, Nat.add_comm, A.run_longer zeros other j, accepts]⟩

/-- A fact whose automaton never leaves its start, and says no, is true of no numbers. -/
theorem never (f : Fact N) (numbers : List Nat)
    (passed : f.automaton.stuck N f.tracks f.automaton.start (!f.sign) = true := by decide +kernel) :
    ¬ f.holds (numbers.getD · 0) :=
  (f.not.sound _ _ (N.fits numbers)).1 (Automaton.run_stuck passed (N.fits numbers))

end Fact

/-! ## And, or -/

/-- The states of some automata as they read the same digits. A node has a state of each, as its labels. -/
structure Walk where
  nodes : Nat
  /-- Its states are the nodes. -/
  moves : Automaton
  first : Nat → Nat
  second : Nat → Nat
  result : Nat → Nat

/-- The node has these labels. Node 0 stands for all in which one of the two can no longer say yes. -/
def Walk.has (w : Walk) (node a b c : Nat) : Bool :=
  Nat.rec (also (orElse (Nat.beq a (w.first 0)) (Nat.beq b (w.second 0))) (Nat.beq c (w.result 0)))
    (fun n _ => Bool.rec false (Bool.rec false (Bool.rec false (Nat.beq (w.result (Nat.succ n)) c)
      (Nat.beq (w.second (Nat.succ n)) b)) (Nat.beq (w.first (Nat.succ n)) a)) (Nat.ble (Nat.succ n) w.nodes)) node

def checkBoth (f g : Fact N) (C : Automaton) (tracks : List Nat) (w : Walk) : Bool :=
  also (decide ((∀ v ∈ f.tracks, v ∈ tracks) ∧ ∀ v ∈ g.tracks, v ∈ tracks)) <|
  also (f.automaton.stuck N f.tracks (w.first 0) !f.sign) <|
  also (g.automaton.stuck N g.tracks (w.second 0) !g.sign) <|
  also (C.stuck N tracks (w.result 0) false) <|
  also (w.has w.moves.start f.automaton.start g.automaton.start C.start) <|
  allBelowLong w.nodes fun n =>
    force (w.first (Nat.succ n)) fun a => force (w.second (Nat.succ n)) fun b => force (w.result (Nat.succ n)) fun c =>
      also (C.accepting.testBit c ==
          (f.automaton.accepting.testBit a == f.sign && g.automaton.accepting.testBit b == g.sign)) <|
      allBelow (N.letters tracks) fun letter =>
        w.has (w.moves.next (Nat.succ n) letter) (f.automaton.next a (N.within tracks f.tracks letter))
          (g.automaton.next b (N.within tracks g.tracks letter)) (C.next c letter)

theorem checkBoth_sound {f g : Fact N} {C : Automaton} {tracks : List Nat} {w : Walk}
    (passed : checkBoth f g C tracks w = true) (j : Nat) (ρ : Env) (fits : ∀ v, ρ v < N.place j) :
    C.run N C.start j (tracks.map ρ) = true ↔ f.holds ρ ∧ g.holds ρ := by
  simp only [checkBoth, also_iff, decide_eq_true_eq] at passed
  obtain ⟨part, stuckA, stuckB, stuckC, start, steps⟩ := passed
  rw [← f.sound j ρ fits, ← g.sound j ρ fits]
  generalize w.moves.start = node, f.automaton.start = a, g.automaton.start = b, C.start = c at start
  induction j using Nat.strongRecOn generalizing ρ node a b c with
  | _ j ih =>
    cases node with
    | zero =>
      have ⟨either, own⟩ := also_iff.1 start
      rw [Nat.eq_of_beq_eq_true own, Automaton.run_stuck stuckC fits]
      rcases orElse_iff.1 either with own | own <;> rw [Nat.eq_of_beq_eq_true own]
      · simp [Automaton.run_stuck stuckA fits]
      · simp [Automaton.run_stuck stuckB fits]
    | succ n =>
      have labels : also (Nat.ble (n + 1) w.nodes) (also (Nat.beq (w.first (n + 1)) a)
        (also (Nat.beq (w.second (n + 1)) b) (Nat.beq (w.result (n + 1)) c))) = true := start
      simp only [also_iff, Nat.ble_eq, Nat.beq_eq] at labels
      obtain ⟨inside, rfl, rfl, rfl⟩ := labels
      have step := allBelowLong_sound steps inside
      simp only [force_eq, also_iff, allBelow_iff, beq_iff_eq] at step
      cases j with
      | zero => simp only [Automaton.run, step.1, Bool.and_eq_true, beq_iff_eq]
      | succ j =>
        have next := step.2 _ (N.letter_lt (N.high_lt fits) tracks)
        rw [N.within_letter (N.high_lt fits) part.1, N.within_letter (N.high_lt fits) part.2] at next
        simp only [Automaton.run_succ]
        exact ih j (Nat.lt_succ_self j) _ N.low_lt _ _ _ _ next

def Fact.and (f g : Fact N) (C : Automaton) (tracks : List Nat) (w : Walk)
    (passed : checkBoth f g C tracks w = true := by decide +kernel) : Fact N :=
  ⟨C, tracks, true, fun ρ => f.holds ρ ∧ g.holds ρ, checkBoth_sound passed⟩

/-- `C` accepts where neither holds. -/
def Fact.or (f g : Fact N) (C : Automaton) (tracks : List Nat) (w : Walk)
    (passed : checkBoth f.not g.not C tracks w = true := by decide +kernel) : Fact N :=
  (f.not.and g.not C tracks w passed).not.as (fun ρ => f.holds ρ ∨ g.holds ρ) fun _ =>
    Classical.not_and_iff_not_or_not.trans (or_congr Classical.not_not Classical.not_not)

/-- Always true. Its automaton may reject digits that spell no number, which keeps the walks short. -/
def Fact.spelt (N : Numeration) (A : Automaton)
    (passed : (A.start == 0 && A.accepting.testBit 0 && (N.first == 0 || A.accepting.testBit 1) &&
      allBelow 2 fun top => allBelow N.radix fun digit => !N.allows top digit || A.next top digit == N.topOf digit) = true :=
      by decide +kernel) : Fact N :=
  ⟨A, [0], true, fun _ => True, fun j ρ fits => by
    simp only [Bool.and_eq_true, Bool.or_eq_true, beq_iff_eq, allBelow_iff] at passed
    obtain ⟨⟨⟨start, plain⟩, topped⟩, steps⟩ := passed
    suffices ∀ top < 2, ∀ x < N.bound top j, A.run N top j [x] = true from
      iff_true_intro (start ▸ this 0 (by decide) _ (fits 0))
    clear fits
    induction j with
    | zero =>
      intro top small x inside
      obtain rfl | rfl : top = 0 ∨ top = 1 := by omega
      · exact plain
      · exact topped.resolve_left (Nat.ne_zero_of_lt inside)
    | succ j ih =>
      intro top small x inside
      rw [← Nat.div_add_mod x (N.place j), N.bound_succ (Nat.mod_lt _ (N.place_pos j))] at inside
      have next := (steps top small _ inside.1).resolve_left (by simp [inside.2.1])
      show A.run N (A.next top (x / N.place j)) j [x % N.place j] = true
      exact next ▸ ih (N.topOf (x / N.place j)) (Bool.toNat_lt _) _ inside.2.2⟩

end

end Nimber
