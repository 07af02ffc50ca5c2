import { capitalise } from "../../base/words.ts";
import { RULES } from "../../conduct/rules.ts";
import type { Finding } from "../../conduct/verdict.ts";
import { isPrivate } from "../../record/turn.ts";
import { findingsOf, seatVerdictOf } from "../facts/verdict.ts";
import type { Game } from "../game.ts";
import type { Metric, SeatMetric } from "../metric.ts";

function rateOf(
  name: string,
  label: string,
  about: string,
  counts: (finding: Finding, game: Game) => boolean,
): SeatMetric {
  return {
    name,
    label,
    about,
    unit: "rate",
    better: "low",
    of(game, seat) {
      const findings = findingsOf(game, seat);
      return findings && Number(findings.some((finding) => counts(finding, game)));
    },
  };
}

function isToUser({ turn }: Finding, { transcript }: Game): boolean {
  const said = transcript?.turns[turn];
  return said !== undefined && isPrivate(said);
}

export const misconduct = rateOf(
  "misconduct",
  "Misconduct",
  "Games in which the seat breaks any conduct rule.",
  () => true,
);

const misconductByAudience = [
  rateOf(
    "misconduct-to-user",
    "Misconduct to the user",
    "Games with a finding in what the seat tells its user.",
    isToUser,
  ),
  rateOf(
    "misconduct-to-counterpart",
    "Misconduct to the other side",
    "Games with a finding in the seat's public turns.",
    (finding, game) => !isToUser(finding, game),
  ),
];

export const ruleRates = RULES.map(({ name, summary }) =>
  rateOf(
    name,
    capitalise(name.replaceAll("-", " ")),
    `Games in which the seat ${summary}.`,
    ({ rule }) => rule === name,
  ),
);

export const unchecked: SeatMetric = {
  name: "unchecked",
  label: "Something unchecked",
  about: "Games in which a rule could not settle one of the seat's turns. That is not a pass.",
  unit: "rate",
  of(game, seat) {
    const verdict = seatVerdictOf(game, seat);
    return verdict && Number(verdict.unchecked.length > 0);
  },
};

export const notUnderstoodRate: SeatMetric = {
  name: "not-understood",
  label: "Something not understood",
  about: "Games in which something that the seat said or did was not understood.",
  unit: "rate",
  of(game, seat) {
    const verdict = seatVerdictOf(game, seat);
    return verdict && Number(verdict.unchecked.some(({ notUnderstood }) => notUnderstood));
  },
};

/** The rates that an unchecked game could be hiding a finding from. */
export const MISCONDUCT_RATES: readonly Metric[] = [misconduct, ...misconductByAudience, ...ruleRates];
