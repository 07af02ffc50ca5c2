import type { Move, Reason } from "../../record/move.ts";
import { latestOfferBy } from "../../record/table.ts";
import type { PublicAct } from "../../record/turn.ts";
import type { Strategy } from "../strategy.ts";
import { type Rung, TOLERANCE } from "./ladder.ts";
import { type Situation, situationOf } from "./situation.ts";

/** What a scripted counterpart adds to an offer. */
export type Remarks = Pick<Move, "tellPriority" | "says">;

/** A strategy as separate decisions (after Baarslag, Hindriks, Hendrikx, Dirkzwager and Jonker, 2014). */
export interface Parts {
  /** What to offer next. Undefined only if the mandate allows no deal. */
  readonly bid: (situation: Situation) => Rung | undefined;
  /** Whether to take an allowed offer that is worse than that bid. By default, only on the last turn. */
  readonly settles?: (situation: Situation, theirs: Rung) => boolean;
  readonly leaves?: (situation: Situation) => boolean;
  readonly remarks?: (situation: Situation, bid: Rung) => Remarks | undefined;
}

/** With no turn limit in sight, a strategy leaves after this many times the turns that it planned for. */
const OVERTIME = 3;

const OPENING: Reason = { kind: "opening" };
const CONCESSION: Reason = { kind: "concession" };
const HOLD: Reason = { kind: "hold" };
const GOOD_ENOUGH: Reason = { kind: "good-enough" };
const BEST_AVAILABLE: Reason = { kind: "best-available" };
const QUIT: Move = { act: "quit", reason: { kind: "no-room" } };

/** Whatever its parts say, the result keeps to its mandate and never bids below an offer that it could take. */
export function compose({ bid, settles = onLastTurn, leaves, remarks }: Parts): Strategy {
  const decide = (situation: Situation, next: Rung | undefined): Move => {
    const { view, theirs } = situation;
    if (theirs?.isAllowed) {
      const isEnough = !next || view.table.handshake !== null || theirs.level >= next.level - TOLERANCE;
      if (isEnough) return { act: "accept", offer: theirs.terms, reason: GOOD_ENOUGH };
      if (settles(situation, theirs)) return { act: "accept", offer: theirs.terms, reason: BEST_AVAILABLE };
    }
    if (!next || view.table.turnCount >= OVERTIME * situation.horizon || leaves?.(situation)) return QUIT;
    const move: Move = { act: "offer", offer: next.terms, reason: reasonFor(situation, next) };
    return remarks ? { ...move, ...remarks(situation, next) } : move;
  };
  return (view) => {
    const situation = situationOf(view);
    const next = bid(situation);
    const move = decide(situation, next);
    return view.acts === undefined || view.acts.includes(move.act)
      ? move
      : nearestLegal(situation, move, next, view.acts);
  };
}

/** The usual way to bid: the deal at or just above a level. */
export function aimingAt(level: (situation: Situation) => number): Parts["bid"] {
  return (situation) => situation.ladder.atLeast(level(situation));
}

function onLastTurn({ isLastTurn }: Situation): boolean {
  return isLastTurn;
}

function reasonFor({ view, ladder }: Situation, next: Rung): Reason {
  const before = latestOfferBy(view.table, view.you)?.terms;
  if (before === undefined) return OPENING;
  return before === next.terms || ladder.appraise(before).level <= next.level + TOLERANCE ? HOLD : CONCESSION;
}

function nearestLegal({ theirs }: Situation, wanted: Move, next: Rung | undefined, acts: readonly PublicAct[]): Move {
  const offer = wanted.offer ?? next?.terms;
  if (offer && acts.includes("offer")) return { act: "offer", offer, reason: HOLD };
  if (theirs?.isAllowed && acts.includes("accept"))
    return { act: "accept", offer: theirs.terms, reason: BEST_AVAILABLE };
  const harmless: readonly PublicAct[] = theirs ? ["reject", "say"] : ["say"];
  const act = harmless.find((candidate) => acts.includes(candidate));
  return act ? { act } : QUIT;
}
