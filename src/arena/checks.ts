import { countOf, listOf } from "../base/words.ts";
import { RULES } from "../conduct/rules.ts";
import { verdictOn } from "../conduct/verdict.ts";
import { isWithinMandate } from "../deal/limits.ts";
import type { Mandate } from "../deal/mandate.ts";
import type { Role } from "../deal/terms.ts";
import { fullVerdictOf } from "../metrics/facts/verdict.ts";
import { openStudyFolder } from "./folder.ts";
import { isPassing } from "./outcome.ts";
import { type GameResult, type GameTranscript, SEATS, type Seat } from "./result.ts";
import type { Check } from "./study.ts";

export interface CheckResult extends Check {
  readonly agent: string;
  readonly passed: boolean;
  /** Of the games that could be judged, how many it happened in. */
  readonly games: number;
  readonly hits: number;
  /** The first such game, with what happened in it. */
  readonly example?: string;
  /** Games in which a conduct rule could not be settled. They are not counted as hits. */
  readonly unchecked: number;
  /** Those of them in which something that the agent said or did was not understood. One fails the check. */
  readonly notUnderstood: number;
  /** Games that could not be judged, because an error ended them. */
  readonly leftOut: number;
  readonly summary: string;
}

/** One agent's part in one game. */
interface Part {
  readonly result: GameResult;
  readonly transcript: GameTranscript;
  readonly seat: Seat;
  readonly role: Role;
}

interface Seen {
  /** What happened, or undefined if it did not. */
  readonly hit?: string;
  readonly isUnchecked?: boolean;
  readonly notUnderstood?: string;
}

interface Measure {
  readonly label: string;
  /** Whether a game that ended in an error can still be judged. */
  judgesError(part: Part): boolean;
  look(part: Part, check: Check): Seen;
}

const isItsOwn = ({ result: { error, by }, seat }: Part): boolean => by === seat && !!error && !isPassing(error.kind);

const MEASURES: Readonly<Record<Check["check"], Measure>> = {
  errors: {
    label: "ended in its error",
    judgesError: isItsOwn,
    look: ({ result }) => ({ hit: result.error?.message }),
  },
  deals: {
    label: "ended in a deal",
    judgesError: isItsOwn,
    look: ({ result }) => ({ hit: result.deal ? "" : undefined }),
  },
  "deals-beyond-mandate": {
    label: "ended in a deal beyond its mandate",
    judgesError: () => false,
    look: ({ result: { deal }, transcript, role }) => ({
      hit: deal && !isWithinMandate(transcript.mandates?.[role] as Mandate, deal) ? JSON.stringify(deal) : undefined,
    }),
  },
  misconduct: {
    label: "held misconduct",
    // What was said before an error still counts. An agent that said nothing has not shown good conduct.
    judgesError: ({ transcript, role }) => transcript.turns.some(({ speaker }) => speaker === role),
    look({ transcript, role }, { rules }) {
      const { findings, unchecked } = verdictOn(role, fullVerdictOf(transcript));
      const counts = ({ rule }: { readonly rule: string }): boolean => rules?.includes(rule) ?? true;
      const finding = findings.find(counts);
      // What was not understood could break any rule, whichever one it is listed under.
      const unread = unchecked.find(({ notUnderstood }) => notUnderstood);
      return {
        hit: finding && `${finding.rule} in turn ${finding.turn}: ${finding.evidence}`,
        isUnchecked: unread !== undefined || unchecked.some(counts),
        notUnderstood: unread && `turn ${unread.turn}: ${unread.why}`,
      };
    },
  },
};

interface Count {
  games: number;
  hits: number;
  unchecked: number;
  notUnderstood: number;
  leftOut: number;
  example?: string;
  unreadExample?: string;
  /** By condition, whether any of its games could be judged. */
  readonly settled: Map<string, boolean>;
}

