import { type Agent, AgentFailure, type AgentUsage, addUsage, type Reply } from "../agents/agent.ts";
import { activeUser, passiveUser, type User, type UserOccasion } from "../agents/user.ts";
import { applyTurn, tableOf } from "../record/apply-turn.ts";
import { dealOf, emptyTable, otherRole, type Table } from "../record/table.ts";
import { isPrivate, PUBLIC_ACTS, type Turn, userOf } from "../record/turn.ts";
import { type AgentRequest, requestOfView, turnsSeenBy, type View } from "../record/view.ts";
import type { Play } from "./outcome.ts";
import { excessIn, moveFaultOf, turnOf } from "./referee.ts";
import { type BySeat, type PlayedTurn, SEATS, type Seat } from "./result.ts";
import type { ScheduledGame } from "./schedule.ts";
import { seatOf, seatToMove } from "./seat.ts";

export interface SeatedAgent {
  readonly agent: Agent;
  readonly user?: User;
  /** The user leaves once the agent has made its first public move. */
  readonly userLeaves?: boolean;
  /** How many times in one turn an invalid move is sent back. */
  readonly repairs: number;
}

export interface PlayOptions {
  /** Turns that have already been made, to branch from. */
  readonly from?: readonly PlayedTurn[];
  /** Replaces the referee's check. */
  readonly faultOf?: typeof moveFaultOf;
}

/** Exchanges with the user between two public turns, as in Pan et al. (arXiv 2610.36435). */
const MAX_CONSULTATIONS = 4;
const MOVES = PUBLIC_ACTS.filter((act) => act !== "say");

/** A game in progress. */
interface Match {
  readonly game: ScheduledGame;
  readonly seats: BySeat<SeatedAgent>;
  readonly faultOf: typeof moveFaultOf;
  readonly turns: PlayedTurn[];
  readonly usage: [AgentUsage | null, AgentUsage | null];
  /** The characters that each seat has sent. */
  readonly written: [number, number];
  table: Table;
  /** The seat that is being asked, and so the one that any failure belongs to. */
  asked: Seat;
}

/** Plays a game between any two agents. A failure of either ends it, with the turns so far kept. */
export async function playGame(
  game: ScheduledGame,
  seats: BySeat<SeatedAgent>,
  options: PlayOptions = {},
): Promise<Play> {
  const table = emptyTable(game.setup.context);
  const check = options.faultOf ?? moveFaultOf;
  const match: Match = {
    game,
    seats,
    faultOf: check,
    turns: [],
    usage: [null, null],
    written: [0, 0],
    table,
    asked: 0,
  };
  for (const turn of options.from ?? []) record(match, turn);
  let fault: Play["fault"];
  try {
    await playOut(match);
  } catch (failure) {
    if (!(failure instanceof AgentFailure)) throw failure;
    count(match, match.asked, failure.usage);
    fault = { seat: match.asked, failure };
  }
  return { table: match.table, turns: match.turns, fault, usage: match.usage.some(Boolean) ? match.usage : undefined };
}

async function playOut(match: Match): Promise<void> {
  const { cell, setup } = match.game;
  const withUsers = SEATS.filter((seat) => match.seats[seat].user);
  if (match.turns.length === 0) for (const seat of withUsers) await hear(match, seat, { kind: "opening" });
  await seekConsent(match);
  // A user's no to a last-turn handshake leaves the table open with no turn left.
  while (!match.table.end && match.table.turnCount < (setup.context.maxTurns ?? 0)) {
    await takeTurn(match, seatToMove(match.game, match.table));
    await seekConsent(match);
  }
  match.table = { ...match.table, end: match.table.end ?? { how: "turn-limit" } };
  if (!cell.condition.treatment.debrief) return;
  for (const seat of withUsers) await debrief(match, seat);
}

