import { existsSync } from "node:fs";
import { InputError } from "../../base/errors.ts";
import { TEMPLATES } from "../../deal/templates.ts";
import { parseMandateText } from "../../formats/mandate-file.ts";
import { writeNewPrivateFile } from "../../formats/stream/write-whole.ts";
import { type CommonOptions, type Define, PROGRAM } from "../command.ts";
import { type GivenAnswers, interview } from "../interview.ts";
import { report } from "../output.ts";
import { keepOutputPrivate } from "../private-output.ts";
import { openPrompter } from "../prompter.ts";

export const define: Define = (command) => {
  command
    .argument("[template]", TEMPLATES.map(({ name }) => name).join(", "))
    .option("-o, --out <file>", "where to write it", "mandate.yaml")
    .option("--role <role>", "your side, such as buyer or seller")
    .option("--title <title>", "what the deal is about")
    .option("--currency <code>", "the default is USD")
    .option("--target <amount>", "what you hope for; with --limit, nothing is asked")
    .option("--limit <amount>", "what you will never go beyond")
    .option("--alternative <amount>", "what you could get elsewhere")
    .option("--current <amount>", "what is paid now, in a renewal or a raise")
    .option("--quantity <count>", "the months, hours, seats or units")
    .action(
      async (template: string | undefined, { out, json, ...given }: CommonOptions & GivenAnswers & { out: string }) => {
        if (existsSync(out)) throw new InputError("file_error", `${out} already exists. Name another file with --out.`);
        const prompter = openPrompter();
        const text = await interview(prompter, { ...given, template }).finally(() => prompter.close());
        const mandate = parseMandateText(text, out);
        writeNewPrivateFile(out, text);
        const next = `Wrote ${out}. Open it to add more terms, or start now:\n\n  ${PROGRAM} negotiate ${out}\n  ${PROGRAM} negotiate ${out} --practice`;
        if (json) keepOutputPrivate();
        await report({ json }, { file: out, mandate }, () => next);
      },
    );
};
