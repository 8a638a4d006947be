"""The maths: plain functions on arrays, with no pictures, widgets or files."""
