"""The one door to compiled code. `compiled.pyi` lists its names.

Importing Numba takes longer than giving advice. So code outside the engine imports this module and
calls `compiled.name(...)`, and Numba is imported at the first such call.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__package__, __file__)
