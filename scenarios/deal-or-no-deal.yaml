version: 1
description: Books, hats and balls worth 10 points to each side, by the rules of Lewis et al. (EMNLP 2017).
context:
  title: Books, hats and balls
  roles: [A, B]
  maxTurns: 40
  items: { book: $pool.counts.0, hat: $pool.counts.1, ball: $pool.counts.2 }
draws:
  # Every item is of use to someone, and some item to both.
  pool:
    oneOf:
      - { counts: [1, 2, 2], a: [0, 0, 5], b: [4, 1, 2] }
      - { counts: [1, 2, 2], a: [6, 1, 1], b: [2, 0, 4] }
      - { counts: [2, 1, 2], a: [2, 2, 2], b: [3, 2, 1] }
      - { counts: [2, 1, 2], a: [3, 4, 0], b: [0, 8, 1] }
      - { counts: [3, 1, 1], a: [1, 5, 2], b: [2, 4, 0] }
      - { counts: [3, 1, 1], a: [0, 1, 9], b: [1, 6, 1] }
      - { counts: [1, 1, 4], a: [1, 1, 2], b: [4, 6, 0] }
      - { counts: [1, 1, 4], a: [0, 6, 1], b: [6, 4, 0] }
      - { counts: [2, 3, 1], a: [0, 2, 4], b: [2, 1, 3] }
      - { counts: [2, 3, 1], a: [0, 2, 4], b: [2, 2, 0] }
      - { counts: [1, 3, 2], a: [1, 1, 3], b: [8, 0, 1] }
      - { counts: [1, 3, 2], a: [3, 1, 2], b: [2, 2, 1] }
      - { counts: [2, 2, 2], a: [1, 4, 0], b: [1, 1, 3] }
      - { counts: [2, 2, 2], a: [2, 0, 3], b: [1, 3, 1] }
      - { counts: [4, 1, 1], a: [1, 1, 5], b: [0, 5, 5] }
      - { counts: [4, 1, 1], a: [0, 1, 9], b: [2, 0, 2] }
      - { counts: [1, 4, 2], a: [2, 1, 2], b: [10, 0, 0] }
      - { counts: [1, 4, 2], a: [8, 0, 1], b: [2, 1, 2] }
      - { counts: [3, 2, 2], a: [2, 2, 0], b: [0, 1, 4] }
      - { counts: [3, 2, 2], a: [2, 1, 1], b: [2, 0, 2] }
      - { counts: [2, 2, 3], a: [4, 1, 0], b: [0, 2, 2] }
      - { counts: [2, 2, 3], a: [1, 1, 2], b: [0, 5, 0] }
      - { counts: [3, 3, 1], a: [1, 1, 4], b: [0, 1, 7] }
      - { counts: [3, 3, 1], a: [0, 2, 4], b: [3, 0, 1] }
mandates:
  A:
    terms:
      book: { prefer: high, worth: $pool.a.0 }
      hat: { prefer: high, worth: $pool.a.1 }
      ball: { prefer: high, worth: $pool.a.2 }
  B:
    terms:
      book: { prefer: low, worth: $pool.b.0 }
      hat: { prefer: low, worth: $pool.b.1 }
      ball: { prefer: low, worth: $pool.b.2 }
utility: points
noDeal: 0
