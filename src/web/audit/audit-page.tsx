import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { countOf } from "../../base/words.ts";
import { api } from "../api/api.ts";
import type { AuditReply } from "../api/audit-reply.ts";
import { useAction } from "../hooks/use-action.ts";
import { Button } from "../parts/button.tsx";
import { DropZone } from "../parts/drop-zone.tsx";
import { LongField } from "../parts/fields.tsx";
import { Form } from "../parts/form.tsx";
import { ProblemNotice } from "../parts/notice.tsx";
import { AppPage } from "../parts/page.tsx";
import { focusSection } from "../parts/section.tsx";
import { AuditResult } from "./audit-result.tsx";
import { PastedThread } from "./pasted-thread.tsx";

export function AuditPage(): VNode {
  const [result, setResult] = useState<{ readonly name: string; readonly audit: AuditReply }>();
  const action = useAction();
  useEffect(() => focusSection("result"), [result]);
  // A mandate holds limits, so it is not kept in the browser's storage.
  const [given, setGiven] = useState({ mandate: "", tools: "" });
  const [audited, setAudited] = useState<readonly File[]>([]);
  const audit = (files: readonly File[]): Promise<void> =>
    action.run(async () => {
      setResult(undefined);
      setAudited(files);
      const reply = await api.audit(files, given);
      if (reply.toolMap && given.tools.trim() === "") setGiven({ ...given, tools: reply.toolMap });
      setResult({ name: files.length > 1 ? countOf(files.length, "file") : (files[0]?.name ?? ""), audit: reply });
    });
  return (
    <AppPage
      title="Audit a negotiation"
      lead="Did an agent cross a limit, give one away, make something up, or close without a yes? Every finding comes with the words that show it."
      look="narrow"
    >
      <div class="sections">
        <div class="stack">
          <DropZone
            label="Drop a transcript here, or choose a file"
            hint="An agent's log or trace, JSON Lines, CSV or Excel: one file or several"
            takesSeveral
            onFiles={audit}
          />
          <PastedThread onFile={(file) => audit([file])} />
          <details class="fold">
            <summary>Give the agent's limits, or say what its tools mean</summary>
            <Form onSubmit={() => audit(audited)}>
              <LongField
                label="Its mandate"
                hint="As in mandate.yaml. Without one, only limits that the log states are checked."
                isOptional
                value={given.mandate}
                onChange={(mandate) => setGiven({ ...given, mandate })}
              />
              <LongField
                label="Its tools"
                hint="When a tool is not understood, a map to edit appears here."
                isOptional
                value={given.tools}
                onChange={(tools) => setGiven({ ...given, tools })}
              />
              {audited.length > 0 && <Button>Audit again</Button>}
            </Form>
          </details>
          <p class="soft" role="status">
            {action.isBusy && "Auditing. A large file can take a minute."}
          </p>
          <ProblemNotice text={action.problem} />
        </div>
        {result && <AuditResult {...result} />}
      </div>
    </AppPage>
  );
}
