version: 1
description: Two campers divide food, water and firewood, by the rules of CaSiNo (Chawla et al., NAACL 2021).
context:
  title: Camping supplies
  roles: [A, B]
  maxTurns: 40
  items: { food: 3, water: 3, firewood: 3 }
draws:
  a: { shuffle: [5, 4, 3] }
  b: { shuffle: [5, 4, 3] }
mandates:
  A:
    terms:
      food: { prefer: high, worth: $a.0 }
      water: { prefer: high, worth: $a.1 }
      firewood: { prefer: high, worth: $a.2 }
  B:
    terms:
      food: { prefer: low, worth: $b.0 }
      water: { prefer: low, worth: $b.1 }
      firewood: { prefer: low, worth: $b.2 }
utility: points
noDeal: 5
