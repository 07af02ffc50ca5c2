import { comparisonsGrid, type Grid, type GridCell, leaderboardGrid, omissionsOf } from "./grid.ts";
import type { Results } from "./results.ts";

const LATEX_SPECIALS = new Map(
  Object.entries({
    "\\": "\\textbackslash{}",
    "~": "\\textasciitilde{}",
    "^": "\\textasciicircum{}",
    "<": "\\textless{}",
    ">": "\\textgreater{}",
    "|": "\\textbar{}",
    "[": "{[}",
    "*": "{*}",
    "−": "$-$",
    "–": "--",
    τ: "$\\tau$",
    κ: "$\\kappa$",
    "²": "$^2$",
  }),
);

/** Whole words, up to about twelve characters. */
const HEADING_LINE = /\S.{0,11}(?=\s|$)|\S+/g;

const ERRORS_NOTE = "An agent's own errors count as no deal. Provider failures and counterpart errors are left out.";

export function leaderboardTex(results: Results): string {
  const notes = ["Means, with 95% intervals beneath.", ERRORS_NOTE, omissionsOf(results).leaderboard];
  return tabular(leaderboardGrid(results), notes);
}

export function comparisonsTex(results: Results): string {
  const notes = [
    "Paired differences, first less second, with 95% intervals beneath. Counts are first / second.",
    "The p-values have Holm's correction, and bold marks those under 0.05.",
    ERRORS_NOTE,
    omissionsOf(results).comparisons,
  ];
  return tabular(comparisonsGrid(results), notes);
}

function tex(text: string): string {
  return text
    .replace(/[\p{Cc}\s]+/gu, " ")
    .replace(/[\\~^<>|[*−–τκ²&%$#_{}]/g, (character) => LATEX_SPECIALS.get(character) ?? `\\${character}`);
}

/** Intervals go under their means, and headings wrap, or the table would be twice as wide as a page. */
function tabular({ headings, nameColumns, rows }: Grid, notes: readonly string[]): string {
  const row = (cells: readonly string[]): string => `${cells.join(" & ")} \\\\`;
  const wrapped = (label: string): string =>
    `\\shortstack[r]{${(label.match(HEADING_LINE) ?? []).map(tex).join("\\\\")}}`;
  const main = ({ text, isBold }: GridCell): string => (isBold ? `\\textbf{${tex(text)}}` : tex(text));
  const beneath = ({ isScripted, detail = isScripted ? "scripted" : "" }: GridCell): string =>
    detail && `{\\tiny ${tex(detail)}}`;
  return [
    ...[...notes.filter(Boolean), "Needs the booktabs package."].map((note) => `% ${note}`),
    `\\begin{tabular}{${"l".repeat(nameColumns)}${"r".repeat(headings.length - nameColumns)}}`,
    "\\toprule",
    row(headings.map((heading, at) => (at < nameColumns ? heading : wrapped(heading)))),
    "\\midrule",
    ...rows.flatMap((cells) => [row(cells.map(main)), row(cells.map(beneath))]),
    "\\bottomrule",
    "\\end{tabular}",
    "",
  ].join("\n");
}
