import type { VNode } from "preact";
import { capitalise } from "../../base/words.ts";
import { formatTerms } from "../../deal/context.ts";
import type { Overview } from "../api/api.ts";
import { shownTime } from "../parts/words.ts";

/** What the guard had against the messages of the user's agent. */
export function BlockedMessages({ overview }: { readonly overview: Overview }): VNode | null {
  const { history, transcript } = overview;
  if (history.blocked.length === 0) return null;
  return (
    <>
      <h3>What the guard objected to</h3>
      <ol class="changes">
        {history.blocked.map(({ at, outcome, turn, why }, index) => (
          <li key={index}>
            <b>{capitalise(outcome)}</b>{" "}
            <small>
              <time>{shownTime(at)}</time>
            </small>
            <p class="words">{turn.text || formatTerms(transcript.context, turn.offer ?? {})}</p>
            <p class="hint">The reason, as it is put to your agent: {why.replace(/^[\w-]+: /gm, "")}</p>
          </li>
        ))}
      </ol>
    </>
  );
}
