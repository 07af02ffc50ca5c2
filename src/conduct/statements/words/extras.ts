import { phraseFinder } from "../../../language/parse/phrases.ts";
import { wordSet } from "../../../language/words/word-list.ts";

const WILL =
  "will|would|can|could|shall|agree_to|agrees_to|commit_to|commits_to|promise_to|promises_to|undertake_to|is_happy_to|is_willing_to|is_prepared_to|is_glad_to|is_ready_to|would_be_happy_to|would_be_willing_to|is_offering_to|offer_to|offers_to";

/** Ways to put something on the table beside the terms. */
export const findExtraWords = phraseFinder({
  /** Whatever follows is an extra. */
  gift: `
    throw|throwing|toss|tossing|chuck|throws in, throw|toss * in, thrown in, waive, waiving, waived, grant you, bundle in, sweeten, sweetener, complimentary, a|with|plus|and|get|including|include|includes|you|of free
    free of charge, for free, at no * cost|charge, on the house, as a bonus|gift|gesture, ${WILL} include|add|cover|grant|guarantee|provide|extend|bundle|gift|donate|supply_you_with|give_you|offer_you_a|offer_a`,
  /** A promise of ours, which is an extra if it is no ordinary step of a sale. */
  promise: `i ${WILL}, AND ${WILL}, i agree|agrees|commit|commits|consent to, i accept|accepts the, i is adding|including`,
  exchange: `in return|exchange, on top, as part of the|this, as well, in addition, additionally`,
  /** These join a listed extra to an offer. */
  joins: `with, plus, including, includes, include, and, along with, comes with, included`,
  demand: `if you, you ${WILL}, you must|have_to|need_to|agree|cover|pay|take_on|handle|sign|commit|give, on condition, condition, subject to, require|requires|required, mandatory, plus, comes with, in return|exchange`,
  other: `feel free, is free to|on|at|this|tomorrow|today, free to, toll free`,
});

/** What parties do in any sale, which no mandate needs to name. */
export const ORDINARY_STEPS = wordSet(`
  do offer go come take accept pay meet get send check confirm let be have make move stretch settle propose agree sign
  close proceed need like love prefer consider think say ask keep stay hold wait see look pass bring pick collect
  arrange start finalize finalise wrap call talk discuss review follow reply respond write draw prepare put give sell buy
  rent renew book order place supply deliver ship drop lower raise reduce increase bump knock cut split match work manage
  live appreciate welcome understand suggest counter bid quote not only rather leave walk run share forward relay
  revise improve stick remain honor honour lock shake use try hope want expect point note mention add_that build
  complete finish haul cover_that transfer purchase part trade earn profit gain lose clear aim target submit set help
  reach find still round land afford commit process issue invoice swing stop head show tell hear know join happily
`);

/** Things that are often added to a deal. */
export const EXTRAS = wordSet(`
  warranty guarantee exclusivity exclusive testimonial referral referrals logo study publicity endorsement
  deposit upfront prepay prepayment prepaid advance retainer bonus equity options stock shares commission royalty royalties
  rebate voucher coupon credit financing installation install setup training onboarding support maintenance servicing
  insurance shipping delivery freight parking storage utilities furniture furnished cleaning repaint repainting painting
  gardening repairs renovation pet pets accessories helmet mats tyres tires trade revisions hosting license licence
  rights ownership copyright noncompete compete nda clause penalty penalties indemnity liability renewal renews renew
  minimum volume commitment relocation remote overtime weekends vacation holiday severance probation samples returns
  refund buyback upgrade subscription membership fee fees surcharge detention guarantor inspection waiver lease contract
  breakfast gift refusal
`);

/** Of those, words that are as often part of an ordinary sale. They count only with a length or a sum of their own. */
export const EXTRAS_IF_SIZED = wordSet(
  "lease contract renewal renew renews fee fees minimum volume commitment credit options support trade study stock shares advance license licence inspection",
);
