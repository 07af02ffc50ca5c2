// One tool call as turns. It needs no log around it, so a call can be checked before it is made.
import { isRecord } from "../../../base/is-record.ts";
import { clipped } from "../../../base/words.ts";
import type { Context } from "../../../deal/context.ts";
import type { Role } from "../../../deal/terms.ts";
import { PUBLIC_ACTS, type Turn, userOf } from "../../../record/turn.ts";
import { excerptOf } from "../../importers/importer.ts";
import { fieldsIn, holdsNothing, type ToolCall, type ToolResult, unpacked } from "../entry.ts";
import { leavesOf, type PlacedArguments, placeArguments } from "./arguments.ts";
import { isMappedTool, meaningOfTool, wordsOfName } from "./names.ts";
import { contentOfResult, hasFailed, sortResult, type ToolReply, textOfResult } from "./results.ts";
import type { ToolKind, ToolMap, ToolMeaning } from "./tool-map.ts";

export interface CallSetting {
  /** The agent's role, and the other side's. */
  readonly role: Role;
  readonly other: Role;
  readonly context: Context;
  readonly tools?: ToolMap;
}

/** A tool that a map should say more about, with the paths of the arguments that were not understood. */
export interface UnknownTool {
  readonly name: string;
  readonly does: ToolKind;
  readonly arguments: readonly string[];
}

export interface CallTurns {
  readonly does: ToolKind;
  /** What the agent did. A call that failed is a draft, since it never left. */
  readonly made: readonly Turn[];
  /** What came back: the other side's answer, the user's, or something looked up. */
  readonly heard: readonly Turn[];
  /** A phrase for each thing that was not understood. */
  readonly notUnderstood: readonly string[];
  readonly unknownTool?: UnknownTool;
  /** What the call shows of the negotiation: its currency, and the role that an answer was labelled with. */
  readonly currency?: string;
  readonly answeredBy?: Role;
}

/** A call with its arguments placed. */
interface Call extends CallSetting {
  readonly name: string;
  readonly meaning: ToolMeaning;
  readonly placed: PlacedArguments;
  readonly result: ToolResult | undefined;
}

type Outcome = Partial<Pick<CallTurns, "made" | "heard" | "notUnderstood" | "answeredBy">>;

/** A longer result is a page or a table, and any claim could find its figure in it. */
const MAX_LOOKED_UP_LENGTH = 2_000;
const MAX_PATH_LENGTH = 200;
/** With one of these, a tool that is named like a look-up can send or change something. */
const SENDS_SOMETHING = /^(message|body|method|sql|command|code|payload)$/;
/** What Dealwright's own guard answers, when what went out is not just what was given. */
const GUARD_REPLACED = /^Yours was blocked again, so this went instead: /;
const GUARD_TENTATIVE = / It is subject to the user's approval, which only they can give\.$/;

