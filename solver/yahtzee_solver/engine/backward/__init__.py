"""Backward induction, and the recurrences that it solves."""
