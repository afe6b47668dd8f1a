"""Why a move is best: `facts.py` gathers the facts, and `sentences.py` words them."""
