import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Talk } from "../api/api.ts";
import { DeleteDialog } from "../home/delete-dialog.tsx";
import { Button } from "../parts/button.tsx";
import { Section } from "../parts/section.tsx";
import { goTo, LINKS } from "../routes.ts";

export function Options({ talk: { status, transcript, quotes }, isOver }: { talk: Talk; isOver: boolean }): VNode {
  const { id, title } = status;
  const [isDeleting, setDeleting] = useState(false);
  const them = transcript.context.roles.find((role) => role !== status.role);
  return (
    <Section name="options" title="This negotiation">
      <div class="links">
        {!isOver && <a href={LINKS.mandate(id)}>Change my mandate</a>}
        {!quotes.some(({ state }) => state === "agreed") && status.group !== null && (
          <a href={LINKS.quotes(id)}>Add another {them}</a>
        )}
        <a href={`api/negotiations/${id}/transcript`} download={`negotiation-${id}.json`}>
          Download the record, with my limits
        </a>
        <Button look="plain" onClick={() => setDeleting(true)}>
          Delete it
        </Button>
      </div>
      {isDeleting && (
        <DeleteDialog id={id} title={title} onDeleted={() => goTo(LINKS.home)} onClose={() => setDeleting(false)} />
      )}
    </Section>
  );
}
