"""Finds the beauty in chess problems, studies and games, and explains it.

Every function takes its command's options as keywords: `mate=2`, `weights="problemist"`, `top=10`.
"""

from ._commands import annotate, compose, explain, fit, improve, mine, rank, score, solve, terms
from ._inputs import Text
from ._native import VERSION as __version__
from ._results import Fit, Result
from ._running import KrasaWarning

__all__ = [
    "Fit",
    "KrasaWarning",
    "Result",
    "Text",
    "__version__",
    "annotate",
    "compose",
    "explain",
    "fit",
    "improve",
    "mine",
    "rank",
    "score",
    "solve",
    "terms",
]
