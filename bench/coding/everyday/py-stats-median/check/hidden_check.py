import unittest

import stats
from report import summary


class StatsTest(unittest.TestCase):
    def test_existing(self):
        self.assertEqual(stats.mean([1, 2, 6]), 3)
        self.assertEqual(summary([1, 2, 6]), "3 runs, mean 3.0 ms, spread 5.0 ms")
        for function in (stats.mean, stats.spread):
            with self.assertRaises(ValueError):
                function([])

    def test_median(self):
        values = [9, 1, 4]
        self.assertEqual(stats.median(values), 4)
        self.assertEqual(values, [9, 1, 4])
        self.assertEqual(stats.median([10, 1, 3, 2]), 2.5)
        self.assertEqual(stats.median([7]), 7)
        with self.assertRaises(ValueError):
            stats.median([])
