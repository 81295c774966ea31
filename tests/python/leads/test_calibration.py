"""Small runs of the benchmarks in docs/methods.md."""

from dataclasses import replace

import pytest
from benchmarks.quality.leads import H1, H2, NO_INFLUENCE, WORLD, fired, run, shows

from content_market.simulation import h1, h2


@pytest.mark.parametrize("name", NO_INFLUENCE)
def test_without_influence_few_topics_fire(name):
    trials = run(replace(NO_INFLUENCE[name], topics=60), [H1, H2], range(2))
    # Of 240 tests at 5%, more than 9% fire once in 300 times.
    assert fired(trials[H1] + trials[H2]) < 0.09


@pytest.mark.parametrize(("lead", "planted", "other"), [(h1, H1, H2), (h2, H2, H1)])
def test_a_planted_lead_is_found_in_its_own_pair_and_topics(lead, planted, other):
    trials = run(replace(WORLD, leads=(lead(range(15), 0.8),)), [H1, H2], range(3))
    assert (shows(trials[planted]), shows(trials[other])) == (1, 0)
    assert fired(trials[planted], topics=slice(15)) > 0.6
    assert fired(trials[planted], topics=slice(15, None)) < 0.1
