import { capitalise } from "../../base/words.ts";
import { type Context, formatTerms, formatValue, labelOf } from "../../deal/context.ts";
import type { BlockedMessage } from "../../desk/blocked.ts";
import type { History } from "../../desk/history.ts";
import type { Status } from "../../desk/status.ts";
import { isPrivate, type Transcript, type Turn } from "../../record/turn.ts";
import type { CommonOptions, Define } from "../command.ts";
import { columns, labelled } from "../layout.ts";
import { bold, dim, printable, report, warn } from "../output.ts";
import { renderStatus, warningsNotShown } from "../render-status.ts";
import { withDesk } from "../with-desk.ts";

export const define: Define = (command) => {
  command.argument("<id>", "the negotiation").action((id: string, flags: CommonOptions) =>
    withDesk(flags, async (desk) => {
      const [status, transcript] = [await desk.status(id), await desk.transcript(id)];
      for (const warning of flags.json ? status.warnings : warningsNotShown(status)) warn(warning);
      const history = await desk.history(id);
      await report(flags, { ...status, blocked: history.blocked, history }, () => render(status, transcript, history));
    }),
  );
};

function render(status: Status, { context, turns, warnings }: Transcript, { changes, blocked }: History): string {
  const messages = turns.filter((turn) => !isPrivate(turn) && !turn.expired);
  return [
    bold(printable(`${status.title}, with ${status.counterpart}${status.practice ? " (simulated)" : ""}`)),
    turns.flatMap((turn) => renderTurn(turn, messages.indexOf(turn) + 1, status.role, context)).join("\n"),
    changes.map(({ what }, place) => labelled(place === 0 ? "Put right" : "", what)).join("\n"),
    renderBlocked(blocked, context),
    status.turns > 0 && renderPositions(status, context),
    renderStatus(status, context, { heard: false, worksheet: true, commands: warnings === undefined }),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function renderTurn(turn: Turn, number: number, role: string, context: Context): string[] {
  if (turn.draft) return [];
  if (turn.expired && turn.act === "withdraw") return [labelled("", "(the offer expired)", dim)];
  if (!isPrivate(turn)) {
    const who = turn.speaker === role ? "You" : capitalise(turn.speaker);
    return [
      labelled(`${number} ${who}`, wordsOf(turn, context)),
      ...(turn.inferred ? [labelled("", "(taken as sent, since they answered)", dim)] : []),
    ];
  }
  const isDecision = turn.offer && (turn.act === "approve" || turn.act === "decline");
  return isDecision ? [labelled("", `(you ${turn.act}d ${formatTerms(context, turn.offer ?? {})})`, dim)] : [];
}

/** An agent may send a move with no words. */
function wordsOf({ text, act, offer }: BlockedMessage["turn"], context: Context): string {
  return text || `(${[act, offer && formatTerms(context, offer)].filter(Boolean).join(" ")})`;
}

/** A reply that was blocked again and again is shown once. */
function renderBlocked(blocked: readonly BlockedMessage[], context: Context): string {
  const counts = new Map<string, number>();
  for (const { outcome, turn, why } of blocked) {
    const words = wordsOf(turn, context);
    const heading =
      outcome === "blocked" ? labelled("Blocked", words) : labelled("Shadow", `This ${outcome}: ${words}`);
    const lines = `${heading}\n${labelled("", why, dim)}`;
    counts.set(lines, (counts.get(lines) ?? 0) + 1);
  }
  return [...counts].map(([lines, count]) => (count > 1 ? `${lines} ${dim(`(${count} times)`)}` : lines)).join("\n");
}

function renderPositions({ terms, role }: Status, context: Context): string {
  const rows = terms.map(({ term, positions, state }) => {
    const held = Object.entries(positions);
    const shown = (isOurs: boolean): string => {
      const value = held.find(([party]) => (party === role) === isOurs)?.[1];
      return value === undefined ? "-" : formatValue(context, term, value);
    };
    return [labelOf(term), shown(true), shown(false), state];
  });
  return columns([["TERM", "YOU", "THEY", "STATE"], ...rows]);
}
