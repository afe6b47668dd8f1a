"""Programs that time the product. Run one as `python -m benchmarks.NAME`."""
