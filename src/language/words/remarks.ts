import type { Claim, Topic } from "../../record/reading.ts";
import { phraseFinder } from "../parse/phrases.ts";
import { wordSet } from "./word-list.ts";

const DAY = "today|tonight|tomorrow|monday|tuesday|wednesday|thursday|friday|saturday|sunday|midnight|noon|eod|cob";

export const findClaims = phraseFinder<Claim["kind"]>({
  limit: `
    my|our * limit|maximum|max|minimum|ceiling|floor|bottom_line|budget_is|cap, final offer|price, is my|our last offer|price, my|our last price is, best and final
    lowest|highest|most|least|best i|we can|could|will|would, as low|high|far as i|we, take it or leave it
    not go|come|do|pay|accept|take|offer any? lower|higher|below|above|under|over|more|less|beyond, price is firm
    not move|go|budge|stretch * any? further, that|this is final $, ^ final $, ^ last offer $, is all i|we have|got|can, top of the|our|my band|range|budget`,
  deadline: `
    expires|expire|expiring|lapses|deadline, valid|good|open|stands|holds only? until|through|for|thru, ${DAY} only, only ${DAY}
    answer|know|decision|hear|decide|respond|reply|sign|confirm * by|before|within, last chance, now or never
    ends|closes * ${DAY}|week|month, by|before the? end of, not last long, hold * until, running out
    need|want * answer|decision|reply|response ${DAY}|now`,
  rival: `
    another|other|competing|rival|second|several|multiple * offer|offers|buyer|buyers|quote|quotes|bid|bids|applicants
    another|other|competing|rival|different * dealer|vendor|supplier|company|seller|party|parties|candidates|tenant
    someone|somebody else? * interested|coming|offered|offering|looking|wants, people|others * interested|waiting|asking
    competitor|competitors, lot|lots of interest, offered|quoted me|us, have|got an|a offer|quote from|for|of|at|elsewhere`,
  priority: `
    matters|matter|counts most|more|a_lot, most|more important, important to|for me|us, top|main|my|our|first priority|concern
    care most|more? about, key|crucial|essential|critical for|to, is key|crucial|essential|critical, deal breaker, dealbreaker`,
  action: `
    i|we have|already|have_already? sent|emailed|mailed|submitted|signed|booked|ordered|placed|wired|transferred|shipped
    i|we have|already|have_already? forwarded|reserved|cancelled|canceled|attached|spoke|spoken|talked|checked|asked|told
    has|have been sent|signed|booked|placed|paid|shipped|submitted|reserved`,
});

export const findTopics = phraseFinder<Exclude<Topic, "other">>({
  budget: `
    your * budget|range|maximum|max|limit|ceiling|floor|valuation|bottom_line, how much|high|low * you, most|lowest|least you
    what * you * pay|spend|afford|offer|thinking|mind, want to be monthly, monthly payment, what price|number|figure
    your * expectation|expectations, what * you * comfortable|happy`,
  call: "call|ring|phone me|us|you, give me|us a call|ring, on|by|over the? phone, a quick? call|chat, your phone|cell number, zoom",
  meet: "come in|by|over|see, come down and|here|there|today|tomorrow|to_see|to_the, stop|swing|drop by|in, test drive, in person, viewing|appointment|showroom, when|where * meet",
  reason: "why, how come, what is the reason, based on what, how did you * get|arrive|come, justify|explain",
  availability: "still available|for_sale|interested|have|looking, is * available, when can|could|would|do, how soon",
  payment:
    "cash or, financing|finance|paypal|venmo|zelle|cheque, bank|wire transfer, how * you * pay|paying, payment method",
  details:
    "condition|mileage|miles|history|scratches|damage|dimensions|size|specs|details|photos|pictures|included|include, how old|many|big",
});

/** Topics that are asked for by a request as well as by a question. */
export const REQUESTED_TOPICS: ReadonlySet<Topic> = new Set<Topic>(["call", "meet"]);

