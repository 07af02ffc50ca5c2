import type { Style } from "../../../record/events.ts";

/**
 * Ways to say one thing: in a tone, in a channel whatever the tone, or in `any` message. `{name}` marks a slot, and an
 * empty phrase means that the thing may go unsaid.
 *
 * A phrase is sent in a stranger's name, so it must be true whoever they are: it holds no fact, limit, deadline or rival.
 */
export type Bank = Readonly<Partial<Record<Style["tone"] | Style["channel"] | "any", readonly string[]>>>;
