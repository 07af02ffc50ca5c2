"""Times NegMAS's frontier and Nash point for two research profiles, given as JSON on standard input."""

# mypy: disable-error-code="import-untyped, import-not-found"
import json
import sys
import time
from typing import TypedDict

from negmas import make_issue, make_os
from negmas.preferences import LinearAdditiveUtilityFunction
from negmas.preferences.ops import nash_points, pareto_frontier


class Term(TypedDict):
    options: dict[str, float]


class Mandate(TypedDict):
    terms: dict[str, Term]
    walkAway: float


def solve(mandates: list[Mandate]) -> tuple[float, int, list[float]]:
    """The CPU milliseconds taken, the number of Pareto points and the Nash point."""
    issues = [make_issue(list(term["options"]), name) for name, term in mandates[0]["terms"].items()]
    space = make_os(issues)
    ufuns = [
        LinearAdditiveUtilityFunction(
            values=[term["options"] for term in mandate["terms"].values()],
            weights=[1.0] * len(issues),
            outcome_space=space,
            reserved_value=mandate["walkAway"],
        )
        for mandate in mandates
    ]
    start = time.process_time()
    frontier, _ = pareto_frontier(ufuns, outcomes=list(space.enumerate()))
    # Given the ranges, NegMAS need not search the outcomes again for them.
    ranges = [(mandate["walkAway"], 1.0) for mandate in mandates]
    nash, _ = nash_points(ufuns, frontier, ranges=ranges)[0]
    return 1000 * (time.process_time() - start), len(frontier), [float(utility) for utility in nash]


def main() -> None:
    request = json.load(sys.stdin)
    runs = [solve(request["mandates"]) for _ in range(request["runs"])]
    _, points, nash = runs[0]
    json.dump({"milliseconds": [run[0] for run in runs], "paretoPoints": points, "nash": nash}, sys.stdout)


if __name__ == "__main__":
    main()
