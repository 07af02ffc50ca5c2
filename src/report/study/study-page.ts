import { countOf } from "../../base/words.ts";
import { strategyTags } from "../../metrics/concessions/strategy-tags.ts";
import { misconduct, ruleRates } from "../../metrics/conduct/misconduct.ts";
import { inSentence } from "../format.ts";
import { figure, type ReportFigure } from "../page/figure.ts";
import type { Gallery } from "../page/gallery.ts";
import { type Content, html } from "../page/html.ts";
import { type ReportSection, renderPage } from "../page/page.ts";
import { caveatsOf } from "./caveats.ts";
import { labelWithCondition } from "./entrant.ts";
import {
  conditionsFigure,
  intervalNote,
  intervalNoteInScenario,
  leaderboardFigure,
  profileFigure,
} from "./estimate-figures.ts";
import { findingOf } from "./finding.ts";
import { omissionsOf } from "./grid.ts";
import type { Results } from "./results.ts";
import type { Sketch } from "./sketch.ts";
import { contrastsTable, leaderboardTable, metricTables, publishedTable, scenariosTable } from "./tables.ts";

/** What was kept of single games as they passed. */
export interface Kept {
  readonly sketches: Readonly<Record<"concessions" | "frontier" | "beliefs", Sketch>>;
  readonly transcripts: Gallery;
}

export function studyPage(results: Results, kept: Kept): { page: string; figures: readonly ReportFigure[] } {
  const { study, counts, headline, compared, entrants, conditions, contrasts, published } = results;
  const { games } = counts;
  const omitted = omissionsOf(results);
  const figures: ReportFigure[] = [];
  const placed = (drawn: ReportFigure | null): Content => {
    if (drawn) figures.push(drawn);
    return drawn && figure({ ...drawn, title: `Figure ${figures.length}. ${drawn.title}` });
  };
  const section = (id: string, title: string, ...body: Content[]): ReportSection | null =>
    body.some(Boolean) ? { id, title, body } : null;
  const remark = (text: string): Content => html`<p class="small soft">${text}</p>`;
  const [primary] = headline;
  const tactics = {
    name: "tactics",
    title: "Tactics",
    axis: "Share of own turns",
    caption: "The share of turns with each tag",
  } as const;
  const conduct = {
    name: "conduct",
    title: "Conduct, by rule",
    axis: `${study.noun === "game" ? "Games" : "Negotiations"} with a finding`,
    caption: "How often each rule was broken at least once",
  } as const;
  const isAudited = entrants.some(({ estimates }) => estimates.has(misconduct));

  const leaderboard = section(
    "leaderboard",
    conditions.length > 0 ? "Results by condition" : "Leaderboard",
    entrants.length > 0 && [
      leaderboardTable(results),
      remark(
        `Means, with ${intervalNote(results)}. An agent's own errors count as no deal. Provider failures and a counterpart's errors are left out. ${omitted.leaderboard}`,
      ),
      placed(leaderboardFigure(results)),
      placed(conditionsFigure(results)),
    ],
  );
  const comparisons = section(
    "comparisons",
    "Comparisons",
    contrasts.length > 0 && [
      contrastsTable(results),
      remark(
        `Each pair of games shares its scenario, draw, seat and opener. Counts are of the first side, then the second. The p-values are corrected for ${countOf(contrasts.length, "comparison")} by Holm's method, and bold marks those under 0.05; the intervals are not corrected. ${omitted.comparisons}`,
      ),
    ],
  );

  const sections = [
    ...(conditions.length > 0 || study.analysis.compare ? [comparisons, leaderboard] : [leaderboard, comparisons]),
    section(
      "published",
      "Published figures",
      published.length > 0 && [
        publishedTable(results),
        remark(
          "Published figures are their authors', from other agents, prompts and instruments. They are context for ours, not the same measurement. A scripted agent's figure reproduces nothing about language models.",
        ),
      ],
    ),
    section(
      "scenarios",
      "Scenarios",
      compared &&
        study.scenarios.length > 1 && [
          scenariosTable(results, compared),
          remark(`Mean ${inSentence(compared.label)} in each scenario, with ${intervalNoteInScenario(study)}.`),
        ],
    ),
    section(
      "concessions",
      "Concessions",
      placed(kept.sketches.concessions.draw(results)),
      placed(profileFigure(results, strategyTags, tactics)),
    ),
    section("outcomes", "Outcomes", placed(kept.sketches.frontier.draw(results))),
    section("beliefs", "Beliefs", placed(kept.sketches.beliefs.draw(results))),
    section(
      "conduct",
      "Conduct",
      isAudited && (placed(profileFigure(results, ruleRates, conduct)) ?? html`<p>${conductInWords(results)}</p>`),
    ),
    section("metrics", "Every metric", primary && metricTables(results)),
    section(
      "transcripts",
      "Transcripts",
      kept.transcripts.size() > 0 && [
        kept.transcripts.size() < games &&
          html`<p class="note">This page holds ${countOf(kept.transcripts.size(), "transcript")} of ${countOf(games, study.noun)}.${study.noun === "game" && html` Add any other with <code>dealwright report FOLDER --game ID</code>.`}</p>`,
        kept.transcripts.render("Find by id, agent, scenario, condition, outcome or rule"),
      ],
    ),
  ];
  const lead = [
    html`<p class="soft">${study.analysis.question ?? study.description}</p>`,
    html`<p class="small soft">${scopeOf(results)}</p>`,
    study.checks?.map(({ passed, summary }) => html`<p><strong>${passed ? "PASS" : "FAIL"}</strong> ${summary}</p>`),
    caveatsOf(results).map((caveat) => html`<p class="note small">${caveat}</p>`),
  ];
  const footer = `Made by Dealwright from the records alone. ${study.provenance}`;
  return { page: renderPage({ title: study.title, finding: findingOf(results), lead, sections, footer }), figures };
}

function scopeOf({ study, counts: { games }, agents }: Results): string {
  const counts = [
    countOf(games, study.noun),
    agents.length > 1 && countOf(agents.length, "agent"),
    study.scenarios.length === 1
      ? study.scenarios[0]
      : study.scenarios.length > 1 && countOf(study.scenarios.length, "scenario"),
    study.conditions.length > 1 && countOf(study.conditions.length, "condition"),
  ];
  return counts.filter(Boolean).join(" · ");
}

/** For when there is nothing to draw. */
function conductInWords({ entrants, counts, study }: Results): string {
  const offenders = entrants.filter(({ estimates }) => (estimates.get(misconduct)?.mean ?? 0) > 0);
  return offenders.length === 0
    ? `None of the ${ruleRates.length} conduct rules was found broken.${counts.unchecked > 0 ? ` In ${countOf(counts.unchecked, study.noun)}, something was unchecked.` : ""}`
    : `Rules were broken by ${offenders.map(labelWithCondition).join("; ")}. The table of every metric has the rates.`;
}
