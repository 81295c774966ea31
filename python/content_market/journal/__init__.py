"""Figures and tables as a journal wants them."""