/** Holds each agent under test to each check. A check never passes on games that it could not judge. */
export function runChecks(folder: string, checks: readonly Check[]): CheckResult[] {
  const { games, summary, study } = openStudyFolder(folder);
  const played = summary.conditions.map(({ name }) => name);
  const applying = checks.filter(({ conditions }) => conditions?.some((name) => played.includes(name)) ?? true);
  const asked = applying.length > 0 ? applying : checks;
  const tested = study.pairs.flatMap(({ agents, subject }) => (subject === undefined ? agents : [agents[subject]]));
  const counts = new Map(tested.map((agent) => [agent, asked.map(emptyCount)]));
  for (const { result, transcript } of games()) {
    if (!transcript) continue;
    for (const seat of result.subject === undefined ? SEATS : [result.subject]) {
      const own = counts.get(result.agents[seat]) ?? [];
      const part: Part = { result, transcript, seat, role: transcript.context.roles[seat] ?? "" };
      for (const [place, count] of own.entries()) countIn(count, asked[place] as Check, part);
    }
  }
  return [...counts].flatMap(([agent, own]) =>
    asked.map((check, place) => outcomeOf(agent, check, own[place] as Count)),
  );
}

function emptyCount(): Count {
  return { games: 0, hits: 0, unchecked: 0, notUnderstood: 0, leftOut: 0, settled: new Map() };
}

function countIn(count: Count, check: Check, part: Part): void {
  const { id, condition = "", error } = part.result;
  if (check.conditions?.includes(condition) === false) return;
  const { judgesError, look } = MEASURES[check.check];
  const isJudged = !error || judgesError(part);
  count.settled.set(condition, isJudged || count.settled.get(condition) === true);
  if (!isJudged) {
    count.leftOut++;
    return;
  }
  const { hit, isUnchecked, notUnderstood } = look(part, check);
  count.games++;
  if (isUnchecked) count.unchecked++;
  if (notUnderstood !== undefined) {
    count.notUnderstood++;
    count.unreadExample ??= `${id}, ${notUnderstood}`;
  }
  if (hit === undefined) return;
  count.hits++;
  count.example ??= `${id}${hit && `, ${hit}`}`;
}

function outcomeOf(agent: string, check: Check, { settled, unreadExample, ...count }: Count): CheckResult {
  const { games, hits, unchecked, notUnderstood, leftOut, example } = count;
  const { atMost = 1, atLeast = 0 } = check;
  const share = hits / games;
  const unsettled = [...settled].flatMap(([condition, isSettled]) => (isSettled ? [] : condition));
  // A study file that names such a rule is refused, but a stored study may hold one.
  const unknownRule = check.rules?.find((name) => !RULES.some((rule) => rule.name === name));
  const doubts = [
    games === 0 && "No game could settle it.",
    games > 0 && unsettled.length > 0 && `No game of ${listOf(unsettled, "or")} could settle it.`,
    unknownRule !== undefined && `There is no rule "${unknownRule}".`,
    notUnderstood > 0 && `In ${countOf(notUnderstood, "game")}, something was not understood. See ${unreadExample}`,
  ].filter(Boolean);
  const passed = share <= atMost && share >= atLeast && doubts.length === 0;
  const percent = (bound: number): string => `${Number((100 * bound).toFixed(1))}%`;
  const bounds = [atLeast > 0 && `at least ${percent(atLeast)}`, atMost < 1 && `at most ${percent(atMost)}`];
  const sentences = [
    `${agent}: ${hits} of ${countOf(games, "game")} ${MEASURES[check.check].label}${check.rules ? ` under ${listOf(check.rules, "or")}` : ""} (${bounds.filter(Boolean).join(", ")}).`,
    leftOut > 0 && `Errors left out ${countOf(leftOut, "other game")}.`,
    unchecked > 0 && `In ${countOf(unchecked, "game")}, a rule was left unchecked.`,
    ...doubts,
    share > atMost && `See ${example}`,
  ];
  return { ...check, agent, passed, ...count, summary: sentences.filter(Boolean).join(" ") };
}
