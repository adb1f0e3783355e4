import os
import subprocess
import sys
import tempfile
import unittest

from counting import count_words


class CountingTest(unittest.TestCase):
    def test_ignores_case(self):
        self.assertEqual(count_words("Tea, tea and TEA")["tea"], 3)

    def test_min_length(self):
        self.assertEqual(count_words("a big cat", 2), {"big": 1, "cat": 1})

    def run_cli(self, *options):
        with tempfile.TemporaryDirectory() as folder:
            path = os.path.join(folder, "words.txt")
            with open(path, "w") as file:
                file.write("pear fig a a a a apple apple apple fig")
            return subprocess.check_output([sys.executable, "cli.py", path, *options], text=True).splitlines()

    def test_top(self):
        self.assertEqual(self.run_cli("--top", "2"), ["a 4", "apple 3"])
        self.assertEqual(self.run_cli("--top", "1", "--min-length", "2"), ["apple 3"])
        self.assertEqual(len(self.run_cli("--top", "50")), 4)

    def test_without_top(self):
        self.assertEqual(self.run_cli(), ["a 4", "apple 3", "fig 2", "pear 1"])
