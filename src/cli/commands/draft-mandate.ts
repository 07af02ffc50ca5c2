import { existsSync } from "node:fs";
import { Document, isScalar } from "yaml";
import { InputError } from "../../base/errors.ts";
import { fileError } from "../../formats/file-error.ts";
import { writeNewPrivateFile } from "../../formats/stream/write-whole.ts";
import { draftMandate, type MandateDraft } from "../../models/draft-mandate.ts";
import { metered } from "../../models/model.ts";
import { chosenModel } from "../../models/open-model.ts";
import { type CommonOptions, type Define, PROGRAM } from "../command.ts";
import { readPastedMessage } from "../input.ts";
import { printable, report, warn } from "../output.ts";
import { keepOutputPrivate } from "../private-output.ts";

interface Options extends CommonOptions {
  readonly model?: string;
  readonly out?: string;
}

const NO_MODEL =
  "This needs a language model: pass --model or set DEALWRIGHT_MODEL, such as ollama:NAME or openai:NAME. " +
  `Without one, \`${PROGRAM} init\` writes a mandate from a template.`;

export const define: Define = (command) => {
  command
    .argument("[words...]", "what you want, your limits and your other offers (default: standard input)")
    .option("--model <model>", "the model, which will see those limits (default: DEALWRIGHT_MODEL)")
    .option("--out <file>", "save the draft to a new file")
    .action(async (words: string[], options: Options) => {
      const chosen = chosenModel(options.model);
      if (!chosen) throw new InputError("no_model", NO_MODEL);
      const { out } = options;
      if (out !== undefined && existsSync(out)) throw fileError(out, { code: "EEXIST" });

      const model = metered(chosen);
      const draft = await draftMandate(
        model,
        words.length > 0 ? words.join(" ") : await readPastedMessage("a description of the deal that you want"),
      );
      const yaml = yamlOf(draft);
      keepOutputPrivate();
      await report(options, { ...draft, usage: model.meter }, () => yaml.trimEnd());
      if (out !== undefined) writeNewPrivateFile(out, yaml);
      if (options.json) return;
      const next = out === undefined ? `save it and run \`${PROGRAM} open FILE\`` : `run \`${PROGRAM} open ${out}\``;
      warn(`\nThis is only a draft. Check every line, above all each limit, then ${next}.`);
    });
};

/** Each figure stands beside the words that it came from, so that the user can check it at a glance. */
function yamlOf({ mandate, sources, notes }: MandateDraft): string {
  const document = new Document(mandate);
  const lines = ["Drafted by a language model. A target is a hope; a limit is never crossed or revealed.", ...notes];
  document.commentBefore = lines.map((line) => ` ${line.replace(/\s+/g, " ")}`).join("\n");
  for (const { path, quote } of sources) {
    const node = document.getIn(path, true);
    if (isScalar(node)) node.comment = ` you wrote: "${quote}"`;
  }
  return printable(document.toString());
}
