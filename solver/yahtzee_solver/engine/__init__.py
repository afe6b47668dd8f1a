"""The dynamic program. This package is the only home of Numba.

A *state* `s` is the start of a turn: the filled boxes, and counters such as the upper section's
sum. A turn ends in an *outcome* `o`, which is a box and what is written in it. The outcome pays
`payoff(s, o)`, and its *transition* leads to the state `next(s, o)`, which has one box fewer open.
With `R` rolls a turn, the value of a state under best play is

    worth(s, o)     = payoff(s, o) + value(next(s, o))
    stop(s, r, h)   = max of worth(s, o) over the outcomes that hand h may take on roll r
    hand(s, R, h)   = stop(s, R, h)
    hold(s, r, k)   = mean of hand(s, r + 1, h) over the hands h that the kept dice k can become
    hand(s, r, h)   = max(stop(s, r, h), max of hold(s, r, k) over the holds k within h)
    value(s)        = mean of hand(s, 1, h) over the first roll,  and 0 for a full card.

Only the first line belongs to the objective of the best mean. Another objective, such as the
probability of winning, replaces that line and keeps the turn. The states with equally many open
boxes form a *level*. *Backward induction* solves the levels from the full card back to the new
game, and a *forward pass* then carries probabilities from the new game to the full card.

    kernel/      one turn, compiled, for eight states or objectives at once
    space/       the numbering of the states, and their transitions
    run/         executors and forecasts
    backward/    backward induction and its recurrences
    forward/     best moves, sampled turns and forward passes, compiled
    numpy_turn   the same turn in NumPy, so that advice need not wait for the compiler
    games        a batch of games that its caller steps; `strategy` plays them
    compiled     the one door to compiled code, which imports Numba on first use

References: R. Bellman, Dynamic Programming (1957); T. Verhoeff, Optimal Solitaire Yahtzee
Strategies (1999); J. Glenn, An Optimal Strategy for Yahtzee (2006); J. Pawlewicz, Nearly Optimal
Computer Play in Multi-player Yahtzee (2010).
"""
