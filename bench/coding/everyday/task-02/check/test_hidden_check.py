import unittest
import os
import tempfile

from bookmarks.model import Bookmark
from bookmarks.storage import load, save


class Hidden(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = os.path.join(folder.name, "m.json")

    def test_round_trip(self):
        self.assertEqual(Bookmark("u", "t").note, "")
        save(self.path, [Bookmark("u", "t", ["x"], note="read later"), Bookmark("v", "s")])
        self.assertEqual([(b.url, b.tags, b.note) for b in load(self.path)], [("u", ["x"], "read later"), ("v", [], "")])

    def test_old_file(self):
        with open(self.path, "w") as file:
            file.write('[{"url": "u", "title": "t", "tags": ["x"]}]')
        self.assertEqual([(b.title, b.tags, b.note) for b in load(self.path)], [("t", ["x"], "")])
