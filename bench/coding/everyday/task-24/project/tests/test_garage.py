import pytest

from parking.garage import Garage, GarageFull


def test_park_and_leave():
    garage = Garage(2)
    assert garage.park("KX-100", 0) == 1
    assert garage.leave("KX-100", 90) == 500
    assert garage.free_spots() == 2


def test_full():
    garage = Garage(1)
    garage.park("KX-100", 0)
    with pytest.raises(GarageFull):
        garage.park("KX-200", 5)
