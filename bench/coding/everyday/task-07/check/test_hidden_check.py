import unittest

from durations import format_duration, parse_duration


class Hidden(unittest.TestCase):
    def test_days(self):
        self.assertEqual(parse_duration("2d"), 172800)
        self.assertEqual(parse_duration("1d12h"), 129600)
        self.assertEqual(parse_duration("10d1m1s"), 864061)
        with self.assertRaises(ValueError):
            parse_duration("3x")

    def test_zero(self):
        self.assertEqual(format_duration(0), "0s")
        self.assertEqual(format_duration(60), "1m")
