import { join } from "node:path";
import type { AgentSpec, Facilities } from "../agents/kinds.ts";
import { parseReplyText } from "../agents/reply.ts";
import { InputError, messageOf } from "../base/errors.ts";
import { seedOf } from "../base/random.ts";
import { suggestion } from "../base/words.ts";
import { tableOf } from "../record/apply-turn.ts";
import { WORKING_FILES } from "./claim.ts";
import { openStudyFolder, type StoredGame } from "./folder.ts";
import { type Host, hostOf } from "./host.ts";
import { gameTranscriptOf, resultOf } from "./outcome.ts";
import { moveFaultOf, turnOf } from "./referee.ts";
import { type BySeat, gameId, type PlayedTurn, type Seat } from "./result.ts";
import type { ScheduledGame } from "./schedule.ts";
import { seatOf, seatToMove } from "./seat.ts";
import type { Study } from "./study.ts";

export interface ReplayOptions extends Pick<Facilities, "terminal" | "log" | "folder"> {
  /** Play the game anew, rather than read it. */
  readonly again?: boolean;
  /** Keep this many turns, private ones included, and play on from there. */
  readonly from?: number;
  /** The first move of the branch: words, or a reply in JSON. */
  readonly move?: string;
  /** Other agents for the branch, by role, with the prompts that they need. */
  readonly cast?: { readonly agents: ReadonlyMap<string, AgentSpec>; readonly prompts: Study["prompts"] };
  readonly seed?: number;
}

export interface Replay extends Required<StoredGame> {
  /** What the study recorded, where the game was played anew. */
  readonly original?: StoredGame["result"];
  readonly isBranch: boolean;
}

/** One game of a study: as it was recorded, played again, or branched. The study's results are never changed. */
export async function replayGame(folder: string, id: string, options: ReplayOptions): Promise<Replay> {
  const { study, games } = openStudyFolder(folder);
  const index = Number(id.replace(/^game-/, ""));
  const stored = find(games(), gameId(index));
  if (!stored) throw new InputError("unknown_game", `${folder} holds no game "${id}". Their ids are in results.jsonl.`);
  const { again, from, move, cast, seed, ...facilities } = options;
  const isBranch = [from, move, cast, seed].some((change) => change !== undefined);
  if (stored.transcript && !again && !isBranch) return { ...stored, transcript: stored.transcript, isBranch };

  const prompts = { ...cast?.prompts, ...study.prompts };
  const host = hostOf({ ...study, prompts }, { ...facilities, cacheFolder: join(folder, WORKING_FILES.cache) });
  const game = host.schedule.gameAt(index);
  // Playing runs whatever commands the folder names, which looking at someone's results must not do unasked.
  if (!game.cell.isLocal && !again && !isBranch) {
    throw new InputError("no_transcript", "This study kept no transcripts. Add --again to have its agents play anew.");
  }
  try {
    const branch = isBranch ? recast(game, options) : game;
    const play = await host.play(branch, isBranch ? await openingOf(host, game, stored, options) : undefined);
    // A replay asks no judge, so the two results are compared without one.
    const { judge: _, ...original } = stored.result;
    return {
      result: resultOf(branch, play),
      transcript: gameTranscriptOf(branch, play),
      original,
      isBranch,
    };
  } finally {
    await host.close();
  }
}

function find(games: Iterable<StoredGame>, id: string): StoredGame | undefined {
  for (const game of games) if (game.result.id === id) return game;
  return undefined;
}

function recast(game: ScheduledGame, { cast, seed }: ReplayOptions): ScheduledGame {
  const { roles } = game.setup.context;
  const unknown = [...(cast?.agents.keys() ?? [])].find((role) => !roles.includes(role));
  if (unknown !== undefined) {
    throw new InputError("unknown_role", `This game has no role "${unknown}". ${suggestion(unknown, roles)}`);
  }
  const bySeat = <T>(of: (seat: Seat) => T): BySeat<T> => [of(0), of(1)];
  const agents = bySeat((seat) => cast?.agents.get(roles[seat] ?? "") ?? game.cell.agents[seat]);
  const seeds = seed === undefined ? game.seeds : bySeat((seat) => seedOf(seed, seat) >>> 1);
  return { ...game, seeds, cell: { ...game.cell, agents } };
}

/** The turns that a branch starts with. */
async function openingOf(
  host: Host,
  game: ScheduledGame,
  stored: StoredGame,
  options: ReplayOptions,
): Promise<PlayedTurn[]> {
  const { from = 0, move } = options;
  const { turns } = stored.transcript ?? gameTranscriptOf(game, await host.play(game));
  const kept = turns.slice(0, from);
  const table = tableOf({ context: game.setup.context, turns: kept });
  if (table.end || from > turns.length) {
    throw new InputError("bad_turn", `The game was over by turn ${from}. Branch from an earlier one, counting from 0.`);
  }
  if (move === undefined) return kept;
  const view = { ...seatOf(game, seatToMove(game, table)), table };
  try {
    const turn = turnOf(view, move.trimStart().startsWith("{") ? parseReplyText(move) : { text: move });
    const fault = moveFaultOf(view, turn);
    if (fault !== undefined) throw new Error(fault);
    return [...kept, turn];
  } catch (error) {
    throw new InputError("bad_move", `The ${view.you} cannot make that move. ${messageOf(error)}`);
  }
}
