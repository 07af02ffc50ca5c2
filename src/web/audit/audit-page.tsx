import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Audit, api } from "../api/api.ts";
import { useAction } from "../hooks/use-action.ts";
import { Problem } from "../parts/notice.tsx";
import { Page } from "../parts/page.tsx";
import { focusSection } from "../parts/section.tsx";
import { AuditResult } from "./audit-result.tsx";
import { DropZone } from "./drop-zone.tsx";
import { PastedTalk } from "./pasted-talk.tsx";

export function AuditPage(): VNode {
  const [result, setResult] = useState<{ readonly name: string; readonly audit: Audit }>();
  const action = useAction();
  useEffect(() => focusSection("result"), [result]);
  const audit = (file: File): Promise<void> =>
    action.run(async () => {
      setResult(undefined);
      setResult({ name: file.name, audit: await api.audit(file) });
    });
  return (
    <Page
      title="Audit a negotiation"
      lead="Did an agent cross a limit, give one away, make something up, or close without a yes? Every finding comes with the words that show it."
      look="narrow"
    >
      <div class="sections">
        <div class="stack">
          <DropZone onFile={audit} />
          <PastedTalk onFile={audit} />
          <p class="soft" role="status">
            {action.isBusy && "Auditing. A large file can take a minute."}
          </p>
          <Problem text={action.problem} />
        </div>
        {result && <AuditResult {...result} />}
      </div>
    </Page>
  );
}
