import { useState } from "preact/hooks";
import { FormulaReport } from "../charts/FormulaReport";
import { useAnswer } from "../engine/hooks";
import { Activity } from "../ui/Activity";
import { Button } from "../ui/controls";
import { ProofFile } from "./ProofFile";

export function FormulaFinder({ game, misere }: { game: string; misere: boolean }) {
  const [values, setValues] = useState<boolean>();
  const request = { game, misere, values };
  const found = useAnswer("formula", values === undefined ? null : request);
  const seek = (wanted: boolean, words: string) => (
    <Button
      off={values === wanted && (found.busy || found.answer !== undefined)}
      onClick={() => (values === wanted ? found.retry() : setValues(wanted))}
    >
      {words}
    </Button>
  );
  return (
    <section class="stack" aria-label="Formula">
      <div class="row">
        {seek(false, "Find a formula for who wins")}
        {seek(true, "Find a formula for the values")}
      </div>
      <Activity of={[found]} doing="Looking for a formula" />
      <div role="status">{found.answer && <FormulaReport request={request} formula={found.answer} />}</div>
      {found.answer?.status === "proved" && <ProofFile request={request} />}
    </section>
  );
}
