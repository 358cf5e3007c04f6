// The user's own conjecture: proved, refuted, or checked so far.
import { useState } from "preact/hooks";
import { useAnswer } from "../engine/hooks";
import type { Claim } from "../engine/protocol";
import { Activity } from "../ui/Activity";
import { Choice, Field, Mark } from "../ui/controls";
import { capitalised, grouped } from "../ui/format";
import { ProofFile } from "./ProofFile";

type Kind = "lost" | "value";

function Finding({ claim }: { claim: Claim }) {
  const { status, names, counterexample, claimed, actual, checked_to, basis, reason } = claim;
  if (status === "proved")
    return (
      <>
        <Mark good>Proved for every position.</Mark> Basis: {basis}.
      </>
    );
  if (counterexample)
    return (
      <>
        <Mark good={false}>False at {counterexample.map((number, i) => `${names[i]} = ${number}`).join(", ")}.</Mark>{" "}
        The true answer there is {actual}
        {claimed && `, and the claim says ${claimed}`}.
      </>
    );
  return (
    <>
      <b>{checked_to === null ? "Unknown." : `It holds up to ${grouped(BigInt(checked_to))}, but is not proved.`}</b>{" "}
      {reason && `${capitalised(reason)}.`}
    </>
  );
}

export function ClaimTrial({ game, misere, names }: { game: string; misere: boolean; names: string[] }) {
  const [kind, setKind] = useState<Kind>("lost");
  const [tried, setTried] = useState<string>();
  const found = useAnswer("claim", tried === undefined ? null : { game, misere, [kind]: tried });
  const sum = names.join(" + ");
  return (
    <section class="stack" aria-label="Claim">
      <Choice<Kind>
        label="Try a claim about"
        value={kind}
        options={[
          ["lost", "Who loses"],
          ["value", "The value"],
        ]}
        onChange={(chosen) => {
          setKind(chosen);
          setTried(undefined);
        }}
      />
      <Field
        label={kind === "lost" ? "The player to move loses when" : "The value is"}
        action="Try"
        value=""
        task={found}
        help={
          <>
            In Lua, such as <code>{`${names.length > 1 ? `(${sum})` : sum} % 3${kind === "lost" ? " == 0" : ""}`}</code>
          </>
        }
        onSubmit={(text) => (text === tried ? found.retry() : setTried(text))}
      />
      <Activity of={[found]} doing="Trying the claim" typed={found} />
      <p role="status" class="long">
        {found.answer && <Finding claim={found.answer} />}
      </p>
      {found.answer?.status === "proved" && kind === "lost" && <ProofFile request={{ game, misere, lost: tried }} />}
    </section>
  );
}
