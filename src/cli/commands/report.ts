import { type Analysis, analysisSchema } from "../../metrics/analysis.ts";
import { writeStudyReport } from "../../report/study-report.ts";
import { type CommonOptions, type Define, EXIT } from "../command.ts";
import { bold, printable, report, warn } from "../output.ts";
import { progress } from "../progress.ts";

interface Options extends CommonOptions {
  readonly out?: string;
  readonly analysis?: string;
  readonly game?: readonly string[];
}

export const define: Define = (command) => {
  command
    .argument("<folder>", "a folder that `run` wrote, finished or not")
    .option("--out <folder>", "write the page, CSV files and figures here, and not beside the results")
    .option(
      "--analysis <file>",
      "YAML to use in place of the study's `analysis`: other metrics, comparisons or published figures",
    )
    .option("--game <id...>", "hold these games' transcripts in the page, however large the study")
    .action(draw);
};

async function draw(folder: string, options: Options): Promise<void> {
  const analysis = options.analysis === undefined ? undefined : await loadAnalysis(options.analysis);
  const bar = progress("games scored");
  const { page, finding, caveats, table, standings, scored } = await writeStudyReport(folder, {
    out: options.out,
    games: options.game,
    analysis,
    onProgress: bar.update,
  }).finally(bar.end);
  for (const caveat of caveats) warn(caveat);
  await report(options, { report: page, finding, caveats, standings }, () =>
    [bold(printable(finding)), printable(table), printable(`Report: ${page}`)].filter(Boolean).join("\n\n"),
  );
  if (scored === 0) process.exitCode = EXIT.checkFailed;
}

async function loadAnalysis(path: string): Promise<Analysis> {
  const { loadYamlFile } = await import("../../formats/yaml-file.ts");
  return loadYamlFile(path, analysisSchema, { code: "bad_analysis" });
}
