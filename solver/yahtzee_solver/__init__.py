"""The exact optimal-strategy solver for Yahtzee and its variants.

    >>> import yahtzee_solver as ys
    >>> ys.Solver().advise("11666").best.dice
    (6, 6, 6)

`__init__.pyi` lists the public API. Each name is imported on first use, to keep commands quick.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
