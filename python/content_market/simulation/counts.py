"""How many posts each group makes in each topic and step of time."""

from dataclasses import dataclass

import numpy as np

from content_market.simulation.accounts import Accounts, make_accounts
from content_market.simulation.world import SERIES, Lead, World

# The shape of the gamma distribution of a post's appeal: a few posts get most retweets.
APPEAL_SHAPE = 0.7


@dataclass(frozen=True)
class Counts:
    """Arrays end in (step, topic). Groups are the core, then the periphery."""

    supply: np.ndarray  # (group, ...)
    outside_retweets: np.ndarray  # (group, ...)
    retweets: np.ndarray  # (group, parent's group, ...)
    appeal: np.ndarray  # (group, ...): the summed appeal of that supply
    news: np.ndarray  # by how many times its usual rate the news lifts a topic
    is_observed: np.ndarray  # (step,)
    accounts: tuple[Accounts, Accounts]


def simulate_counts(world: World, seed: int = 0) -> Counts:
    """Run the community one step at a time. Each step sees only the steps before it."""
    rng = np.random.default_rng(seed)
    accounts = make_accounts(world, rng, is_core=True), make_accounts(world, rng, is_core=False)
    activity = _activity(world, accounts)
    news = _news(world, rng)
    rates = activity * _interest(world, np.log1p(news), rng) / world.steps_per_day
    rates *= np.array([*world.supply, *world.outside_retweets])[:, None]

    # Echo rates are (step, group, parent's group, topic), per unit of appeal still in the feed.
    fading = np.exp(-1 / world.in_steps(world.echo_hours))
    per_post = np.array([world.retweets_of_core, world.retweets_of_periphery]).T
    per_post[0, 0] *= world.core > 1
    per_post[1, 1] *= world.periphery > 1
    echo_rates = activity[:, 2:, None] * per_post[:, :, None] * (1 - fading)

    strengths = _strengths(world)
    has_leads = strengths.any()
    window = max(1, round(world.in_steps(world.lead_hours)))
    usual = rates.mean(axis=0)
    usual[2:] += per_post @ usual[:2]
    usual *= window
    recent = usual.copy()

    fresh = np.zeros(rates.shape, dtype=np.int32)
    totals = np.zeros(rates.shape, dtype=np.int32)
    retweets = np.zeros(echo_rates.shape, dtype=np.int32)
    appeal = np.zeros((world.steps, 2, world.topics))
    feed = np.zeros((2, world.topics))
    lift = np.ones((4, world.topics))
    for step in range(world.steps):
        if has_leads:
            # The cap keeps a loop of strong leads from running away.
            surprise = np.log((recent + 1) / (usual + 1)).clip(max=2.5)
            lift = np.exp((strengths * surprise).sum(axis=1))
        totals[step] = fresh[step] = rng.poisson(rates[step] * lift)
        appeal[step] = rng.standard_gamma(APPEAL_SHAPE * fresh[step, :2]) / APPEAL_SHAPE
        feed = feed * fading + appeal[step]
        retweets[step] = rng.poisson(echo_rates[step] * feed * lift[2:, None])
        if has_leads:
            totals[step, 2:] += retweets[step].sum(axis=1)
            recent += totals[step] - (totals[step - window] if step >= window else usual / window)

    is_observed = np.ones(world.days, dtype=bool)
    is_observed[rng.choice(world.days, world.missing_days, replace=False)] = False
    return Counts(
        supply=np.moveaxis(fresh[:, :2], 0, -2),
        outside_retweets=np.moveaxis(fresh[:, 2:], 0, -2),
        retweets=np.moveaxis(retweets, 0, -2),
        appeal=np.moveaxis(appeal, 0, -2),
        news=news,
        is_observed=is_observed.repeat(world.steps_per_day),
        accounts=accounts,
    )


def _strengths(world: World) -> np.ndarray:
    """(effect, cause, topic)"""
    habit = Lead("core_supply", "core_supply", tuple(range(world.topics)), world.habit)
    strengths = np.zeros((4, 4, world.topics))
    for lead in (*world.leads, habit):
        effect, cause = SERIES.index(lead.effect), SERIES.index(lead.cause)
        strengths[effect, cause, list(lead.topics)] += lead.strength
    return strengths


def _activity(world: World, accounts: tuple[Accounts, Accounts]) -> np.ndarray:
    """Who is awake and who is present, by (step, series, topic)."""
    hours = (np.arange(world.steps) + 0.5) * 24 / world.steps_per_day
    series = []
    for measure in range(2):
        for group, ahead in enumerate([world.core_hours_ahead, 0.0]):
            local = hours + ahead
            rhythm = 1 + 0.8 * np.cos(2 * np.pi * (local - 16) / 24)
            rhythm *= np.where((local // 24 + world.start.weekday()) % 7 >= 5, 0.7, 1.12)
            present = accounts[group].activity(measure).repeat(world.steps_per_day, axis=0)
            series.append(rhythm[:, None] * present)
    return np.stack(series, axis=1)


def _news(world: World, rng: np.random.Generator) -> np.ndarray:
    shape = world.steps, world.topics
    breaks = rng.random(shape) < world.news_per_day / world.steps_per_day
    sizes = np.zeros(shape)
    sizes[breaks] = rng.exponential(world.news_size, breaks.sum())
    return _fade(sizes, np.exp(-1 / world.in_steps(world.news_hours)))


def _interest(world: World, news: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """How much each series cares for each topic, by (step, series, topic). `news` is in logs."""
    late = np.roll(news, round(world.in_steps(world.core_news_delay_hours)), axis=0)
    interest = np.stack([late, news, late, news], axis=1) * np.array(world.news_response)[:, None]
    if world.news_response_spread:
        interest *= rng.lognormal(0, world.news_response_spread, (4, world.topics))
    interest += _wander(world, rng, world.whims, world.whim_hours)
    if any(world.drift):
        interest += np.tile(_wander(world, rng, world.drift, 24 * world.drift_days), (1, 2, 1))
    interest += rng.normal(-(world.topic_spread**2) / 2, world.topic_spread, world.topics)
    return np.exp(interest) * _lives(world, rng)[:, None]


def _lives(world: World, rng: np.random.Generator) -> np.ndarray:
    """A mortal topic bursts out on some day, and has all but died some weeks later."""
    age = np.arange(world.steps)[:, None] / world.steps - rng.uniform(-0.1, 0.8, world.topics)
    life = (age > 0) * 4 * np.exp(-age / rng.uniform(0.05, 0.3, world.topics)) + 0.01
    return np.where(rng.random(world.topics) < world.mortal_topics, life, 1.0)


def _wander(
    world: World, rng: np.random.Generator, spreads: tuple[float, ...], hours: float
) -> np.ndarray:
    """Stationary AR(1) noise whose exponential has a mean of 1, by (step, spread, topic)."""
    memory = np.exp(-1 / world.in_steps(hours))
    shocks = rng.standard_normal((world.steps, len(spreads), world.topics))
    shocks[1:] *= np.sqrt(1 - memory**2)
    spread = np.array(spreads)[:, None]
    return _fade(shocks, memory) * spread - spread**2 / 2


def _fade(shocks: np.ndarray, memory: float) -> np.ndarray:
    """Add to each step, in place, what is left of the steps before it."""
    for step in range(1, len(shocks)):
        shocks[step] += memory * shocks[step - 1]
    return shocks
