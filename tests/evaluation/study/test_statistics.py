"""Every answer here is synthetic."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import special
from statsmodels.stats.sandwich_covariance import cov_cluster_2groups

import study_simulation
from codenames.errors import InvalidInputError
from evaluation.study.analysis import Finding, analyse
from evaluation.study.comparisons import agreement, bradley_terry
from evaluation.study.design import CONTROL, HUMAN, Format, Population
from evaluation.study.intervals import Sample, rate
from evaluation.study.judgements import Evidence, Judgement
from evaluation.study.planner import Goal, plan, synthetic_answers
from evaluation.study.report import study_report


def grid(judges, items):
    return np.divmod(np.arange(judges * items), items)


def arm(name, truth, judges=60, items=60, seed=0, rival=""):
    by, on = grid(judges, items)
    rng = np.random.default_rng([seed, *name.encode()])
    [values] = synthetic_answers(Population(0.3, 0.3), truth, by, on, 1, rng).values
    rows = zip(by, on, values, strict=True)
    return [Judgement(f"j{j}", f"i{i}", name, value, rival) for j, i, value in rows]


def report(*arms, format=Format.PAIRED, **fields):
    usual = {"title": "t", "margin": 0.1, "synthetic": True, "exclusions": {}, "notes": []}
    judgements = [judgement for rows in arms for judgement in rows]
    return analyse(Evidence(format=format, judgements=judgements, **{**usual, **fields}))


@pytest.mark.parametrize("case", study_simulation.CASES, ids=lambda case: case.name)
def test_the_interval_covers_the_truth_in_93_to_97_percent_of_studies(case):
    assert 0.93 <= study_simulation.coverage(case)[0] <= 0.97


def test_the_interval_on_the_gap_from_people_covers_too():
    assert 0.93 <= study_simulation.gap_coverage(30, 20, 0.15) <= 0.97


@pytest.mark.parametrize("format", [Format.PAIRED, Format.SINGLE])
def test_a_15_point_difference_is_found_80_percent_of_the_time_at_the_planned_size(format):
    goal = Goal(format, gap=0.15)
    size = plan(goal)
    assert study_simulation.success(goal, size.judges, size.items) == pytest.approx(0.8, abs=0.04)


def test_a_gap_as_large_as_the_margin_is_seldom_called_equivalent():
    sample = synthetic_answers(Population(), 0.4, *grid(50, 50), 2000, np.random.default_rng(0))
    assert np.mean(rate(sample).p_equivalent(0.5, 0.1) < 0.05) == pytest.approx(0.05, abs=0.015)


def test_the_planner_says_when_no_number_of_judges_is_enough():
    with pytest.raises(InvalidInputError, match="more items"):
        plan(Goal(margin=0.05), items=5)


def test_the_error_agrees_with_statsmodels():
    by, on = grid(40, 30)
    [values] = synthetic_answers(Population(), 0.4, by, on, 1, np.random.default_rng(1)).values
    [[variance]], _, _ = cov_cluster_2groups(sm.OLS(values, np.ones(len(values))).fit(), by, on)
    at_half = variance * 0.25 / values.var()
    assert rate(Sample(values, by, on)).error == pytest.approx(at_half**0.5, rel=1e-9)


def test_the_test_of_half_agrees_with_the_interval():
    found = rate(synthetic_answers(Population(), 0.25, *grid(6, 6), 2000, np.random.default_rng(0)))
    assert np.array_equal(found.p_different(0.5) < 0.05, (found.high < 0.5) | (found.low > 0.5))


@pytest.mark.parametrize(("answer", "interval"), [(0, (0, 0.1611)), (1, (0.8389, 1))])
def test_answers_that_are_all_alike_do_not_give_certainty(answer, interval):
    found = rate(Sample(np.full(600, float(answer)), *grid(30, 20)))
    assert (found.low, found.high) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize("size", [(1, 40), (40, 1), (1, 1)])
def test_one_judge_or_one_item_says_nothing(size):
    found = report(arm("g", 0.5, *size)).generators["g"]
    assert (found.ci95, found.verdict) == ((0, 1), Finding.TOO_FEW)


@pytest.mark.parametrize(
    ("tested", "control", "verdict", "why"),
    [
        ({"truth": 0.5}, 0.1, Finding.INDISTINGUISHABLE, "did catch the control"),
        ({"truth": 0.5}, 0.5, Finding.INCONCLUSIVE, "random clicking"),
        ({"truth": 0.5}, 0.44, Finding.INCONCLUSIVE, "random clicking"),
        ({"truth": 0.5}, None, Finding.INCONCLUSIVE, "there was no control"),
        ({"truth": 0.5, "judges": 6, "items": 6}, 0.1, Finding.INCONCLUSIVE, "too few"),
        ({"truth": 0.3, "judges": 4}, 0.1, Finding.TOO_FEW, "at least 5 judges"),
        ({"truth": 0.3}, 0.1, Finding.DISTINGUISHABLE, "less often"),
        ({"truth": 0.7}, 0.1, Finding.DISTINGUISHABLE, "more often"),
    ],
)
def test_indistinguishable_needs_equivalence_and_a_caught_control(tested, control, verdict, why):
    found = report(arm("g", **tested), arm(CONTROL, control) if control else []).generators["g"]
    assert found.verdict is verdict
    assert why in found.why


def test_the_single_format_is_measured_from_people_s_rate_and_not_from_half():
    arms = [arm(HUMAN, 0.7), arm("like", 0.7), arm("half", 0.5), arm(CONTROL, 0.5)]
    found = report(*arms, format=Format.SINGLE).generators
    assert {name: one.verdict for name, one in found.items()} == {
        HUMAN: Finding.BASELINE,
        "half": Finding.DISTINGUISHABLE,
        "like": Finding.INDISTINGUISHABLE,
        CONTROL: Finding.CAUGHT,
    }


def test_holm_s_correction_counts_the_generators_but_not_the_control():
    arms = {name: arm(name, truth, 20, 20) for name, truth in {"a": 0.3, "b": 0.42}.items()}
    alone = {name: report(rows).generators[name].p_different for name, rows in arms.items()}
    both = report(*arms.values(), arm(CONTROL, 0.1)).generators
    assert both["a"].p_different == pytest.approx(2 * alone["a"])
    assert both["b"].p_different == pytest.approx(alone["b"])


def test_bradley_terry_finds_the_strengths_that_made_the_answers():
    truth = {"a": 1.0, "b": -0.2, "c": -0.8}
    rng = np.random.default_rng(0)
    contests = [
        Judgement(f"j{j}", f"i{i}", x, float(rng.random() < special.expit(truth[x] - truth[y])), y)
        for x, y in ("ab", "ca", "bc")
        for j, i in zip(*grid(25, 25), strict=True)
    ]
    found = bradley_terry(contests)
    assert list(found) == ["a", "b", "c"]
    for name, one in found.items():
        assert one.ci95[0] < truth[name] < one.ci95[1] < one.ci95[0] + 0.35


def test_a_clean_sweep_has_a_finite_strength():
    found = bradley_terry([Judgement(f"j{n}", f"i{n}", "a", 1.0, "b") for n in range(10)])
    assert found["a"].strength == -found["b"].strength == pytest.approx(np.log(10.5 / 0.5) / 2)


def test_generators_against_each_other_are_never_called_indistinguishable():
    found = report(arm("a", 0.5, rival="b"), arm(CONTROL, 0.1, rival="a")).generators
    assert found["a"].rate + found["b"].rate == pytest.approx(1)
    assert found["a"].verdict is found["b"].verdict is Finding.INCONCLUSIVE


def test_agreement_is_krippendorff_s_alpha():
    votes = {"i1": [1, 1, 1], "i2": [1, 0], "i3": [0, 0], "alone": [1]}
    rows = [
        Judgement(f"j{n}", i, "g", v) for i, given in votes.items() for n, v in enumerate(given)
    ]
    # Of 7 pairable answers, 2 disagree with their partners. By chance 2 × 4 × 3 / 6 would.
    found = agreement(rows)
    assert (found.alpha, found.observed) == pytest.approx((1 - 2 / 4, 5 / 7))
    assert agreement(rows[:3]).alpha is None
    assert agreement(rows[-1:]) is None


def test_the_most_human_clue_is_the_best_supported_one():
    votes = {"many": [1] * 9 + [0], "few": [1, 1], "split": [1, 0], "bad": [0, 0, 0], "once": [1]}
    rows = [
        Judgement(f"j{n}", clue, "g", vote, clue=clue)
        for clue, given in votes.items()
        for n, vote in enumerate(given)
    ]
    found = report(rows)
    assert [one.clue for one in found.most_human] == ["many", "few"]
    assert [one.clue for one in found.least_human] == ["bad", "split"]


def test_the_html_report_has_charts_says_synthetic_and_keeps_text_as_text():
    name = "<script>alert(1)</script>"
    page = study_report(
        report(arm(name, 0.6, 6, 6, rival="b"), exclusions={"j9": "too fast"})
    ).to_html()
    assert page.count("<svg") == 2
    assert all(text in page for text in ("Synthetic test data", "Bradley–Terry", "too fast"))
    assert "<script" not in page
    assert "Too few data" in study_report(report()).to_html()
