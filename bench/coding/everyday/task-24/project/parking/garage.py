from .rates import fee


class GarageFull(Exception):
    pass


class Garage:
    def __init__(self, size):
        self.size = size
        self.spots = {}  # spot number -> (plate, minute of arrival)

    def free_spots(self):
        return self.size - len(self.spots)

    def park(self, plate, minute):
        for spot in range(1, self.size + 1):
            if spot not in self.spots:
                self.spots[spot] = (plate, minute)
                return spot
        raise GarageFull("no free spots")

    def leave(self, plate, minute):
        for spot, (parked, arrived) in self.spots.items():
            if parked == plate:
                del self.spots[spot]
                return fee(minute - arrived)
        raise KeyError(plate)
