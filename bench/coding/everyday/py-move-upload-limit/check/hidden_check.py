import subprocess
import sys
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

    def test_in_config(self):
        import config

        self.assertEqual(config.MAX_UPLOAD_BYTES, 5 * 1024 * 1024)

    def test_both_follow_config(self):
        script = (
            "import config; config.MAX_UPLOAD_BYTES = 1024 * 1024; import forms, uploads;"
            "assert not uploads.accepts('a.png', 2 * 1024 * 1024);"
            "assert forms.upload_hint().endswith('up to 1 MB')"
        )
        subprocess.run([sys.executable, "-c", script], check=True)
