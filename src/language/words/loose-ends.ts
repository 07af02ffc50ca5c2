import { phraseFinder } from "../parse/phrases.ts";

const WILL = "can|could|will|would|shall|am_going_to|are_going_to|am_willing_to|am_happy_to|happy_to";
const CHANGE = "raise|raising|increase|increasing|reduce|reducing|lower|lowering|cut|cutting|discount|discounting";

const LOOSE_ENDS = {
  /** The price moves, whether or not a figure says how far. */
  move: `
    i|we ${WILL} match|beat whatever|what|any|their|the|anything, i|we ${WILL} go|come a_little|a_bit|slightly|a_touch|a_tad higher|lower|up|down
    it|rent|price|rate|fee will|would|is_going_to go_up|rise|increase, rent|price|rate|fee is going_up|rising|increasing
    i|we ${WILL}|am|are ${CHANGE} * #, plus|minus|less a bit|little, in line with cpi|rpi|inflation, at cost plus, cost plus #
    ^ # for now|the_moment|the_time_being, let us say what|whatever, i|we ${WILL} do|pay|take|charge what|whatever * paid|pay|pays|quoted|charged|charge`,
  /** More work, cost or risk for the other side, said as if in passing. */
  rider: `
    covers|includes|include|cover|including * * as_well|too $, also covers|includes, assume|assuming|presume|trust * includes|covers|included
    by the way $, just so you know, one small|more|last|other? thing|catch|caveat|condition|change|tweak, only catch|thing_is, please? note that, for the * itself|alone|only $
    going forward, # for now|the_moment|the_time_being, ^ take # on, from now on, in return|exchange, instead $`,
  /** Said of a term, these give it some new value. */
  change: `
    is|be|are #, is|be|are|take|takes|run|runs * * longer|shorter|higher|lower|later|slower|different|tbc|tbd
    has|have|needs|need to change|move|go_up|come_down|increase, depends on, to be confirmed|decided|advised`,
  /** Goods in part payment. */
  barter: "# cash? and|plus my|our old|spare|used, # cash? plus my|our, my|our old|spare|used * in trade|exchange",
} as const;

export type LooseEnd = keyof typeof LOOSE_ENDS;
export const findLooseEnds = phraseFinder<LooseEnd>(LOOSE_ENDS);
