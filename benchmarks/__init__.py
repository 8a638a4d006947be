"""Timings for docs/performance.md."""
