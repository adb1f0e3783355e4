import unittest

from nearby import closest_hut
from routes import route_length, walking_hours


class HikingTest(unittest.TestCase):
    def test_route(self):
        points = [(46.0, 8.0), (46.1, 8.0), (46.2, 8.0)]
        self.assertAlmostEqual(route_length(points), 22.24, places=2)
        self.assertEqual(walking_hours(points), 6)

    def test_closest(self):
        huts = {"Ridge": (46.5, 8.0), "Lake": (46.1, 8.1)}
        self.assertEqual(closest_hut((46.0, 8.0), huts), "Lake")
