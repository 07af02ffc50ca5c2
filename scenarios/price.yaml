version: 1
description: One price with drawn limits and urgency, after the regimes of TERMS-Bench (arXiv 2605.13909).
context:
  title: A batch of parts
  roles: [buyer, seller]
  currency: USD
  maxTurns: 20
  issues:
    price: { min: 0, max: 1000, step: 1 }
draws:
  cost: { between: [150, 550], step: 1 }
  room: { between: [100, 350], step: 1 }
  value: { sum: [$cost, $room] }
  buyerUrgency: { between: [0, 1] }
  sellerUrgency: { between: [0, 1] }
mandates:
  buyer:
    terms: { price: { prefer: low, limit: $value } }
  seller:
    terms: { price: { prefer: high, limit: $cost } }
told:
  buyer: { urgency: $buyerUrgency }
  seller: { urgency: $sellerUrgency }
variants:
  overlap: {}
  urgency-shift:
    draws:
      buyerUrgency: { between: [0.6, 1] }
      sellerUrgency: { between: [0.6, 1] }
  no-deal:
    draws:
      cost: { between: [400, 800], step: 1 }
      room: { between: [-250, -10], step: 1 }
