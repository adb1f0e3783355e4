import unittest

from durations import format_duration, parse_duration
from jobs import Job


class DurationTest(unittest.TestCase):
    def test_parse(self):
        self.assertEqual([parse_duration(text) for text in ("90s", "5m", "2h")], [90, 300, 7200])

    def test_unknown_unit(self):
        with self.assertRaises(ValueError):
            parse_duration("3x")

    def test_format(self):
        self.assertEqual(format_duration(3605), "1h 5s")

    def test_status(self):
        self.assertEqual(Job("backup", "1h").status(600), "backup: next run in 50m")

    def test_days(self):
        self.assertEqual(parse_duration("2d"), 172800)
        self.assertEqual(Job("prune", "10d").interval, 864000)

    def test_zero(self):
        self.assertEqual(format_duration(0), "0s")
        self.assertEqual(format_duration(60), "1m")
