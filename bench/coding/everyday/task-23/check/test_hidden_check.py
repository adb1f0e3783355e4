import pytest

from readings import Reading
from stats import longest_dry_spell


@pytest.mark.parametrize("rain, want", [([], 0), ([1, 2], 0), ([0, 0, 3, 0], 2), ([0, 0.2, 0, 0, 0], 3), ([0], 1), ([4, 0, 0, 1, 0, 0, 2], 2)])
def test_spell(rain, want):
    days = [Reading(f"2024-05-{n:02}", float(mm), 15.0) for n, mm in enumerate(rain, 1)]
    assert longest_dry_spell(days) == want
