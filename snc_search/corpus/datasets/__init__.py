"""The corpora that have names: the example and the benchmarks."""
