import pytest

from codenames.text import percent


@pytest.mark.parametrize(
    ("chance", "whole", "fine"),
    [
        (None, "–", "–"),
        (0, "0%", "0%"),
        (0.0004, "<1%", "<0.1%"),
        (0.004, "<1%", "0.4%"),
        (0.5, "50%", "50%"),
        (2 / 3, "67%", "66.7%"),
        (0.9996, ">99%", ">99.9%"),
        (1 - 1e-12, "100%", "100%"),
    ],
)
def test_only_a_certainty_is_shown_as_one(chance, whole, fine):
    assert (percent(chance), percent(chance, 1)) == (whole, fine)
