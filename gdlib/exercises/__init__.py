"""Exercises: their cases, hints and solutions, and the diagnosis of wrong answers."""
