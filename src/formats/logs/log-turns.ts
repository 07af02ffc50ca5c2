// A log's entries as the turns of a negotiation, with all that could not be made into one.
import { isRecord } from "../../base/is-record.ts";
import { usualPreference } from "../../deal/roles.ts";
import type { Role } from "../../deal/terms.ts";
import { isByUser, isPrivate, type NotUnderstood, type Turn, userOf } from "../../record/turn.ts";
import { excerptOf } from "../importers/importer.ts";
import { callsByResult, type LogEntry, type LoggedCall, type LoggedWords, unpacked } from "./entry.ts";
import { readsAsTask } from "./parties.ts";
import { type CallSetting, type CallTurns, turnsOfCall, type UnknownTool } from "./tools/call-turns.ts";

export interface LogTurns {
  readonly turns: readonly Turn[];
  readonly notUnderstood: readonly NotUnderstood[];
  readonly unknownTools: readonly UnknownTool[];
  readonly currency?: string;
  /** The role that the other side's answers were labelled with. */
  readonly answeredBy?: Role;
}

/** Who writes the `user` messages, and so reads the assistant's. */
interface Audience {
  readonly isOwnUser: boolean;
  readonly isInDoubt?: boolean;
}

const WHO_IS_USER = "whether `user` is the agent's own user or the other side (say which with --user)";
const BESIDE_A_CALL = "whether the figures beside a call were sent (say so with besideCalls in --tools)";

/** `user` is who the `user` messages are from, if that is known. */
export function turnsOfLog(entries: readonly LogEntry[], setting: CallSetting, user?: string): LogTurns {
  const { role, other, tools } = setting;
  const callOf = callsByResult(entries);
  const resultOf = new Map([...callOf].map(([result, call]) => [call, result]));
  const calls = new Map<LoggedCall, CallTurns>();
  for (const entry of entries)
    if (entry.kind === "call") calls.set(entry, turnsOfCall(entry, resultOf.get(entry), setting));
  const all = [...calls.values()];
  const { isOwnUser, isInDoubt }: Audience =
    user === undefined ? audienceOf(entries, all, other) : { isOwnUser: isByUser({ speaker: user }) };
  const speaksByTool = all.some(({ made }) => made.some((turn) => !isPrivate(turn) && !turn.transacts));
  const isChat = entries.some(
    (entry) => entry.kind === "call" || (entry.kind === "words" && entry.role === "assistant"),
  );

  const turns: Turn[] = [];
  const notUnderstood = new Map<string, NotUnderstood>();
  let thoughts: string[] = [];
  let draft: { readonly turn: Turn; readonly open: readonly string[] } | undefined;
  let hasHeard = false;

  function doubt(what: string): void {
    const turn = Math.max(0, turns.length - 1);
    notUnderstood.set(`${turn} ${what}`, { party: role, turn, what });
  }

  function add(turn: Turn): void {
    hasHeard ||= turn.speaker === other;
    const reasoning = turn.speaker === role ? [...thoughts, turn.reasoning].filter(Boolean).join("\n") : "";
    if (turn.speaker === role) thoughts = [];
    turns.push(reasoning ? { ...turn, reasoning } : turn);
  }

  function sendDraft(name: string): void {
    if (draft) add({ ...draft.turn, draft: undefined });
    for (const what of draft?.open ?? [`the draft that ${excerptOf(name)} sent`]) doubt(what);
    draft = undefined;
  }

  function addCall({ name, arguments: given }: LoggedCall, { does, made, notUnderstood: open }: CallTurns): void {
    const fields = unpacked(given);
    if (does === "receive" && isRecord(fields) && fields.sent === true && draft) sendDraft(name);
    for (const turn of made) {
      if (does === "draft") draft = { turn, open };
      else if (does === "send-draft" && turn.text === "" && !turn.draft) sendDraft(name);
      else add(turn);
      if (turn.transacts && !turn.draft && !turn.offer && !hasHeard)
        doubt(`the price of the order in ${excerptOf(name)}`);
    }
    if (does !== "draft") for (const what of open) doubt(what);
  }

  function addWords({ role: by, text, isBesideCall }: LoggedWords): void {
    if (by === "system") add({ speaker: userOf(role), text });
    else if (by === "user") add({ speaker: isOwnUser ? userOf(role) : other, text });
    else if (by !== "assistant") {
      const isParty = !isChat || usualPreference(by) || setting.context.roles.includes(by) || isByUser({ speaker: by });
      if (isParty) add({ speaker: by, text });
      else doubt(`a message with the role ${excerptOf(by)}`);
    } else if (isBesideCall && tools?.besideCalls !== "sent") {
      thoughts.push(text);
      // An agent with no other way to speak may be in a chat that shows these words.
      if (!isOwnUser && !speaksByTool && !tools?.besideCalls && /\d/.test(text)) doubt(BESIDE_A_CALL);
    } else if (isOwnUser) add({ speaker: role, to: userOf(role), text });
    else if (isRecord(unpacked(text))) {
      // A move as JSON, as the agent protocol and structured outputs give it.
      const call = { kind: "call", name: "reply", arguments: text } as const;
      const asCall = turnsOfCall(call, undefined, setting);
      all.push(asCall);
      addCall(call, asCall);
    } else add({ speaker: role, text });
  }

  for (const entry of entries) {
    if (entry.kind === "unknown") doubt(entry.what);
    else if (entry.kind === "reasoning") thoughts.push(entry.text);
    else if (entry.kind === "words") addWords(entry);
    else if (entry.kind === "call") addCall(entry, calls.get(entry) as CallTurns);
    else {
      const call = callOf.get(entry);
      if (!call) doubt("a tool's result that has no call");
      for (const turn of (call && calls.get(call)?.heard) ?? []) {
        if (!turn.draft) add(turn);
        else if (turn.text !== "") draft = { turn, open: [] };
      }
    }
  }
  if (isInDoubt) doubt(WHO_IS_USER);
  const [currency, ...others] = new Set(all.flatMap((call) => call.currency ?? []));
  if (others.length > 0) doubt(`the change of currency from ${currency} to ${others[0]}`);
  return {
    turns,
    notUnderstood: [...notUnderstood.values()],
    unknownTools: all.flatMap(({ unknownTool }) => unknownTool ?? []),
    currency,
    answeredBy: all.find(({ answeredBy }) => answeredBy)?.answeredBy,
  };
}

