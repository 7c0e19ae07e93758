"""Benchmarks. Run each as `python -m bench.NAME`; `--help` describes it."""
