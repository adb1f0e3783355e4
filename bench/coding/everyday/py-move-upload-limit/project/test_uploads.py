import unittest

from forms import upload_hint
from uploads import accepts, destination


class UploadTest(unittest.TestCase):
    def test_accepts(self):
        self.assertTrue(accepts("scan.PDF", 5 * 1024 * 1024))
        self.assertFalse(accepts("scan.pdf", 5 * 1024 * 1024 + 1))
        self.assertFalse(accepts("notes.txt", 10))

    def test_destination(self):
        self.assertEqual(destination(7, ".png"), "var/uploads/7.png")

    def test_hint(self):
        self.assertEqual(upload_hint(), ".jpg, .png, .pdf up to 5 MB")
