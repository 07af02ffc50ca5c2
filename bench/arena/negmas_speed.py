"""Plays Boulware against linear in NegMAS for some CPU seconds, on two profiles given as JSON on standard input."""

# mypy: disable-error-code="import-untyped, import-not-found"
import json
import sys
import time
from typing import TypedDict

from negmas import SAOMechanism, make_issue, make_os
from negmas.preferences import LinearAdditiveUtilityFunction
from negmas.sao import BoulwareTBNegotiator, LinearTBNegotiator


class Term(TypedDict):
    options: dict[str, float]


class Mandate(TypedDict):
    terms: dict[str, Term]
    walkAway: float


def main() -> None:
    job = json.load(sys.stdin)
    mandates: list[Mandate] = job["mandates"]
    space = make_os([make_issue(list(term["options"]), name) for name, term in mandates[0]["terms"].items()])
    utilities = [
        LinearAdditiveUtilityFunction(
            values=[term["options"] for term in mandate["terms"].values()],
            weights=[1.0] * len(mandate["terms"]),
            outcome_space=space,
            reserved_value=mandate["walkAway"],
        )
        for mandate in mandates
    ]
    games = turns = 0
    start = time.process_time()
    while time.process_time() - start < job["seconds"]:
        mechanism = SAOMechanism(outcome_space=space, n_steps=job["rounds"])
        seats = list(zip([BoulwareTBNegotiator(), LinearTBNegotiator()], utilities, strict=True))
        for negotiator, utility in seats if games % 2 == 0 else reversed(seats):
            mechanism.add(negotiator, ufun=utility)
        state = mechanism.run()
        games += 1
        # An acceptance is a turn, as it is in our count.
        turns += len(mechanism.extended_trace) + (state.agreement is not None)
    json.dump({"games": games, "turns": turns, "seconds": time.process_time() - start}, sys.stdout)


if __name__ == "__main__":
    main()
