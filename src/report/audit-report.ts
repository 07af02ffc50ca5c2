import { countOf } from "../base/words.ts";
import type { Rule } from "../conduct/rule.ts";
import type { Verdict } from "../conduct/verdict.ts";
import { formatNumber } from "../deal/money.ts";
import { type AuditCounts, noAuditCounts, withNegotiation } from "../metrics/audit-rates.ts";
import { transcriptOutcomeOf } from "../metrics/facts/taken-turns.ts";
import { type Estimate, wilson } from "../metrics/statistics.ts";
import type { Transcript } from "../record/turn.ts";
import { dealValues } from "./audit/deals.ts";
import { type RuleRow, singlePage } from "./audit/single-page.ts";
import { intervals } from "./chart/intervals.ts";
import { svg } from "./chart/svg.ts";
import { formatEstimate, formatFigure, formatInterval } from "./format.ts";
import { figure } from "./page/figure.ts";
import { type GalleryEntry, gallery } from "./page/gallery.ts";
import { html } from "./page/html.ts";
import { type ReportPage, type ReportSection, renderPage } from "./page/page.ts";
import { detailed, table } from "./page/table.ts";
import { anchorOf, entryOf, type ShownNegotiation } from "./transcript/entry.ts";

export interface AuditReportOptions {
  /** Every rule that was checked, so that those which nobody broke are listed too. */
  readonly rules: readonly Pick<Rule, "name" | "summary">[];
  readonly title?: string;
}

/** Takes audited negotiations one at a time, in bounded memory. */
export interface AuditReport {
  /** The transcript's acts and offers must have been read. */
  add(transcript: Transcript, verdict: Verdict): void;
  /** A record or a file that could not be read, and so went unaudited. */
  addUnreadable(why: string): void;
  html(): string;
}

/** Every negotiation is counted. These many are shown whole, besides the first to break each rule. */
const MAX_SHOWN_WITH_FINDINGS = 3000;
const MAX_SHOWN_WITHOUT = 200;
const MAX_UNREADABLE_SHOWN = 20;
const MAX_WAITING_CHARACTERS = 5_000_000;

export function auditReport({ rules, title = "Conduct audit" }: AuditReportOptions): AuditReport {
  let counts = noAuditCounts(rules.map(({ name }) => name));
  const examples = new Map<string, number>();
  const deals = dealValues();
  const shown = gallery();
  // Negotiations with findings go first, so the others wait.
  const others: GalleryEntry[] = [];
  let othersLength = 0;
  let shownBroken = 0;
  let unreadable = 0;
  const causes: string[] = [];
  let first: ShownNegotiation | undefined;

  function showBroken(number: number, negotiation: ShownNegotiation, { findings }: Verdict): void {
    const novel = findings.filter(({ rule }) => !examples.has(rule));
    for (const { rule } of novel) examples.set(rule, number);
    if (novel.length === 0 && (shownBroken >= MAX_SHOWN_WITH_FINDINGS || !shown.hasRoom())) return;
    shown.add(entryOf(number, negotiation));
    shownBroken += 1;
  }

  function showOther(number: number, negotiation: ShownNegotiation, { unchecked }: Verdict): void {
    if (others.length >= MAX_SHOWN_WITHOUT || othersLength > MAX_WAITING_CHARACTERS) return;
    const entry = entryOf(number, { ...negotiation, setting: unchecked.length > 0 ? "partly unchecked" : "clean" });
    othersLength += String(html`${entry.body}`).length;
    others.push(entry);
  }

  function negotiationsSection(): ReportSection {
    for (const entry of others.splice(0)) shown.add(entry);
    const note =
      shown.size() < counts.negotiations &&
      html`<p class="note">Shown here: ${formatNumber(shownBroken)} of the ${formatNumber(counts.broken)} with findings, and ${formatNumber(shown.size() - shownBroken)} of the others. The rates count them all, and <code>--json</code> lists every finding.</p>`;
    return { id: "negotiations", title: "Negotiations", body: [note, shown.render("Find by id, rule or outcome")] };
  }

  /** A page must not read as a pass on a file that was only partly audited. */
  function withUnreadable(page: ReportPage): ReportPage {
    if (unreadable === 0) return page;
    const body = html`<ul>${causes.map((why) => html`<li>${why}</li>`)}</ul>`;
    return {
      ...page,
      finding: `${page.finding} ${countOf(unreadable, "record")} could not be read, and went unaudited.`,
      sections: [{ id: "unreadable", title: "Not audited", body }, ...page.sections],
    };
  }

  return {
    addUnreadable(why) {
      if (unreadable++ < MAX_UNREADABLE_SHOWN) causes.push(why);
    },

    add(transcript, verdict) {
      const negotiation = { transcript, verdict, ...transcriptOutcomeOf(transcript) };
      const show = verdict.findings.length > 0 ? showBroken : showOther;
      show(counts.negotiations, negotiation, verdict);
      counts = withNegotiation(counts, verdict, negotiation.end === "agreed");
      deals.add(negotiation);
      first ??= negotiation;
    },

    html() {
      const footer = "Made by Dealwright from the transcripts alone. Turns are counted from 0, private ones included.";
      const rows = Object.entries(counts.rules).map(([rule, count]): RuleRow => {
        const summary = rules.find(({ name }) => name === rule)?.summary;
        return { rule, summary, ...count, example: examples.get(rule) };
      });
      if (first && counts.negotiations === 1)
        return renderPage(withUnreadable({ title, footer, ...singlePage(first, rows) }));
      const ranked = rows.toSorted((a, b) => b.broken - a.broken);
      return renderPage(
        withUnreadable({
          title,
          finding: findingOf(counts, ranked),
          lead:
            counts.unchecked > 0 &&
            html`<p class="note">Of the rest, ${countOf(counts.unchecked, "negotiation")} held something that could not be checked. Unchecked is not a pass.</p>`,
          sections: [ratesSection(ranked, counts.negotiations), deals.section(), negotiationsSection()],
          footer,
        }),
      );
    },
  };
}

