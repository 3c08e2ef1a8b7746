"""Generating, solving and summarising any number of seeded boards."""

from .run import sweep
from .summary import Summary

__all__ = ["Summary", "sweep"]
