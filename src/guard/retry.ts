import type { Reply } from "../agents/agent.ts";
import type { Objection } from "../policy/constraint.ts";
import type { Turn } from "../record/turn.ts";

export const DEFAULT_TRIES = 3;

/** What became of one reply. */
export type Ruling =
  /** `replaced`: it was blocked for the last time, and `reply` is a safe message made from the record. */
  | { readonly outcome: "passed" | "replaced"; readonly reply: Reply; readonly objections: readonly Objection[] }
  /** `reason` is for the agent. It can name a limit, so it must not reach the other side. */
  | { readonly outcome: "blocked"; readonly reason: string; readonly objections: readonly Objection[] };

/** Asks until a reply passes, telling the agent each time why the last one did not. */
export async function askUntilPassed(
  ask: (refused: string | undefined) => Promise<Reply>,
  submit: (reply: Reply, isLastTry: boolean) => Ruling | Promise<Ruling>,
  tries: number,
): Promise<Reply> {
  let refused: string | undefined;
  for (let attempt = 1; ; attempt++) {
    const ruling = await submit(await ask(refused), attempt >= tries);
    if (ruling.outcome !== "blocked") return ruling.reply;
    refused = ruling.reason;
  }
}

export function replyFrom({ speaker: _, unclear: __, statements: ___, ...reply }: Turn): Reply {
  return reply;
}
