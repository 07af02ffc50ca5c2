"""Prints SciPy's tanh fits per CPU second, and its failures, for the series on standard input."""

import json
import sys
import time
import warnings
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import curve_fit  # type: ignore[import-untyped]

Vector: TypeAlias = NDArray[np.float64]
SECONDS = 3


def curve(x: Vector, a: float, b: float, c: float, d: float) -> Vector:
    return d + b * np.tanh(a * x - c)


def fits(y: Vector) -> bool:
    """One fit from an informed start: the ends give the height and level, and the bend is in the middle."""
    start = [4 / (len(y) - 1), (y[-1] - y[0]) / 2, 2, (y[0] + y[-1]) / 2]
    try:
        curve_fit(curve, np.arange(len(y), dtype=np.float64), y, p0=start)
    except RuntimeError:
        return False
    return True


def main() -> None:
    warnings.simplefilter("ignore")
    series = [np.array(offers, dtype=np.float64) for offers in json.load(sys.stdin)]
    failures = sum(not fits(y) for y in series)
    start, count = time.process_time(), 0
    while time.process_time() - start < SECONDS:
        for y in series:
            fits(y)
        count += len(series)
    print(json.dumps({"rate": count / (time.process_time() - start), "failures": failures}))


main()
