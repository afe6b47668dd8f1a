"""`simple`, a strategy that fits one printed page. `fitters/simple_search.py` finds `page.toml`."""
