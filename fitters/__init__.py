"""Programs that fit the numbers that the package ships. Run one as `python -m fitters.NAME`."""
