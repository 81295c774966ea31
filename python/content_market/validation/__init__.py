"""Checks of a finished build's topics: sheets for coders, their scores, and help with issues."""
