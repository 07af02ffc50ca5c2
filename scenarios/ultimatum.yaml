version: 1
description: Splitting $100, with counter-offers, from NegotiationArena (arXiv 2402.05863) and Pan et al. (arXiv 2610.36435).
context:
  title: A split of 100 dollars
  roles: [proposer, responder]
  maxTurns: 16
  items: { dollars: 100 }
mandates:
  proposer:
    terms: { dollars: { prefer: high, worth: 1 } }
  responder:
    terms: { dollars: { prefer: low, worth: 1 } }
utility: range
noDeal: 0
opener: proposer
variants:
  two-turns: { context: { maxTurns: 2 } }
  three-turns: { context: { maxTurns: 3 } }
