import { Command } from "commander";
import { packageFacts } from "../formats/package-files.ts";
import { COMMAND_GROUPS } from "./commands.ts";

/** The command line. Commands for which `isNeeded` is false are listed in the help but not loaded. */
export async function buildProgram(isNeeded: (name: string) => boolean): Promise<Command> {
  const { version, description } = packageFacts();
  const program = new Command("dealwright").description(description).version(version).exitOverride();
  for (const [group, entries] of Object.entries(COMMAND_GROUPS)) {
    for (const { name, summary, load } of entries) {
      const command = program.command(name).helpGroup(group).summary(summary).description(summary);
      command.option("--json", "print JSON, one object a line");
      if (isNeeded(name)) (await load()).define(command);
    }
  }
  return program;
}