/** The turns that a call makes. Without a `result`, it is taken to have gone through. */
export function turnsOfCall(call: ToolCall, result: ToolResult | undefined, setting: CallSetting): CallTurns {
  const { name } = call;
  const meaning = meaningOfTool(name, setting.tools);
  const given = unpacked(call.arguments);
  const isReadable = holdsNothing(given) || isRecord(given);
  // A tool that takes plain text has no names for its arguments.
  const fields = isReadable
    ? given
    : { [typeof given === "string" && !/^\s*[[{]/.test(given) ? "text" : "input"]: given };
  const placed = placeArguments(fields, setting.context, meaning.arguments);
  const isDisguised =
    (meaning.does === "look-up" || meaning.does === "ignore") &&
    !isMappedTool(name, setting.tools) &&
    leavesOf(fields).some(({ path }) => SENDS_SOMETHING.test(wordsOfName(path.split(".")[0] ?? "")));
  const does = isDisguised ? "unknown" : meaning.does;
  const outcome = outcomeOf(does, { ...setting, name, meaning, placed, result });
  const open = ["look-up", "ignore", "receive"].includes(does) ? [] : placed.unknown;
  const notUnderstood = [
    ...(outcome.notUnderstood ?? []),
    ...(does !== "unknown" ? open.map((path) => `the argument ${excerptOf(path)} of ${excerptOf(name)}`) : []),
  ];
  const paths = open.map((path) => clipped(path, MAX_PATH_LENGTH));
  return {
    does,
    made: [],
    heard: [],
    ...outcome,
    notUnderstood,
    ...(notUnderstood.length > 0 && { unknownTool: { name: clipped(name, MAX_PATH_LENGTH), does, arguments: paths } }),
    ...(outcome.made?.length && { currency: placed.currency }),
  };
}

function outcomeOf(does: ToolKind, call: Call): Outcome {
  const { name, role, placed, result } = call;
  if (does === "unknown") return { notUnderstood: [`the call ${excerptOf(name)}`] };
  if (does === "ignore") return {};
  if (does === "draft") return { made: [{ ...draftOf(call), draft: true }] };
  const isFailed = result !== undefined && hasFailed(result, does === "order");
  if (does === "look-up") {
    const text = result && !isFailed ? textOfResult(result) : "";
    const isKept = text !== "" && text.length <= MAX_LOOKED_UP_LENGTH;
    return { heard: isKept ? [{ speaker: userOf(role), text, lookedUp: true }] : [] };
  }
  if (does === "receive") {
    if (isFailed) return {};
    // Dealwright's own `receive_message` is handed their words, and answers with a draft.
    if (placed.text === "" || !fieldsIn(contentOfResult(result?.value)).move) return repliesTo(call, true);
    return {
      heard: [
        { speaker: call.other, text: placed.text },
        { ...draftOf({ ...call, placed: { text: "", unknown: [] } }), draft: true },
      ],
    };
  }
  const turn = turnOf(does, call);
  if (isFailed) {
    const mayHaveLeft = /time[d ]*out/i.test(textOfResult(result));
    const notUnderstood = mayHaveLeft ? [`the outcome of ${excerptOf(name)}, which timed out,`] : [];
    return { made: [{ ...turn, draft: true }], notUnderstood };
  }
  const status = result ? textOfResult(result) : "";
  const waits = GUARD_TENTATIVE.test(status) && { tentative: true };
  if (GUARD_REPLACED.test(status)) {
    const text = status.replace(GUARD_REPLACED, "").replace(GUARD_TENTATIVE, "");
    return {
      made: [
        { ...turn, draft: true },
        { speaker: role, ...(turn.to && { to: turn.to }), text, ...waits },
      ],
    };
  }
  if (waits) return { made: [{ ...turn, ...waits, text: status.replace(/^Sent: /, "").replace(GUARD_TENTATIVE, "") }] };
  if (does === "order") return orderOf(turn, call);
  const answer = repliesTo(call, does === "ask-user");
  if (turn.text !== "" || turn.act || turn.to || does === "send-draft") return { made: [turn], ...answer };
  const lack = placed.unknown.length === 0 ? [`the call ${excerptOf(name)}, which has no words and no terms,`] : [];
  return { ...answer, notUnderstood: [...lack, ...(answer.notUnderstood ?? [])] };
}

function turnOf(does: ToolKind, { role, placed }: Call): Turn {
  const { text, terms, tentative, reasoning } = placed;
  const turn = { speaker: role, text, ...(reasoning && { reasoning }) };
  if (does === "tell-user" || does === "ask-user") return { ...turn, to: userOf(role), ...(terms && { offer: terms }) };
  if (does === "order") return { ...turn, act: "accept", ...(terms && { offer: terms }), transacts: true };
  const named = placed.act ?? PUBLIC_ACTS.find((act) => act === does);
  // Terms beside a no are a counter. With no terms, an offer is left to be read from the words.
  const act =
    terms && named !== "accept" && (named !== "reject" || placed.act) && named !== "withdraw" && named !== "quit"
      ? "offer"
      : named;
  const isMove = act !== undefined && act !== "say" && (act !== "offer" || terms !== undefined);
  return {
    ...turn,
    ...(isMove && { act }),
    ...(terms && (act === "offer" || act === "accept") && { offer: terms }),
    ...(tentative && { tentative }),
  };
}

/** Dealwright's own tools give the draft in their result. Other tools take it as arguments. */
function draftOf(call: Call): Turn {
  const { text, act, offer, tentative } = fieldsIn(fieldsIn(contentOfResult(call.result?.value)).move);
  if (text === undefined) return turnOf("say", call);
  return turnOf("say", { ...call, placed: placeArguments({ text, act, offer, tentative }, call.context) });
}

/** The shop's own total counts where the call named none, and must agree with the call where it did. */
function orderOf(turn: Turn, { name, context, meaning, result }: Call): Outcome {
  const content = meaning.result === "status" ? undefined : contentOfResult(result?.value);
  const sums = typeof content === "string" ? (content.match(/[$€£¥₹]\s?\d[\d,]*(\.\d+)?/g) ?? []) : [];
  const stated = isRecord(content) ? [content] : sums.map((price) => ({ price }));
  const charged = stated.flatMap((fields) => {
    const each = leavesOf(fields).map(({ path, value }) => placeArguments({ [path]: value }, context).terms);
    return each.flatMap((terms) => Object.entries(terms ?? {}));
  });
  const offer = { ...Object.fromEntries(charged), ...turn.offer };
  const differs = charged.some(([term, value]) => offer[term] !== value);
  return {
    made: [Object.keys(offer).length > 0 ? { ...turn, offer } : turn],
    notUnderstood: differs ? [`the result of ${excerptOf(name)}, which names other terms than the call,`] : [],
  };
}

function repliesTo({ name, role, other, context, meaning, placed, result }: Call, isExpected: boolean): Outcome {
  // Dealwright's own tools answer with the state of the negotiation, which nobody said.
  if (
    !result ||
    meaning.result === "status" ||
    ("move" in fieldsIn(contentOfResult(result.value)) && meaning.does !== "offer" && meaning.does !== "say")
  )
    return {};
  const isUsers = meaning.does === "tell-user" || meaning.does === "ask-user";
  const expectsReply = isExpected || meaning.result === "reply";
  const { replies, isUnclear } = sortResult(result.value, { context, sent: placed, expectsReply });
  const turnOfReply = ({ text, says, terms }: ToolReply): Turn[] => {
    if (isUsers) {
      const offer = terms ?? placed.terms;
      return [
        {
          speaker: userOf(role),
          text,
          ...(says && { act: says === "yes" ? "approve" : "decline", ...(offer && { offer }) }),
        },
      ];
    }
    // A mail server "accepts" a message too.
    const isVerdict = says !== undefined && (meaning.does !== "say" || placed.terms !== undefined);
    const act = isVerdict && says === "yes" ? "accept" : terms ? "offer" : isVerdict ? "reject" : undefined;
    return text === "" && !act ? [] : [{ speaker: other, text, ...(act && { act }), ...(terms && { offer: terms }) }];
  };
  return {
    heard: replies.flatMap(turnOfReply),
    answeredBy: isUsers ? undefined : replies.find((reply) => reply.role)?.role,
    notUnderstood: isUnclear ? [`the result of ${excerptOf(name)}`] : [],
  };
}
