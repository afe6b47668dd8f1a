"""`simple`, a strategy that fits one printed page. `scripts/simple_search.py` finds `page.toml`."""