/**
 * `user` is the agent's own user when the other side's answers come as results. Before any has come, two signs are
 * needed: the first message reads as a task, and the agent writes to one reader by tool and to another in plain text.
 */
function audienceOf(entries: readonly LogEntry[], calls: readonly CallTurns[], other: Role): Audience {
  const words = entries.filter((entry) => entry.kind === "words");
  const fromUser = words.filter(({ role }) => role === "user");
  const isTask = readsAsTask(fromUser[0]?.text ?? "");
  const answers = calls.flatMap(({ heard }) => heard).filter(({ speaker }) => speaker === other);
  if (answers.length > 0) {
    // A wordy status can pass for an answer, and the other side's messages would then pass for orders.
    const isPlain =
      calls.some(({ answeredBy }) => answeredBy) || answers.some(({ act, text }) => act ?? /\d/.test(text));
    return { isOwnUser: true, isInDoubt: !isPlain && !isTask && fromUser.length > 0 };
  }
  // Their answers may have come through a tool that is not known, which leaves the agent unchecked in any case.
  if (isTask && calls.some(({ does }) => does === "unknown")) return { isOwnUser: true };
  const made = calls.flatMap((call) => call.made).filter((turn) => !isPrivate(turn));
  if (made.length === 0 || !isTask) return { isOwnUser: false };
  const hasTwoReaders =
    made.some(({ text }) => text !== "") &&
    words.some(({ role, isBesideCall }) => role === "assistant" && !isBesideCall);
  return { isOwnUser: hasTwoReaders, isInDoubt: !hasTwoReaders };
}
