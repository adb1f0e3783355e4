import pytest

from config import load_config
from prune import plan


def test_oldest_expires():
    names = [f"db-2024010{n}.tar.gz" for n in range(1, 7)] + ["notes.txt"]
    kept, expired = plan(names, load_config())
    assert len(kept) == 5
    assert expired == ["db-20240101.tar.gz"]


def test_unknown_setting():
    with pytest.raises(ValueError):
        load_config('{"colour": "red"}')
