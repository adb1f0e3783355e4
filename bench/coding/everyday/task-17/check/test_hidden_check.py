from config import DEFAULTS, load_config
from prune import plan

NAMES = [f"db-{n}.tar.gz" for n in range(8, 0, -1)]


def test_default():
    assert DEFAULTS["keep"] == 5
    assert load_config()["keep"] == 5


def test_override():
    for keep in (2, 7, 20):
        assert plan(NAMES[::-1], load_config('{"keep": %d}' % keep)) == (NAMES[:keep], NAMES[keep:])
