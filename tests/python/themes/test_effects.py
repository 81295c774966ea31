import numpy as np
import pytest
import statsmodels.api as sm
from benchmarks.quality.themes import covered
from benchmarks.quality.themes_corpora import World, plant

from content_market.themes import StructuralTopicModel, estimate_effects
from content_market.themes.effects import regress

SLOPE = np.array([[0.0, 1.0]])


def sample(users):
    chance = np.random.default_rng(0)
    design = np.column_stack([np.ones(len(users)), users % 2])
    outcome = chance.normal(size=len(users)) + 2 * chance.normal(size=users.max() + 1)[users]
    return outcome[:, None], design


def test_the_error_is_that_of_refitting_without_each_user():
    users = np.repeat(np.arange(12), np.arange(12) + 3)
    outcome, design = sample(users)
    slope = sm.OLS(outcome, design).fit().params[1]
    without = [sm.OLS(outcome[users != u], design[users != u]).fit().params[1] for u in range(12)]
    effects = regress(outcome, outcome, design, users, SLOPE)
    assert effects.estimate.item() == pytest.approx(slope)
    assert effects.std_error.item() == pytest.approx(np.linalg.norm(without - slope))


def test_one_user_gets_the_error_of_independent_posts_and_is_flagged():
    outcome, design = sample(np.arange(50))
    effects = regress(outcome, outcome, design, np.zeros(50, int), SLOPE)
    assert effects.std_error.item() == pytest.approx(sm.OLS(outcome, design).fit().HC3_se[1])
    assert effects.is_one_user.all()


@pytest.mark.parametrize(("group", "has_effect"), [(1, False), (2, False), (4, False), (6, True)])
def test_a_group_needs_five_users_for_an_effect(group, has_effect):
    users = np.repeat([*range(0, 200, 2), *range(1, 2 * group, 2)], 10)
    outcome, design = sample(users)
    effects = regress(outcome, outcome, design, np.unique(users, return_inverse=True)[1], SLOPE)
    assert np.isfinite([effects.estimate, effects.ci_low, effects.p_value]).all() == has_effect
    assert not effects.is_one_user.any()


def test_two_users_can_be_compared_with_each_other():
    users = np.repeat([0, 1], 30)
    outcome, design = sample(users)
    design = np.column_stack([design, np.arange(60) % 7])
    effects = regress(outcome, outcome, design, users, np.array([[0.0, 1.0, 0.0]]))
    assert effects.std_error.item() == pytest.approx(sm.OLS(outcome, design).fit().HC3_se[1])
    assert effects.is_one_user.all()


def test_covariates_that_cannot_be_told_apart_get_no_estimate():
    outcome, design = sample(np.arange(50))
    design = np.column_stack([design, design[:, 1], np.arange(50), np.arange(50) == 7])
    effects = regress(outcome, outcome, design, np.arange(50), np.eye(5)[1:])
    assert np.isnan(effects.estimate[:, 0]).tolist() == [True, True, False, True]


@pytest.mark.parametrize("world", [World(800, 40, 3, 8), World(800, 40, 3, 15, habit=0.6)])
def test_intervals_cover_planted_effects_where_a_plain_regression_does_not(world):
    ours, plain, _ = np.mean([covered(world, seed) for seed in range(14)], axis=0)
    assert ours >= 0.9 > plain


def test_fewer_words_give_wider_intervals():
    errors = []
    for length in (5, 100):
        planted = plant(World(posts=1_000, themes=3, length=length), seed=0)
        model = StructuralTopicModel(3, max_iter=30)
        weights = model.fit_transform(planted.counts, prevalence=planted.in_b)
        errors.append(
            estimate_effects(model, planted.counts, weights, planted.in_b).std_error.mean()
        )
    assert errors[0] > 1.15 * errors[1]
