"""Competitions for several players: their referees, their strategies and their simulation.

A format (`catalogue`) is a series of games (`series`). Each game has a referee (`referees`), which
applies its rules and says who wins, and a way to play it (`strategies`). All of it works on arrays
with a row for each match, so the code that scores thousands of simulated matches (`simulation`)
also scores one real match, for the package `game`.
"""
