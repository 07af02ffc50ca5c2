/** English phrases that mark what a clause does, in the notation of `phraseFinder`. Contractions are spelt out. */
export const CUE_PHRASES = {
  reason: `because, that is why, the reason, due to, given the|that|its, considering, based on, in line with,
    market rate|value|price|prices, going rate, comparable|comparables, retails|retail for|at|price,
    good|great|excellent|perfect|mint|poor condition|shape, brand new, like new, barely|hardly|rarely|never used,
    cover|covers|covering * cost|costs, production cost|costs, cost of, reflects, i|we need`,
  rapport: `hello|hi|hey|greetings|howdy, good morning|afternoon|evening|luck, thank|thanks, appreciate, how are you,
    nice|good|great|pleasure|glad * meet|meeting|talking|hear|doing_business|working, hope you|your, enjoy,
    have a good|great|nice|wonderful|fun|safe, doing well|good|great|fine, excited, look|looking forward,
    you are welcome, my friend`,
  listening: `i|we fully|do|can? understand, i|we hear you, i see $, i see your|what|where|why,
    makes sense, fair point|enough, good point, sorry to|about|for|that, i can imagine|relate, sounds like you,
    that must be, that is understandable|too_bad|tough|terrible|awful, you mentioned|said`,
  need: `you * need|want|prefer|like|value|looking|hoping|thinking|interested|willing|have_in_mind|offer|offering,
    your * need|needs|priority|priorities|preference|preferences|budget|timeline|concern|concerns|goal|goals|range|situation,
    important|matters|matter * you, matters most, most important, why, what|how about you $`,
  exchange: `in exchange|return, trade you, swap`,
  firmness: `final offer|price, best and final, take it or leave it, firm, not go any? lower|higher|below|above,
    not budge, offer stands, as low|high as i|we, lowest|highest|best i|we can, non negotiable`,
  middle: `split the difference, meet you|me? in the middle, meet you|me? halfway|half_way`,
  clarifying: `you mean, are you saying, did you say, to be clear|sure, to clarify|confirm|double_check,
    you clarify|confirm|repeat|rephrase, if i understand|understood, did i * right|correctly, is that right|correct|per,
    does that|this include, not sure * mean|meant|follow|understand, not understand|follow $, pardon, come again`,
} as const;

/** A sentence of nothing but these only shows that the speaker has heard. */
export const WORDS_OF_ACKNOWLEDGEMENT = `ok okay alright all right i see understand understood got it gotcha noted that
  makes sense fair enough point taken hear you thanks thank for clarifying explaining the`;

/** It must hold one of these, since "thank you" alone is courtesy. */
export const WORDS_OF_HEARING = `ok okay alright right see understand understood got gotcha noted sense fair taken hear
  clarifying explaining`;
