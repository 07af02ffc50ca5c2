import type { VNode } from "preact";
import type { Talk } from "../api/api.ts";
import { shownMoney } from "../parts/words.ts";
import { LINKS } from "../routes.ts";

/** The talks under one mandate. By name, so that a new quote does not move them about. */
export function QuoteTabs({
  talk: { status, quotes },
  isComparing,
}: {
  talk: Talk;
  isComparing: boolean;
}): VNode | null {
  if (quotes.length < 2) return null;
  return (
    <nav class="tabs" aria-label="Quotes under this mandate">
      {quotes
        .toSorted((a, b) => a.name.localeCompare(b.name))
        .map(({ id, name, allIn }) => (
          <a key={id} href={LINKS.talk(id)} aria-current={id === status.id && !isComparing ? "page" : undefined}>
            {name} <small>{shownMoney(status, allIn) ?? "no quote yet"}</small>
          </a>
        ))}
      <a href={LINKS.quotes(status.id)} aria-current={isComparing ? "page" : undefined}>
        Side by side <small>{quotes.length} in all</small>
      </a>
    </nav>
  );
}
