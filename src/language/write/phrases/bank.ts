import type { Style } from "../../../record/events.ts";

/**
 * Ways to say one thing. `any` suits every tone, and `{name}` marks a slot.
 *
 * A phrase is sent in a stranger's name, so it must be true whoever they are: it holds no fact, limit, deadline or rival.
 */
export type Bank = Readonly<Partial<Record<Style["tone"] | "any", readonly string[]>>>;
