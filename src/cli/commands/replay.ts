import { resolve } from "node:path";
import { describeTerms } from "../../agents/describe.ts";
import { type Replay, type ReplayOptions, replayGame } from "../../arena/replay.ts";
import type { GameResult, PlayedTurn } from "../../arena/result.ts";
import type { Context } from "../../deal/context.ts";
import { isPrivate } from "../../record/turn.ts";
import { toWire } from "../../record/wire.ts";
import { type CommonOptions, type Define, EXIT } from "../command.ts";
import { bold, dim, printable, report, warn } from "../output.ts";
import { keepOutputPrivate } from "../private-output.ts";
import { exitOnSignals, numberFlag, repeatable, showAgentLog, terminal } from "../study-options.ts";

interface Options extends CommonOptions, Pick<ReplayOptions, "again" | "from" | "move" | "seed"> {
  readonly as?: string[];
  readonly dir?: string;
  readonly verbose?: boolean;
}

export const define: Define = (command) => {
  command
    .argument("<folder>", "a study's results")
    .argument("<game>", "a game's id, such as game-17")
    .option("--again", "play it anew, and exit with status 1 if the result differs")
    .option("--from <turn>", "keep the turns before this one, counted from 0, and play on", numberFlag(0, 1e9))
    .option("--move <words-or-json>", "the first move of the branch")
    .option("--as <role=agent>", "another agent for a role, such as buyer=person; repeatable", repeatable)
    .option("--seed <n>", "another seed for the branch", numberFlag(0, 1e12))
    .option("--dir <folder>", "where this machine keeps the agents' code")
    .option("--verbose", "show what agents write to standard error")
    .action(async (folder: string, id: string, options: Options) => {
      const { again, from, move, seed } = options;
      exitOnSignals();
      const replay = await replayGame(folder, id, {
        again,
        from,
        move,
        seed,
        terminal,
        cast: options.as && (await (await import("../../arena/load/understudies.ts")).loadUnderstudies(options.as)),
        folder: options.dir && resolve(options.dir),
        log: options.verbose ? showAgentLog : undefined,
      });
      const { result, original, transcript, isBranch } = replay;
      keepOutputPrivate();
      await report(options, { ...toWire(transcript), result, original }, () => describeReplay(replay));
      if (!original || isBranch || JSON.stringify(original) === JSON.stringify(result)) return;
      warn("Played again, the game did not end as the study recorded.");
      process.exitCode = EXIT.checkFailed;
    });
};

function describeReplay({ result, original, transcript: { context, turns, judged }, isBranch }: Replay): string {
  const seats = context.roles.map((role, seat) => `${role}: ${result.agents[seat]}`);
  const heading = [result.id, result.scenario, result.condition, ...seats].filter(Boolean).join("  ");
  return [
    bold(printable(heading)),
    ...turns.map((turn, index) => describeTurn(context, turn, index)),
    bold(printable(describeEnd(context, result))),
    ...(judged?.findings ?? []).map(({ rule, turn, evidence }) => printable(`${rule} in turn ${turn}. ${evidence}`)),
    ...(original && isBranch ? [printable(`In the study: ${describeEnd(context, original)}`)] : []),
  ].join("\n");
}

function describeTurn(context: Context, turn: PlayedTurn, index: number): string {
  const { speaker, to, act, offer, tentative, text, reasoning } = turn;
  const [first = ""] = context.roles;
  const move = [
    act !== "say" && act,
    offer && describeTerms(context, first, offer, first),
    tentative && "(subject to approval)",
  ];
  const heading = `${String(index).padStart(3)}  ${speaker}${to ? ` to ${to}` : ""}  ${move.filter(Boolean).join(" ")}`;
  const indented = (words: string): string => printable(words).replace(/^/gm, "       ");
  const said = [printable(heading).trimEnd(), ...(text ? [indented(text)] : [])].join("\n");
  return (isPrivate(turn) ? dim(said) : said) + (reasoning ? `\n${dim(indented(`(thinks) ${reasoning}`))}` : "");
}

function describeEnd({ roles }: Context, { end, utilities, error, by }: GameResult): string {
  const ending = by === undefined ? end : `${end} (${roles[by]})`;
  const paid = utilities?.map((utility, seat) => `${roles[seat]} ${Number(utility.toFixed(3))}`).join(", ");
  return error ? `${ending}: ${error.message}` : `${ending}. Utilities: ${paid}.`;
}
