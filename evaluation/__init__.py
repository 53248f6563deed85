"""Measures the engine: offline against recorded play, and blind with judges."""