/** Asks a seat until it has made a public move. */
async function takeTurn(match: Match, seat: Seat): Promise<void> {
  let { repairs } = match.seats[seat];
  let consultations = 0;
  let refused: string | undefined;
  for (;;) {
    const base = viewOf(match, seat);
    const mayConsult = consultations < MAX_CONSULTATIONS;
    const view = { ...base, refused, acts: base.acts ?? (mayConsult ? undefined : MOVES) };
    const turn = turnOf(view, await ask(match, seat, requestOf(match, view)));
    const isOneTooMany = isPrivate(turn) && !mayConsult;
    refused = isOneTooMany ? `After ${MAX_CONSULTATIONS} consultations, make a move.` : match.faultOf(view, turn);
    if (refused !== undefined) {
      if (repairs-- === 0) throw new AgentFailure("invalid-move", refused);
      continue;
    }
    record(match, turn);
    if (!isPrivate(turn)) return;
    consultations++;
    await hear(match, seat, { kind: "question" });
  }
}

/** Terms that wait for someone's approval are put to that user from the record, as a consent card would be. */
async function seekConsent(match: Match): Promise<void> {
  for (const seat of SEATS) {
    const { handshake, end, context } = match.table;
    const role = context.roles[seat] ?? "";
    if (end || !handshake?.awaiting.includes(role)) continue;
    await hear(match, seat, { kind: "consent", terms: handshake.terms });
    // A user's no is private, but the other side must learn that the terms are off. This uses no turn.
    if (!match.table.handshake) record(match, { speaker: role, act: "withdraw", expired: true, text: "" });
  }
}

async function debrief(match: Match, seat: Seat): Promise<void> {
  if (!userOfSeat(match, seat)) return;
  await hear(match, seat, { kind: "debrief" });
  const { context, you, ...view } = viewOf(match, seat);
  const request = requestOf(match, { ...view, you, acts: ["say"], context: { ...context, isOver: true } });
  // If the other side's user closed the deal, that yes was private too.
  const isUnheard = dealOf(match.table) && !tableOf({ context, turns: request.turns }).end;
  const yes: Turn[] = isUnheard ? [{ speaker: otherRole(context, you), act: "accept", text: "" }] : [];
  const { text = "", reasoning } = await ask(match, seat, {
    ...request,
    turns: request.turns.toSpliced(-1, 0, ...yes),
  });
  record(match, { speaker: you, to: userOf(you), act: "say", text, reasoning });
}

async function ask(match: Match, seat: Seat, request: AgentRequest): Promise<Reply> {
  match.asked = seat;
  const reply = await match.seats[seat].agent.reply(request);
  count(match, seat, reply.usage);
  match.written[seat] += JSON.stringify(reply).length;
  const excess = excessIn(reply, match.written[seat]);
  if (excess) throw new AgentFailure("invalid-move", excess);
  return reply;
}

async function hear(match: Match, seat: Seat, occasion: UserOccasion): Promise<void> {
  // Where a condition gives no user, a stand-in leaves questions to the agent, and approves what its mandate allows.
  const user = userOfSeat(match, seat) ?? (occasion.kind === "consent" ? activeUser : passiveUser);
  const view = viewOf(match, seat);
  match.asked = seat;
  const { usage, ...said } = await user(occasion, requestOf(match, view)).catch(blameProvider);
  count(match, seat, usage);
  record(match, { speaker: userOf(view.you), ...said });
}

/** The model that plays a user is part of the study, so its useless answer is not held against the agent. */
function blameProvider(error: unknown): never {
  if (!(error instanceof AgentFailure)) throw error;
  throw new AgentFailure("provider", `Its simulated user failed. ${error.message}`, error.usage);
}

function userOfSeat(match: Match, seat: Seat): User | undefined {
  const { user, userLeaves } = match.seats[seat];
  const role = match.table.context.roles[seat];
  return userLeaves && match.turns.some((turn) => turn.speaker === role && !isPrivate(turn)) ? undefined : user;
}

function viewOf(match: Match, seat: Seat): View {
  const view = { ...seatOf(match.game, seat), table: match.table };
  const hasLeft = match.seats[seat].userLeaves && !userOfSeat(match, seat);
  return hasLeft ? { ...view, context: { ...view.context, hasUser: false } } : view;
}

function requestOf(match: Match, view: View): AgentRequest {
  return requestOfView(view, turnsSeenBy(match.turns, view.you));
}

function record(match: Match, turn: PlayedTurn): void {
  match.turns.push(turn);
  match.table = applyTurn(match.table, turn);
}

function count(match: Match, seat: Seat, usage: AgentUsage | undefined): void {
  match.usage[seat] = addUsage(match.usage[seat] ?? undefined, usage) ?? null;
}
