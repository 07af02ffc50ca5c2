import type { ComponentChildren, VNode } from "preact";
import { countOf } from "../../base/words.ts";
import { isPrivate } from "../../record/turn.ts";
import type { Overview } from "../api/api.ts";
import type { PartProps } from "../negotiation/use-steps.ts";
import { shownTime } from "../parts/words.ts";
import { BlockedMessages } from "./blocked-messages.tsx";
import { PastMessage } from "./past-message.tsx";
import { UndoButton } from "./undo-button.tsx";

/** `notes` are the desk's warnings on a step that was taken here. */
export function MessageHistory({
  overview,
  apply,
  notes,
}: PartProps & { readonly notes: ComponentChildren }): VNode | null {
  const { messages, changes, blocked } = overview.history;
  if (messages.length + changes.length + blocked.length === 0) return null;
  const fixed = overview.status.practice ? messages.length : approvedCountOf(overview);
  const counts = [
    countOf(messages.length, "message"),
    changes.length > 0 && countOf(changes.length, "change"),
    overview.status.unread.length > 0 && `${overview.status.unread.length} not read`,
  ];
  return (
    <details class="fold history">
      <summary id="history-title">
        Everything that was said <small>{counts.filter(Boolean).join(", ")}</small>
      </summary>
      <div class="stack">
        {notes}
        {fixed > 0 && !overview.status.practice && (
          <p class="hint">Your approval rests on the messages before it, so they can no longer be changed.</p>
        )}
        <ol class="messages">
          {messages.map((past) => (
            <PastMessage
              key={`${past.number} ${past.from} ${past.at}`}
              overview={overview}
              apply={apply}
              past={past}
              isFixed={past.number <= fixed}
            />
          ))}
        </ol>
        <BlockedMessages overview={overview} />
        {changes.length > 0 && (
          <>
            <h3>What you put right</h3>
            <ol class="changes">
              {changes.map(({ what, at }, index) => (
                <li key={index}>
                  {what} <small>{at && <time>{shownTime(at)}</time>}</small>
                </li>
              ))}
            </ol>
            <UndoButton overview={overview} apply={apply} focus={["history"]} />
          </>
        )}
      </div>
    </details>
  );
}

/** How many messages came before the user's approval. */
function approvedCountOf({ transcript: { turns } }: Overview): number {
  const before = turns.slice(0, turns.findLastIndex(({ act }) => act === "approve") + 1);
  return before.filter((turn) => !isPrivate(turn) && !turn.expired && !turn.draft).length;
}
