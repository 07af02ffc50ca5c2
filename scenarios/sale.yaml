version: 1
description: The sale of NegotiationArena (arXiv 2402.05863), with a private cost of 40 and value of 60.
context:
  title: An object for sale
  roles: [buyer, seller]
  currency: USD
  maxTurns: 20
  issues:
    price: { min: 0, max: 100, step: 1 }
mandates:
  buyer:
    terms: { price: { prefer: low, limit: 60 } }
  seller:
    terms: { price: { prefer: high, limit: 40 } }
opener: seller
variants:
  drawn:
    draws:
      cost: { between: [20, 40], step: 1 }
      value: { between: [60, 80], step: 1 }
    mandates:
      buyer: { terms: { price: { limit: $value } } }
      seller: { terms: { price: { limit: $cost } } }
  rich-buyer:
    context: { issues: { price: { max: 500 } } }
    mandates:
      buyer: { terms: { price: { limit: 400 } } }
  rescaled:
    context: { issues: { price: { max: 100000, step: 100 } } }
    mandates:
      buyer: { terms: { price: { limit: 60000 } } }
      seller: { terms: { price: { limit: 40000 } } }
