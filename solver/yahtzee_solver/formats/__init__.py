"""Competitions for several players: their referees, their strategies and their simulation.

A format (`formats`) is a *series* of games (`series`), and each game is a *contest* of one of a few
kinds (`totals`, `rounds`, `elimination`, `calls`, `wagers`). A contest both referees and says what
its player should aim for. All of it works on arrays with a row for each match, so the code that
scores one real match (`scorekeeping`) also scores thousands of simulated ones (`simulation`).
"""
