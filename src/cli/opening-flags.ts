import { type Command, Option } from "commander";
import type { OpenOptions } from "../desk/opening.ts";
import type { Style } from "../record/events.ts";
import type { DeskFlags } from "./with-desk.ts";

export interface OpeningFlags extends DeskFlags, Partial<Style> {
  readonly with?: string;
  readonly group?: string;
}

export function withOpeningFlags(command: Command): Command {
  return command
    .option("--with <name>", "what to call the other side")
    .option("--group <name>", "bargain with several suppliers under one mandate and one budget")
    .addOption(new Option("--channel <channel>", "how replies are laid out").choices(["chat", "email"]).default("chat"))
    .addOption(
      new Option("--tone <tone>", "how replies sound").choices(["warm", "neutral", "firm"]).default("neutral"),
    );
}

export function openOptionsOf({ group, channel, tone, idempotencyKey, ...flags }: OpeningFlags): OpenOptions {
  return { group, counterpartName: flags.with, style: { channel, tone }, idempotencyKey };
}
