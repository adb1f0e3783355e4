from readings import load
from stats import mean_high, total_rain, wettest_day

DAYS = load(["day,rain_mm,high_c", "2024-04-01,0,14", "2024-04-02,6.5,10", "2024-04-03,1.5,12"])


def test_rain():
    assert total_rain(DAYS) == 8
    assert wettest_day(DAYS) == "2024-04-02"


def test_mean_high():
    assert mean_high(DAYS) == 12
    assert mean_high([]) is None
