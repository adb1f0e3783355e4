import unittest
import inspect

import geo
import nearby
import routes


class Hidden(unittest.TestCase):
    def test_distance(self):
        self.assertAlmostEqual(geo.distance_km((60, 0), (60, 1)), 55.6, places=1)
        self.assertAlmostEqual(geo.distance_km((0, 0), (1, 0)), 111.19, places=2)
        self.assertEqual(geo.distance_km.__module__, "geo")

    def test_shared(self):
        for module in (routes, nearby):
            self.assertNotIn("def distance_km", inspect.getsource(module))
            self.assertTrue(any(v is geo or v is geo.distance_km for v in vars(module).values()))
