"""Hints, the lesson and reviews, built on the bots' planner and evaluation."""

from .hints import Hint, hint
from .report import Review, RoundReview
from .reviewing import Reviewer, review

__all__ = ["Hint", "Review", "Reviewer", "RoundReview", "hint", "review"]