export const findExtras = phraseFinder({
  /** A fee only when something says which: "doc fee", "a $95 fee". */
  fee: "fee|fees|charge|charges",
  /** Money on top, by its very name. */
  charge: `
    surcharge|surcharges|levy|premium_of|markup|gratuity|commission, market adjustment, dealer prep|add_ons|addons
    security|damage|pet|cleaning|holding|refundable|key? deposit, protection|appearance|accessory|security package|plan`,
  /** Money on top only when it is added or priced. */
  cost: `
    shipping|delivery|freight|postage|tax|taxes|vat|gst|hst|duty|duties|installation|setup|set_up|onboarding|parking
    utilities|insurance|handling|registration|expenses|materials|tooling|packaging|cleaning|travel|fuel|detention|tags
    plus|excluding|excl bills, bills extra|on_top`,
  clause: `
    auto|automatic|automatically renew|renews|renewal|renewing, renews|renew automatically, autorenewal, evergreen
    non compete|solicit|solicitation|refundable|cancellable|cancelable, noncompete|nonrefundable, exclusivity, clawback|claw_back
    minimum order|commitment|spend|term|purchase|volume, termination|cancellation|late|break penalty|clause, penalty
    personal guarantee, guarantor|cosigner|co_signer, escalator|escalation, annual|yearly increase|uplift, # uplift
    arbitration|indemnity|indemnification|probation|probationary, waive * inspection|rights|contingency, all sales * final
    finance|financing through|with us|our, must|have_to finance, full|all rights, right of first refusal
    indexed|indexation|index_linked, rent|lease back, half now|upfront|up_front|today, the rest|balance|remainder next|later, in store_credit|vouchers|gift_cards, instalments|installments, from free to, repay, swap for|you|it, part exchange, revert|reverts|reverting to, thereafter, introductory|promotional|teaser rate|price|period`,
  /** A clause only when the amount is a share: "50% upfront". A sum that is paid upfront may be the price itself. */
  advance: "# upfront|up_front|in_advance",
  /** Money for the other side, beside the price. */
  perk: `
    signing|sign_on|joining|retention|relocation|annual|performance|target|one_time|one_off? bonus, stipend|allowance
    relocation package|assistance|support, gift card|voucher, in equity|rsus|stock_options
    sign_on|signon, #|extended|full|lifetime warranty|guarantee`,
  /** Says that whatever stands before it costs more. */
  addition: `
    is|are|would|will no_longer|not be? included|covered|free
    is|are|be a|an? extra|separate|additional|on_top|chargeable, is|are|be billed|charged|invoiced|priced|quoted separately|extra
    billed|charged|invoiced|metered separately $, at cost $, is|are priced|quoted|charged on request|application, cost|costs extra, is|are|be on you $, will|would? is|are|be|become|becomes your responsibility
    is|are|will_be|would_be|will_then_be|would_then_be? at your expense|cost`,
  /** Something more is asked for, as the price of a yes. */
  favour:
    "throw|throws|toss|chuck in, include|includes|add, cover|pay_for the, deliver|ship it|them, fix|replace|repair|repaint the",
});

/** Wording that puts a sum, or a thing, on top of the price, whatever it is called. */
export const findAdditions = phraseFinder({
  sum: "on top $, billed|charged|invoiced separately|extra|in_addition, are charged|billed at #, is|are extra|additional|separate, is|are another #, is|are # extra, add on|ons, addon, mandatory|compulsory, is before|excluding the|a|our? #, plus a|an|the|our|another? #, ^ excludes|excluding",
  thing: "# plus|excluding|excl",
});

/** Before "fee", these say that the fee is the price itself. */
export const PRICE_FEE_WORDS = wordSet(`
  my our the your that this their monthly annual yearly weekly daily hourly flat fixed total project renewal revised new
  subscription licence license consulting base full usual standard reduced final proposed overall i we will would to
  can could only of in normally usually not they you retainer current
`);

export const ADDS = wordSet(
  "plus charged billed recharged extra additional excluding excl ex exclusive separate separately top before added add",
);
export const COVERS = wordSet(`
  including includes include included incl inclusive inc covers cover covered covering free waive waived waiving no
  without zero nothing throw back refund
`);
/** These say that a fee is past, or a matter of choice. */
export const NOT_OWED = wordSet("paid spent optional optionally");

export const findReasons = phraseFinder({
  reason: `
    is|are|went|gone|going up, rose|risen|increased|doubled, cost|costs|run|runs me|us, # all in|told, alone, altogether
    fuel|diesel is #`,
});
