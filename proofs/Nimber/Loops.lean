/-!
# Loops for the kernel

These use recursors and the primitive operations on naturals, which the kernel runs without unfolding anything else.
-/

namespace Nimber

noncomputable section

/-- `use n`, with `n` worked out first. The kernel remembers a call only by how its arguments are written. -/
def force {α : Type} (n : Nat) (use : Nat → α) : α :=
  Nat.rec (use 0) (fun before _ => use (Nat.succ before)) n

def also (a b : Bool) : Bool :=
  Bool.rec false b a

def orElse (a b : Bool) : Bool :=
  Bool.rec b true a

def allBelow (n : Nat) (test : Nat → Bool) : Bool :=
  Nat.rec true (fun i rest => Bool.rec false rest (test i)) n

/-- The same in blocks, so that the kernel's stack stays short. -/
def allBelowLong (n : Nat) (test : Nat → Bool) : Bool :=
  allBelow (Nat.succ (Nat.div n 64)) fun high => allBelow 64 fun low =>
    force (Nat.add (Nat.mul 64 high) low) fun i => orElse (Nat.ble n i) (test i)

/-- The union of `n` sets, each a bitmap. -/
def unionBelow (n : Nat) (set : Nat → Nat) : Nat :=
  Nat.rec 0 (fun i rest => Nat.lor (set i) rest) n

@[simp] theorem force_eq {α : Type} (n : Nat) (use : Nat → α) : force n use = use n := by
  cases n <;> rfl

@[simp] theorem also_iff {a b : Bool} : also a b = true ↔ a = true ∧ b = true := by
  cases a <;> simp [also]

@[simp] theorem orElse_iff {a b : Bool} : orElse a b = true ↔ a = true ∨ b = true := by
  cases a <;> simp [orElse]

@[simp] theorem allBelow_iff {n : Nat} {test : Nat → Bool} : allBelow n test = true ↔ ∀ i < n, test i = true := by
  induction n with
  | zero => exact ⟨fun _ => nofun, fun _ => rfl⟩
  | succ n ih =>
    rw [Nat.forall_lt_succ_right, ← ih, And.comm]
    exact also_iff

theorem allBelowLong_sound {n : Nat} {test : Nat → Bool} (passed : allBelowLong n test = true) {i : Nat}
    (inside : i < n) : test i = true := by
  have := allBelow_iff.1 (allBelow_iff.1 passed (i / 64) (show i / 64 < n / 64 + 1 by omega)) (i % 64) (by omega)
  rw [force_eq, show Nat.add (Nat.mul 64 (i / 64)) (i % 64) = i from Nat.div_add_mod i 64, orElse_iff] at this
  exact this.resolve_left fun past => Nat.not_le.2 inside (Nat.le_of_ble_eq_true past)

theorem testBit_unionBelow {n k : Nat} {set : Nat → Nat} :
    (unionBelow n set).testBit k = true ↔ ∃ i < n, (set i).testBit k = true := by
  induction n with
  | zero => exact ⟨fun has => absurd (Nat.zero_testBit k ▸ has) Bool.false_ne_true, nofun⟩
  | succ n ih =>
    rw [Nat.exists_lt_succ_right, ← ih, Or.comm, ← Bool.or_eq_true, ← Nat.testBit_or]
    rfl

/-- The `i`-th number of `bits` bits in `packed`. -/
def field (packed bits i : Nat) : Nat :=
  Nat.mod (Nat.shiftRight packed (Nat.mul bits i)) (Nat.pow 2 bits)

/-- A list of numbers of `bits` bits, packed `each` to a piece. Nothing need be proved about it: a certificate may be
any function. -/
def table (bits each : Nat) (pieces : List Nat) (i : Nat) : Nat :=
  force (Nat.div i each) fun piece => field (pieces.getD piece 0) bits (Nat.mod i each)

end

end Nimber
