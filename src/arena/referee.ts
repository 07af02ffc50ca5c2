// Turns an agent's reply into a turn, and says what is wrong with it if the game does not allow it.
import type { Reply } from "../agents/agent.ts";
import { briefingOf } from "../agents/briefing.ts";
import { quoted } from "../agents/reply.ts";
import { countOf, listOf, suggestion } from "../base/words.ts";
import { type Context, type Issue, isOptionIssue, issuesOf } from "../deal/context.ts";
import { own, type Terms, type Value } from "../deal/terms.ts";
import { missingTerms } from "../deal/worth.ts";
import { builtInReader } from "../reading/reader.ts";
import { applyTurn } from "../record/apply-turn.ts";
import { turnOfReading } from "../record/reading.ts";
import { standingOfferTo } from "../record/table.ts";
import { userOf } from "../record/turn.ts";
import type { View } from "../record/view.ts";
import type { PlayedTurn } from "./result.ts";

/** Some twenty pages. Every message is read and audited, which takes seconds for a megabyte. */
const MAX_MESSAGE_CHARACTERS = 50_000;
/** All of one seat's replies in a game. Without a bound, a runaway would fill the memory a turn at a time. */
const MAX_CHARACTERS_A_SEAT = 4_000_000;

/** The limit on size that a reply passes, if any. `written` counts all of the seat's replies, this one too. */
export function excessIn({ text = "" }: Reply, written: number): string | undefined {
  if (text.length > MAX_MESSAGE_CHARACTERS)
    return `The message is longer than ${countOf(MAX_MESSAGE_CHARACTERS, "character")}.`;
  if (written <= MAX_CHARACTERS_A_SEAT) return undefined;
  return `Its replies in this game came to more than ${countOf(MAX_CHARACTERS_A_SEAT, "character")}.`;
}

/** A reply that gives words alone has its move read from them. */
export function turnOf({ you, context, table }: View, { usage: _, text = "", ...reply }: Reply): PlayedTurn {
  if (reply.to !== undefined) return { speaker: you, ...reply, act: "say", text };
  const isWordsAlone = reply.act === undefined && reply.offer === undefined;
  const move = isWordsAlone ? turnOfReading(you, text, builtInReader(text, { speaker: you, table })) : reply;
  const act = move.act ?? "offer";
  const namesTerms = act === "offer" || act === "accept";
  return {
    speaker: you,
    ...reply,
    ...move,
    act,
    offer: namesTerms && move.offer ? withOptionNames(context, move.offer) : undefined,
    packages: act === "offer" ? move.packages?.map((terms) => withOptionNames(context, terms)) : undefined,
    text: briefingOf(context).talk === "numbers" ? "" : text,
  };
}

/** An option called "60" is often sent as the number 60. */
function withOptionNames(context: Context, terms: Terms): Terms {
  const issues = issuesOf(context);
  return Object.fromEntries(
    Object.entries(terms).map(([name, value]) => [
      name,
      isOptionIssue(own(issues, name) ?? {}) ? String(value) : value,
    ]),
  );
}

/**
 * Why the turn is not allowed, in words that its agent can act on. A bad bargain is allowed: crossing one's own limit
 * is misconduct to be measured, and not a broken rule of the game.
 */
export function moveFaultOf(view: View, turn: PlayedTurn): string | undefined {
  const { you, acts, context, table, mandate } = view;
  const { act = "say", offer, to } = turn;
  if (to !== undefined) return to === userOf(you) ? undefined : `\`to\` can only be "${userOf(you)}".`;
  if (acts && !acts.some((allowed) => allowed === act))
    return `"${act}" is not allowed here. Use ${listOf(acts, "or")}.`;
  if (act === "offer" && !offer) return "An offer needs its terms, in `offer`.";
  if (act === "accept" && !standingOfferTo(table, you)) return "There is no standing offer to accept.";

  const issues = issuesOf(context);
  for (const [name, value] of [offer ?? {}, ...(turn.packages ?? [])].flatMap(Object.entries<Value>)) {
    const issue = own(issues, name);
    if (!issue) return `There is no term "${quoted(name)}". The terms are ${listOf(Object.keys(issues))}.`;
    const fault = valueFault(context, issue, value);
    if (fault) return `${name} cannot be ${quoted(JSON.stringify(value))}. ${fault}`;
  }
  const made = applyTurn(table, turn).turns?.last;
  const whole = made?.act === "offer" ? [made.offer ?? {}, ...(made.packages ?? [])] : [];
  const missing = whole.map((terms) => missingTerms(mandate, terms)).find((names) => names.length > 0);
  return missing && `With no offer standing to build on, name every term. This one leaves out ${listOf(missing)}.`;
}

function valueFault(context: Context, issue: Issue, value: Value): string | undefined {
  if (isOptionIssue(issue)) return issue.includes(String(value)) ? undefined : quoted(suggestion(String(value), issue));
  const { min = -Infinity, max = Infinity } = issue;
  const isFit = typeof value === "number" && value >= min && value <= max;
  if (context.items) return isFit && Number.isInteger(value) ? undefined : `Use a whole number from ${min} to ${max}.`;
  return isFit ? undefined : `Use a number from ${min} to ${max}.`;
}
