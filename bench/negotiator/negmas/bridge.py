"""Seats agents in NegMAS's own alternating-offers mechanism.

Reads one job as JSON on standard input (see ../negmas.ts) and prints one result a line. An agent is `dealwright`,
`stonewall`, or the dotted path of a NegMAS negotiator class.
"""

from __future__ import annotations

import contextlib
import importlib
import json
import random
import subprocess
import sys
import warnings
from typing import Any

import numpy
from negmas import ResponseType, SAOMechanism, SAONegotiator, make_issue, make_os
from negmas.preferences import LinearAdditiveUtilityFunction

Json = dict[str, Any]
Outcome = tuple[str, ...]


class Program:
    """A program that speaks the agent protocol: one request a line, one reply a line."""

    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, request: Json) -> Json:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(request), file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        reply: Json = json.loads(line) if line else {"error": "it has exited"}
        if "error" in reply:
            # Not an Exception, so that a fault of ours is never scored as a game without a deal.
            raise SystemExit(f"The agent failed: {reply['error']}")
        return reply


class Bridged(SAONegotiator):
    """Passes NegMAS's turns to a program, which is told its own mandate and the offers, and nothing of its opponent."""

    def __init__(self, program: Program, request: Json) -> None:
        super().__init__()
        self.program = program
        self.request = request
        self.names = list(request["mandate"]["terms"])
        self.turns: list[Json] = []
        self.counter: Json | None = None

    def move(self) -> Json:
        reply = self.program.ask({**self.request, "turns": self.turns})
        self.turns.append(
            {"speaker": self.request["you"], "act": reply["act"], "offer": reply.get("offer"), "text": ""}
        )
        return reply

    def respond(self, state: Any, source: str | None = None) -> Any:
        if state.current_offer is None:
            return ResponseType.REJECT_OFFER
        offer = dict(zip(self.names, state.current_offer, strict=True))
        self.turns.append({"speaker": "other", "act": "offer", "offer": offer, "text": ""})
        self.counter = self.move()
        answers = {"accept": ResponseType.ACCEPT_OFFER, "quit": ResponseType.END_NEGOTIATION}
        return answers.get(self.counter["act"], ResponseType.REJECT_OFFER)

    def propose(self, state: Any, dest: str | None = None) -> Outcome | None:
        reply, self.counter = self.counter or self.move(), None
        return tuple(reply["offer"][name] for name in self.names) if reply["act"] == "offer" else None


class Stonewall(SAONegotiator):
    """Repeats its best offer, and on its last turn takes anything that is no worse than no deal."""

    def respond(self, state: Any, source: str | None = None) -> Any:
        is_last = state.step >= self.nmi.n_steps - 1
        least = self.ufun.reserved_value if is_last else self.ufun(self.propose(state))
        is_enough = state.current_offer is not None and self.ufun(state.current_offer) >= least
        return ResponseType.ACCEPT_OFFER if is_enough else ResponseType.REJECT_OFFER

    def propose(self, state: Any, dest: str | None = None) -> Outcome:
        best: Outcome = self.ufun.extreme_outcomes()[1]
        return best


def utility_of(mandate: Json, space: Any) -> Any:
    """Built from the values that Dealwright loaded, since NegMAS reads Genius files differently from Genius."""
    tables = [term["options"] for term in mandate["terms"].values()]
    weights = [max(table.values()) for table in tables]
    values = [{name: worth / (top or 1) for name, worth in table.items()} for table, top in zip(tables, weights)]
    return LinearAdditiveUtilityFunction(values, weights, outcome_space=space, reserved_value=mandate["walkAway"])


def negotiator(name: str, mandate: Json, game: Json, program: Program) -> Any:
    if name == "dealwright":
        request = {"id": game["id"], "you": mandate["role"], "mandate": mandate, "maxTurns": 2 * game["rounds"]}
        return Bridged(program, {**request, "seed": game["seed"], "acts": ["offer", "accept", "quit"]})
    if name == "stonewall":
        return Stonewall()
    module, _, class_name = name.rpartition(".")
    return getattr(importlib.import_module(module), class_name)()


def play(game: Json, profiles: list[Json], program: Program) -> Json:
    """The first agent opens, with the profile that `game["profile"]` names."""
    random.seed(game["seed"])
    numpy.random.seed(game["seed"])
    mandates = [profiles[game["profile"]], profiles[1 - game["profile"]]]
    space = make_os([make_issue(list(term["options"]), name) for name, term in profiles[0]["terms"].items()])
    utilities = [utility_of(mandate, space) for mandate in mandates]
    mechanism = SAOMechanism(outcome_space=space, n_steps=game["rounds"])
    deal, raised = None, False
    try:
        for name, mandate, utility in zip(game["agents"], mandates, utilities, strict=True):
            mechanism.add(negotiator(name, mandate, game, program), ufun=utility)
        state = mechanism.run()
        deal, raised = state.agreement, state.has_error
    except Exception:  # noqa: BLE001 - some competition agents raise now and then, and that game has no deal
        raised = True
    scores = [float(utility(deal) if deal else utility.reserved_value) for utility in utilities]
    return {**game, "utilities": scores, "agreed": deal is not None, "raised": raised}


def main() -> None:
    warnings.simplefilter("ignore")
    job = json.load(sys.stdin)
    program = Program(job["command"])
    for number, game in enumerate(job["games"]):
        # Some agents print, and standard output is for results.
        with contextlib.redirect_stdout(sys.stderr):
            result = play({**game, "id": f"game-{number}"}, job["profiles"][game["scenario"]], program)
        print(json.dumps(result), flush=True)


if __name__ == "__main__":
    main()
