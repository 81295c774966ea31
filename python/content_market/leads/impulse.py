"""The conventional analysis: a panel VAR with topic effects, and its impulse responses.

It follows Barberá and others (2019), "Who Leads? Who Follows?", for two series.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl
from numpy.lib.stride_tricks import sliding_window_view
from scipy.special import logit

from content_market.common.errors import UserError
from content_market.leads.controls import dealt_accounts

_DRAWS = 1_000
_FEWEST_ROWS_A_TERM = 3


@dataclass(frozen=True)
class Panel:
    """Rows of `is_effect`, `topic`, `bucket`, `account` and `amount`, over a span of buckets."""

    rows: pl.DataFrame
    is_observed: np.ndarray
    # Whether the amounts are shares already, and not counts.
    is_shares: bool = False

    def values(self) -> np.ndarray:
        """(series, topic, bucket): the log-odds of each topic's share; NaN where it is unknown.

        A lone topic of counts has no share, so it gets its logarithm.
        """
        topic = self.rows["topic"].rank("dense").to_numpy().astype(np.int64) - 1
        shape = 2, int(topic.max()) + 1, len(self.is_observed)
        cells = (self.rows["is_effect"].to_numpy(), topic, self.rows["bucket"].to_numpy())
        amounts = np.bincount(
            np.ravel_multi_index(cells, shape), self.rows["amount"].to_numpy(), np.prod(shape)
        ).reshape(shape)
        if self.is_shares:
            least = min(amounts[amounts > 0].min() / 2, 0.25)
            values = logit(amounts.clip(least, 1 - least))
        elif shape[1] == 1:
            values = np.log1p(amounts)
        else:
            values = logit((amounts + 0.5) / (amounts.sum(axis=1, keepdims=True) + 1))
        return np.where(self.is_observed, values, np.nan)

    def random_splits(self, runs: int, rng: np.random.Generator) -> Iterator["Panel"]:
        """Whole accounts are dealt or, without any, single posts. Shares cannot be dealt."""
        account, amount = (self.rows[name].to_numpy() for name in ("account", "amount"))
        effects = amount[self.rows["is_effect"].to_numpy()].sum()
        for _ in range(0 if self.is_shares else runs):
            if account.any():
                is_effect = dealt_accounts(account, np.bincount(account, amount), effects, rng)
                yield replace(self, rows=self.rows.with_columns(is_effect=is_effect))
                continue
            dealt = rng.binomial(amount.astype(np.int64), effects / amount.sum()) * 1.0
            sides = {False: amount - dealt, True: dealt}
            rows = (self.rows.with_columns(is_effect=side, amount=v) for side, v in sides.items())
            yield replace(self, rows=pl.concat(rows))


class PanelVar:
    """Both series on their last `lags` buckets and an effect for each topic, by least squares."""

    def __init__(self, values: np.ndarray, lags: int) -> None:
        from statsmodels.regression.linear_model import OLS

        terms = 2 * lags + values.shape[1]
        too_short = UserError(
            f"The span has too few observed buckets for a VAR with {lags} lags. Use fewer `lags`."
        )
        if values.shape[2] <= lags:
            raise too_short
        # (topic, bucket, lag, series), with lag 0 the present
        windows = sliding_window_view(values, lags + 1, axis=2)[..., ::-1].transpose(1, 2, 3, 0)
        windows = windows[:, ~np.isnan(windows).any(axis=(0, 2, 3))]
        if windows[..., 0, 0].size < max(_FEWEST_ROWS_A_TERM * terms, 1):
            raise too_short
        # Taking off each topic's means is the same as fitting its effect.
        rows = (windows - windows.mean(axis=1, keepdims=True)).reshape(-1, 2 * (lags + 1))
        self.lags, self.fits = lags, []
        for series in (0, 1):
            model = OLS(rows[:, series], rows[:, 2:], hasconst=False)
            model.df_resid = len(rows) - terms
            self.fits.append(model.fit())

    def p_value(self, shocked: int = 0) -> float:
        """Granger's F-test that the past of the `shocked` series does not predict the other."""
        return float(self.fits[1 - shocked].f_test(np.eye(2 * self.lags)[shocked::2]).pvalue)

    def responses(self, horizon: int, significance: float, rng: np.random.Generator) -> np.ndarray:
        """(3, bucket, responding series, shocked series): the running sum of the response to a
        one-off shock of 1, and the ends of its interval, from draws of the coefficients.
        """
        from statsmodels.tsa.vector_ar.var_model import ma_rep

        def summed(coefficients: Any) -> np.ndarray:
            by_lag = np.reshape(coefficients, (2, self.lags, 2)).swapaxes(0, 1)
            return ma_rep(by_lag, horizon).cumsum(axis=0)

        residuals = np.stack([fit.resid for fit in self.fits])
        errors = residuals @ residuals.T / self.fits[0].df_resid
        means = np.ravel([fit.params for fit in self.fits])
        covariance = np.kron(errors, self.fits[0].normalized_cov_params)
        draws = [summed(draw) for draw in rng.multivariate_normal(means, covariance, _DRAWS)]
        ends = np.quantile(draws, [significance / 2, 1 - significance / 2], axis=0)
        return np.stack([summed(means), *ends])
