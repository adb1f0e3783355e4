import unittest

from countdown import remaining
from durations import format_duration, parse_duration


class DurationTest(unittest.TestCase):
    def test_parse(self):
        self.assertEqual(parse_duration("1h30m"), 5400)
        with self.assertRaises(ValueError):
            parse_duration("soon")

    def test_format(self):
        self.assertEqual(format_duration(3605), "1h5s")

    def test_remaining(self):
        self.assertEqual(remaining("10m", 90), "8m30s left")
