"""The shipped data sets, and the reader for your own tables."""
