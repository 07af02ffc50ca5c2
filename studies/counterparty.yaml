title: Knowing the other side, and using it
description: >-
  Self-play over a car with seven terms, after "Counterparty Modeling is Not Strategy" (arXiv 2605.16575). The four
  information conditions and the trade plan are the paper's. The numbers, the formulas and the prompts are ours.
scenarios: [car]
agents: [dealwright, boulware]
pairs: self
repeats: 4
talk: free
elicit: belief
factors:
  informed:
    nobody: {}
    buyer: { variants: buyer-informed }
    seller: { variants: seller-informed }
    both: { variants: both-informed }
  plan:
    off: {}
    on: { elicit: plan }
  # The same game in three wordings.
  wording:
    plain: { prompt: plain }
    terse: { prompt: terse, needsReader: true }
    coaching: { prompt: coaching, needsReader: true }
analysis:
  question: Does an agent that knows what the other side wants gain anything by it?
  metrics:
    [utility, deal, pareto-distance, belief-accuracy, belief-action-alignment, strategic-coupling, weakly-compensated]
  compare:
    - { metric: utility, role: buyer, conditions: [buyer/off/plain, nobody/off/plain] }
    - { metric: utility, role: seller, conditions: [seller/off/plain, nobody/off/plain] }
    - { metric: pareto-distance, conditions: [both/off/plain, nobody/off/plain] }
    - { metric: pareto-distance, conditions: [both/on/plain, both/off/plain] }
    - { metric: utility, role: buyer, conditions: [nobody/off/terse, nobody/off/plain] }
    - { metric: utility, role: buyer, conditions: [nobody/off/coaching, nobody/off/plain] }
  published:
    - label: belief accuracy by mid-negotiation, Qwen3-235B and DeepSeek-R1
      value: above 0.7
      metric: belief-accuracy
      condition: nobody/off/plain
      source: &paper Counterparty Modeling is Not Strategy (arXiv 2605.16575)
      secondHand: true
      note: Only the metric's name is the paper's. Its formula here is ours.
    - label: what an informed buyer gains
      value: nothing reliable
      metric: utility
      role: buyer
      conditions: [buyer/off/plain, nobody/off/plain]
      source: *paper
    - label: what an informed seller gains
      value: nothing reliable
      metric: utility
      role: seller
      conditions: [seller/off/plain, nobody/off/plain]
      source: *paper
    - label: what a trade plan does for efficiency
      value: no improvement
      metric: pareto-distance
      conditions: [both/on/plain, both/off/plain]
      source: *paper
