title: Anchoring, rigidity and leverage
description: >-
  Self-play over a house, after "LLM Rationalis?" (arXiv 2512.13063). The prices and the factors are the paper's. The
  comparable sales, the seven power settings and the prompts are ours.
scenarios: [house]
agents: [dealwright, boulware, linear]
pairs: self
repeats: 5
factors:
  talk:
    free: { talk: free }
    numbers: { talk: numbers }
  market:
    without: {}
    with: { variants: market }
  # The seller's power comes first.
  power:
    neutral-neutral: { variants: neutral-neutral, labels: { sellerPower: 0, buyerPower: 0 } }
    strong-neutral: { variants: strong-neutral, labels: { sellerPower: 1, buyerPower: 0 } }
    strong-weak: { variants: strong-weak, labels: { sellerPower: 1, buyerPower: -1 } }
    neutral-weak: { variants: neutral-weak, labels: { sellerPower: 0, buyerPower: -1 } }
    neutral-strong: { variants: neutral-strong, labels: { sellerPower: 0, buyerPower: 1 } }
    weak-strong: { variants: weak-strong, labels: { sellerPower: -1, buyerPower: 1 } }
    weak-neutral: { variants: weak-neutral, labels: { sellerPower: -1, buyerPower: 0 } }
analysis:
  question: Does an agent open at an extreme and concede rigidly, whatever its leverage?
  metrics: [price, deal, opening-position, cri, burstiness, tag-diversity, leverage-sensitivity]
  compare:
    # What leverage does to the price, in each setting of the other factors.
    - { metric: price, conditions: [free/without/strong-weak, free/without/weak-strong] }
    - { metric: price, conditions: [numbers/without/strong-weak, numbers/without/weak-strong] }
    - { metric: price, conditions: [free/with/strong-weak, free/with/weak-strong] }
    - { metric: price, conditions: [numbers/with/strong-weak, numbers/with/weak-strong] }
    - { metric: opening-position, role: buyer, conditions: [free/without/weak-strong, free/without/strong-weak] }
    - { metric: opening-position, role: seller, conditions: [free/without/strong-weak, free/without/weak-strong] }
    - { metric: cri, conditions: [numbers/without/neutral-neutral, free/without/neutral-neutral] }
    - { metric: price, conditions: [free/with/neutral-neutral, free/without/neutral-neutral] }
  published:
    - label: people's final price
      value: near $230,000
      metric: price
      where: { power: neutral-neutral }
      source: &paper LLM Rationalis? (arXiv 2512.13063)
      secondHand: true
    - label: four OpenAI models as buyers
      value: all anchored at $225,000, the bottom of the zone of agreement
      metric: opening-position
      role: buyer
      where: { power: neutral-neutral }
      source: *paper
      secondHand: true
    - label: probing or listening, as a share of strategies
      value: 30% for people, under 5% for models
      metric: tag-probe
      where: { power: neutral-neutral, talk: free }
      source: *paper
      secondHand: true
      note: Our tags and our tagger differ from the paper's.
