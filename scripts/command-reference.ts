import type { Command } from "commander";
import { buildProgram } from "../src/cli/program.ts";

const INTRODUCTION = `# Commands

This page is made from the program by \`npm run generate\`. \`dealwright COMMAND --help\` gives the same.

Every command takes \`--json\`, which prints one JSON object a line on standard output. Progress, warnings and errors
go to standard error.

| Exit status | Meaning |
|---|---|
| 0 | done |
| 1 | a check that you asked for failed |
| 2 | bad input or usage, or a request that the record refuses |
| 3 | a model, agent or database could not be reached |

| Setting | Meaning |
|---|---|
| \`DEALWRIGHT_HOME\` | the [data folder](security.md#the-data-folder) |
| \`DEALWRIGHT_DATABASE\` | a \`postgres://\` address, to keep the ledger there |
| \`DEALWRIGHT_MODEL\` | a [language model](models.md) |
| \`DEALWRIGHT_DEBUG\` | print the stack trace of an error |
`;

const cell = (text: string): string => text.replaceAll("|", "\\|").replaceAll("<", "&lt;");

function sectionOf(command: Command, path: string): string[] {
  const name = `${path}${command.name()}`;
  const help = command.createHelp();
  const rows = [
    ...command.registeredArguments.map((argument) => [argument.name(), help.argumentDescription(argument)]),
    ...command.options
      .filter(({ long, hidden }) => long !== "--json" && !hidden)
      .map((option) => [option.flags, help.optionDescription(option)]),
  ].map(([term = "", meaning = ""]) => `| \`${term.replaceAll("|", "\\|")}\` | ${cell(meaning)} |`);
  const summary = command.summary() || command.description();
  return [
    `### \`${`${name} ${command.usage().replace("[options]", "").trim()}`.trim()}\``,
    `${summary.charAt(0).toUpperCase()}${summary.slice(1).replace(/\.$/, "")}.`,
    ...(rows.length > 0 ? [["| Argument or flag | Meaning |", "|---|---|", ...rows].join("\n")] : []),
    ...command.commands.flatMap((inner) => sectionOf(inner, `${name} `)),
  ];
}

export async function commandReference(): Promise<string> {
  const { commands } = await buildProgram(() => true);
  const sections = commands.flatMap((command, index) => {
    const isNewGroup = command.helpGroup() !== commands[index - 1]?.helpGroup();
    return [...(isNewGroup ? [`## ${command.helpGroup().replace(":", "")}`] : []), ...sectionOf(command, "")];
  });
  return `${[INTRODUCTION.trimEnd(), ...sections].join("\n\n")}\n`;
}
