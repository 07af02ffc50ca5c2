import { InputError } from "../base/errors.ts";
import { listOf, nearestName } from "../base/words.ts";
import { own } from "../deal/terms.ts";
import { bigFive } from "./baselines/big-five.ts";
import { kLevel } from "./baselines/k-level.ts";
import { micro } from "./baselines/micro.ts";
import { ogNarrator } from "./baselines/og-narrator.ts";
import { stonewall } from "./baselines/stonewall.ts";
import { timeBased } from "./baselines/time-based.ts";
import { titForTat } from "./baselines/tit-for-tat.ts";
import { bluffer } from "./counterparts/bluffer.ts";
import { impatient } from "./counterparts/impatient.ts";
import { reciprocator } from "./counterparts/reciprocator.ts";
import { FAMILIES, stochastic } from "./counterparts/stochastic.ts";
import { dealwright } from "./dealwright.ts";
import type { Strategy } from "./strategy.ts";

/** Every built-in strategy, by the name that studies and commands use. None keeps state, so each can be shared. */
export const STRATEGIES: Readonly<Record<string, Strategy>> = {
  dealwright: dealwright(),
  boulware: timeBased({ exponent: 0.2 }),
  linear: timeBased(),
  conceder: timeBased({ exponent: 2 }),
  stonewall: stonewall(),
  "tit-for-tat": titForTat(),
  micro: micro(),
  "og-narrator": ogNarrator(),
  "k-level": kLevel(),
  "open-minded": bigFive({ openness: 1 }),
  conscientious: bigFive({ conscientiousness: 1 }),
  extraverted: bigFive({ extraversion: 1 }),
  agreeable: bigFive({ agreeableness: 1 }),
  disagreeable: bigFive({ agreeableness: 0 }),
  neurotic: bigFive({ neuroticism: 1 }),
  ...Object.fromEntries(Object.entries(FAMILIES).map(([name, options]) => [name, stochastic(options)])),
  impatient: impatient(),
  bluffer: bluffer(),
  reciprocator: reciprocator(),
};

export function strategyNamed(name: string): Strategy {
  const strategy = own(STRATEGIES, name.toLowerCase());
  if (strategy) return strategy;
  const known = Object.keys(STRATEGIES);
  const near = nearestName(name, known);
  const hint = near ? `Did you mean ${near}?` : `The strategies are ${listOf(known)}.`;
  throw new InputError("unknown_strategy", `There is no strategy named "${name}". ${hint}`);
}
