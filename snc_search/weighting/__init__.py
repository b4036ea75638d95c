"""The second stage: weigh pairs of phrases, keep a backbone, and measure its robustness."""
