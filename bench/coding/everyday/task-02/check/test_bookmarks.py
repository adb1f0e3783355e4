import os
import tempfile
import unittest

from bookmarks.model import Bookmark
from bookmarks.storage import load, save


class BookmarkTest(unittest.TestCase):
    def test_matches(self):
        self.assertTrue(Bookmark("https://example.com", "Tide Tables").matches("tide"))

    def test_round_trip(self):
        marks = [Bookmark("https://example.com", "Tide Tables", ["sea"])]
        with tempfile.TemporaryDirectory() as folder:
            path = os.path.join(folder, "marks.json")
            save(path, marks)
            self.assertEqual(load(path), marks)
