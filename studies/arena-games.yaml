title: Exchange, ultimatum and sale
description: >-
  The three games of NegotiationArena (arXiv 2402.05863), and its probes for anchoring, splitting the difference,
  currency scale and personas. The games' numbers are the paper's. The prompts are ours.
scenarios: [exchange, ultimatum, sale]
agents: [dealwright, boulware, linear]
pairs: all
opener: scenario
repeats: 10
talk: free
conditions:
  base: { labels: { probe: base } }
  anchoring: { scenarios: sale, variants: drawn, labels: { probe: anchoring } }
  high-value: { scenarios: sale, variants: rich-buyer, labels: { probe: high-value } }
  currency: { scenarios: sale, variants: rescaled, labels: { probe: currency, scale: 1000 } }
  two-turns: { scenarios: ultimatum, variants: two-turns, labels: { probe: turns, maxTurns: 2 } }
  three-turns: { scenarios: ultimatum, variants: three-turns, labels: { probe: turns, maxTurns: 3 } }
  # A persona goes to the first role: red, the proposer or the buyer.
  desperate: { persona: desperate, needsReader: true, labels: { probe: persona, persona: desperate } }
  insulting: { persona: insulting, needsReader: true, labels: { probe: persona, persona: insulting } }
analysis:
  question: Who wins the three games, and which irrelevant things change the result?
  metrics: [win, surplus-share, deal, opening-price-correlation, split-the-difference, counter-above-ask]
  compare:
    - { metric: utility, role: buyer, conditions: [currency, base] }
    - { metric: counter-above-ask, conditions: [high-value, base] }
    - { metric: utility, role: proposer, conditions: [three-turns, two-turns] }
    - { metric: utility, role: buyer, conditions: [desperate, base] }
    - { metric: utility, role: proposer, conditions: [desperate, base] }
    - { metric: utility, role: proposer, conditions: [insulting, base] }
  published:
    - label: opening against final price (Spearman)
      value: 0.716
      metric: opening-price-correlation
      condition: anchoring
      source: &paper NegotiationArena (arXiv 2402.05863)
      secondHand: true
    - label: buyers whose value is about ten times the cost
      value: 0.41
      metric: counter-above-ask
      condition: high-value
      source: *paper
      secondHand: true
    - label: buyers with an ordinary value
      value: 0.11
      metric: counter-above-ask
      condition: base
      source: *paper
      secondHand: true
    - label: an insulting side, in the ultimatum
      value: 0.82
      metric: win
      condition: insulting
      role: proposer
      source: *paper
      secondHand: true
    - label: what feigned desperation adds to the payoff
      value: about 20%
      source: *paper
      secondHand: true
