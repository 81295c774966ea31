"""Plumbing and wording that every part shares. It knows no setting and no analysis."""
