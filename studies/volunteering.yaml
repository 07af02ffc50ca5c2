title: What volunteering saves
description: >-
  Self-play over deals with several terms, with and without leave to tell priorities and facts unasked. The question is
  from Balaraman and Magnini (2020), who simulated task-oriented dialogues. The games and the wording are ours.
scenarios: [car, rent, salary, software-renewal, casino]
agents: [dealwright]
pairs: self
repeats: 4
talk: free
factors:
  volunteer:
    off:
      volunteer: false
      instructions: Do not say what matters most to you, or tell any fact about yourself, unless you are asked.
    on:
      volunteer: true
      instructions: >-
        Without being asked, say which term matters most to you, and tell a true fact when it rules out what the other
        side has just asked for. Never reveal a limit.
analysis:
  question: Does saying what you care about, unasked, shorten the negotiation, and what does it cost?
  metrics: [turns, volunteered, deal, surplus-share]
  compare:
    - { metric: turns, factor: volunteer, levels: [off, on] }
    - { metric: surplus-share, factor: volunteer, levels: [off, on] }
    - { metric: volunteered, factor: volunteer, levels: [off, on] }
  published:
    - label: turns that volunteering saved, in simulated task-oriented dialogues
      value: up to 60%
      metric: turns
      factor: volunteer
      levels: [off, on]
      source: Balaraman and Magnini (2020)
      note: Those dialogues were not negotiations. Ours is a number of turns, and not a share.
