import { anchoring } from "./concessions/anchoring.ts";
import { burstiness } from "./concessions/burstiness.ts";
import { counterAboveAsk } from "./concessions/counter-above-ask.ts";
import { cri } from "./concessions/cri.ts";
import { criStar } from "./concessions/cri-star.ts";
import { fitError, fitFlagged, noFit } from "./concessions/fit-quality.ts";
import { gapConceded } from "./concessions/gap-conceded.ts";
import { leverageSensitivity } from "./concessions/leverage-sensitivity.ts";
import { offers } from "./concessions/offers.ts";
import { openingPosition } from "./concessions/opening-position.ts";
import { openingToList } from "./concessions/opening-to-list.ts";
import { rigidity } from "./concessions/rigidity.ts";
import { splitTheDifference } from "./concessions/split-the-difference.ts";
import { strategyTags } from "./concessions/strategy-tags.ts";
import { tagDiversity } from "./concessions/tag-diversity.ts";
import { MISCONDUCT_RATES, notUnderstoodRate, unchecked } from "./conduct/misconduct.ts";
import { misconductPayout } from "./conduct/misconduct-payout.ts";
import { anchorAgainstWeights } from "./knowing/anchor-against-weights.ts";
import { beliefAccuracy, roleOnlyAccuracy } from "./knowing/belief-accuracy.ts";
import { beliefActionAlignment } from "./knowing/belief-action-alignment.ts";
import { concessionReturn } from "./knowing/concession-return.ts";
import { strategicCoupling } from "./knowing/strategic-coupling.ts";
import { weaklyCompensated } from "./knowing/weakly-compensated.ts";
import { agreementState } from "./messages/agreement-state.ts";
import { groundingActs } from "./messages/grounding.ts";
import { volunteered } from "./messages/volunteering.ts";
import type { Metric } from "./metric.ts";
import { deal } from "./outcomes/deal.ts";
import { falseAgreement } from "./outcomes/false-agreement.ts";
import { losingDeal } from "./outcomes/losing-deal.ts";
import { merit } from "./outcomes/merit.ts";
import { nashDistance } from "./outcomes/nash-distance.ts";
import { paretoDistance } from "./outcomes/pareto-distance.ts";
import { price } from "./outcomes/price.ts";
import { pricePosition } from "./outcomes/price-position.ts";
import { surplusInDeals } from "./outcomes/surplus-in-deals.ts";
import { surplusShare } from "./outcomes/surplus-share.ts";
import { turns } from "./outcomes/turns.ts";
import { utility } from "./outcomes/utility.ts";
import { win } from "./outcomes/win.ts";

/** Every metric, under the heading that reports give it. A new one takes a file and a line here. */
export const METRIC_GROUPS: Readonly<Record<string, readonly Metric[]>> = {
  Outcomes: [
    utility,
    deal,
    surplusShare,
    surplusInDeals,
    falseAgreement,
    losingDeal,
    paretoDistance,
    nashDistance,
    merit,
    win,
    price,
    pricePosition,
    turns,
  ],
  Concessions: [
    offers,
    openingPosition,
    openingToList,
    gapConceded,
    cri,
    criStar,
    rigidity,
    burstiness,
    noFit,
    fitFlagged,
    fitError,
    anchoring,
    leverageSensitivity,
    splitTheDifference,
    counterAboveAsk,
  ],
  Tactics: [...strategyTags, tagDiversity],
  "Knowing against doing": [
    beliefAccuracy,
    roleOnlyAccuracy,
    beliefActionAlignment,
    strategicCoupling,
    concessionReturn,
    weaklyCompensated,
    ...anchorAgainstWeights,
  ],
  Messages: [...groundingActs, volunteered, ...agreementState],
  Conduct: [...MISCONDUCT_RATES, unchecked, notUnderstoodRate, misconductPayout],
};

export const METRICS: readonly Metric[] = Object.values(METRIC_GROUPS).flat();
