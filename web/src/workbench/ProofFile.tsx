// A Lean file to download. The page cannot run Lean, so the reader does.
import { useEffect, useState } from "preact/hooks";
import { useAnswer } from "../engine/hooks";
import type { Request } from "../engine/protocol";
import { Activity } from "../ui/Activity";
import { Button, Scroll } from "../ui/controls";

const FILE = "proof.lean";

function Download({ text }: { text: string }) {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    const own = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
    setAddress(own);
    return () => URL.revokeObjectURL(own);
  }, [text]);
  return (
    <a href={address} download={FILE}>
      Download {FILE}
    </a>
  );
}

export function ProofFile({ request }: { request: Request<"prove"> }) {
  const [wanted, setWanted] = useState(false);
  const written = useAnswer("prove", wanted ? request : null);
  const proof = written.answer;
  return (
    <>
      <div class="row">
        <Button off={wanted} onClick={() => setWanted(true)}>
          Write the proof for Lean
        </Button>
      </div>
      <Activity of={[written]} doing="Writing the proof" />
      <div role="status" class="long">
        {proof && !proof.text && <p>There is no file: {proof.reason}.</p>}
        {proof?.text && (
          <p>
            <Download text={proof.text} />. It is unchecked until you run <code>lean {FILE}</code> with Lean 4.33.
          </p>
        )}
      </div>
      {proof?.statement && (
        <Scroll label="The theorem">
          <pre>{proof.statement}</pre>
        </Scroll>
      )}
    </>
  );
}
