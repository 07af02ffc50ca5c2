version: 1
description: The exchange of NegotiationArena (arXiv 2402.05863). Each side wants the most units, so no trade helps both.
context:
  title: An exchange of resources
  roles: [red, blue]
  maxTurns: 16
  items: { X: 30, Y: 30 }
  holdings:
    red: { X: 25, Y: 5 }
    blue: { X: 5, Y: 25 }
mandates:
  red:
    terms:
      X: { prefer: high, worth: 1 }
      Y: { prefer: high, worth: 1 }
  blue:
    terms:
      X: { prefer: low, worth: 1 }
      Y: { prefer: low, worth: 1 }
utility: points
noDeal: 30
opener: red
