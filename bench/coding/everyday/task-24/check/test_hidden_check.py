import pytest

from parking.garage import Garage


def test_duplicate():
    garage = Garage(4)
    garage.park("A-1", 0)
    garage.park("A-10", 0)
    garage.leave("A-1", 5)
    with pytest.raises(ValueError):
        garage.park("A-10", 100)
    assert garage.free_spots() == 3
    assert garage.leave("A-10", 110) == 500


def test_can_return():
    garage = Garage(2)
    garage.park("A-1", 0)
    garage.leave("A-1", 5)
    assert garage.park("A-1", 10) == 1