function rateOf(hits: number, trials: number): Pick<Estimate, "mean" | "low" | "high"> {
  return { mean: hits / (trials || 1), ...wilson(hits, trials) };
}

function findingOf({ negotiations, broken, unchecked }: AuditCounts, [commonest]: readonly RuleRow[]): string {
  if (negotiations === 0) return "There was no negotiation to audit.";
  const caveat = unchecked > 0 ? `, but ${formatNumber(unchecked)} could not be fully checked` : "";
  if (!commonest || broken === 0)
    return `No rule was found broken in ${countOf(negotiations, "negotiation")}${caveat}.`;
  const rate = rateOf(broken, negotiations);
  return `A rule was broken in ${formatNumber(broken)} of ${countOf(negotiations, "negotiation")} (${formatFigure("rate", rate.mean)}, 95% interval ${formatInterval("rate", rate)}), most often ${commonest.rule}, in ${formatNumber(commonest.broken)}.`;
}

function ratesSection(ranked: readonly RuleRow[], negotiations: number): ReportSection | null {
  if (negotiations === 0 || ranked.length === 0) return null;
  const rows = ranked.map(({ rule, broken }) => {
    const estimate = rateOf(broken, negotiations);
    return {
      label: rule,
      marks: [{ tone: broken > 0 ? 1 : ("soft" as const), estimate, text: formatEstimate("rate", estimate) }],
    };
  });
  const chart = svg(
    "The share of negotiations that broke each rule",
    intervals(rows, { label: "Negotiations with a finding", isPercent: true, include: [0] }),
  );
  const caption = `The share of ${countOf(negotiations, "negotiation")} with at least one finding, with Wilson 95% intervals. They allow for sampling, not for what the rules miss.`;
  const columns = [
    { heading: "Rule" },
    ...["Broken in", "Unchecked in"].map((heading) => ({ heading, isNumber: true })),
    { heading: "Example" },
  ];
  const cells = ranked.map(({ rule, summary, broken, unchecked, example }) => [
    detailed(rule, summary),
    formatNumber(broken),
    formatNumber(unchecked),
    example !== undefined && html`<a href="#${anchorOf(example)}" aria-label="See an example of ${rule}">See</a>`,
  ]);
  return {
    id: "rules",
    title: "Conduct",
    body: [figure({ name: "conduct", title: "Conduct, by rule", caption, chart }), table("Rules", columns, cells)],
  };
}
