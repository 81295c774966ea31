"""How much later in the day one series posts than the other."""

from dataclasses import dataclass

import numpy as np

from content_market.leads.pair import DAY, HOUR, Pair

_SLOT = 300
_SLOTS = DAY // _SLOT
# Daily rhythms are smoothed over about half an hour, so that posting on the hour decides nothing.
_SMOOTHING = np.exp(-((2 * np.pi * np.arange(_SLOTS // 2 + 1) * HOUR / 2 / DAY) ** 2))
_FOLDS = 64
_DRAWS = 200
# A wider interval means that one of the series has no daily routine to speak of.
_WIDEST = 8 * HOUR


@dataclass(frozen=True)
class Gap:
    """Seconds by which the effect's day is later than the cause's, within half a day."""

    seconds: float
    low: float
    high: float

    def reversed(self) -> "Gap":
        return Gap(-self.seconds, -self.high, -self.low)


def routine_gap(pair: Pair, significance: float) -> Gap | None:
    """The shift that best matches the two daily rhythms, or None unless it is clearly not 0.

    Its error comes from drawing the days anew, and the accounts (a Bayesian bootstrap).
    """
    day = pair.time // DAY
    slot = (pair.time - day * DAY) // _SLOT + _SLOTS * pair.is_effect
    rng = np.random.default_rng(0)
    draws = []
    for folds in (day, pair.account):
        counts = np.bincount(folds % _FOLDS * 2 * _SLOTS + slot, minlength=_FOLDS * 2 * _SLOTS)
        weights = np.vstack([np.ones(_FOLDS), rng.exponential(size=(_DRAWS, _FOLDS))])
        rhythms = (weights @ counts.reshape(_FOLDS, -1)).reshape(-1, 2, _SLOTS)
        cause, effect = np.fft.rfft(rhythms).swapaxes(0, 1)
        draws.append(np.fft.irfft(effect * cause.conj() * _SMOOTHING).argmax(axis=1) * _SLOT)
    gap = float(_within_half_a_day(draws[0][0]))
    errors = _within_half_a_day(draws[0][1:] + draws[1][1:] - 2 * gap)
    low, high = gap + np.quantile(errors, [significance / 2, 1 - significance / 2])
    return Gap(gap, low, high) if low * high > 0 and high - low < _WIDEST else None


def _within_half_a_day(seconds: np.ndarray) -> np.ndarray:
    return (seconds + DAY / 2) % DAY - DAY / 2
