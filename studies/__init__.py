"""Programs that find the figures of the docs. Run one as `python -m studies.NAME`."""
