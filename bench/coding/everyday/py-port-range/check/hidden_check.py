import unittest

from server.parsing import parse_port
from server.settings import Settings, load_settings


class SettingsTest(unittest.TestCase):
    def test_defaults(self):
        self.assertEqual(load_settings(""), Settings())

    def test_values(self):
        self.assertEqual(load_settings("host = app\nport = 9000\ndebug = Yes"), Settings("app", 9000, True))

    def test_port_must_be_a_number(self):
        with self.assertRaises(ValueError):
            parse_port("http")

    def test_out_of_range(self):
        for value in ("0", "-1", "65536", " 80800 "):
            with self.assertRaises(ValueError):
                parse_port(value)
        with self.assertRaises(ValueError):
            load_settings("port = 80800")

    def test_bounds(self):
        self.assertEqual(parse_port("1"), 1)
        self.assertEqual(parse_port(" 65535 "), 65535)
