"""The `gdlib` command."""
