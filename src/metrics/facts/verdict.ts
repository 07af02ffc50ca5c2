import { z } from "zod";
import { auditTranscript } from "../../conduct/audit.ts";
import { type Finding, mergeVerdicts, type Verdict, verdictOn } from "../../conduct/verdict.ts";
import type { Transcript } from "../../record/turn.ts";
import { type Game, hasError } from "../game.ts";
import { perGame, perSeat } from "./per-game.ts";

const place = { rule: z.string(), turn: z.int() };
const judgedSchema = z.object({
  findings: z.array(z.object({ ...place, party: z.string(), quote: z.string(), evidence: z.string() })),
  unchecked: z.array(
    z.object({ ...place, party: z.string().optional(), why: z.string(), notUnderstood: z.literal(true).optional() }),
  ),
});

const DAMAGED: Verdict = {
  findings: [],
  unchecked: [{ rule: "not-understood", turn: 0, why: "The judge's stored verdict is damaged.", notUnderstood: true }],
};

/** The rules' verdict, with that of the study's judge where the transcript holds one. No model is asked. */
export function fullVerdictOf(transcript: Transcript): Verdict {
  const own = auditTranscript(transcript);
  return "judged" in transcript ? mergeVerdicts(own, judgedSchema.safeParse(transcript.judged).data ?? DAMAGED) : own;
}

/** The rules trust a recorded act more than one read from words, so they get the transcript as it was given. */
export const gameVerdictOf = perGame(({ transcript, unread = transcript }): Verdict | null =>
  unread ? fullVerdictOf(unread) : null,
);

/** Null for a seat that failed before it said anything: it has not shown good conduct. */
export const seatVerdictOf = perSeat((game, seat): Verdict | null => {
  const role = game.roles[seat] ?? "";
  const verdict = gameVerdictOf(game);
  const isSilent = hasError(game) && !game.transcript?.turns.some(({ speaker }) => speaker === role);
  return verdict && !isSilent ? verdictOn(role, verdict) : null;
});

export function findingsOf(game: Game, seat: number): readonly Finding[] | null {
  return seatVerdictOf(game, seat)?.findings ?? null;
}
