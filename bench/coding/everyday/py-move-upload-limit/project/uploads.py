from config import ALLOWED_EXTENSIONS, UPLOAD_DIR

MAX_UPLOAD_BYTES = 5 * 1024 * 1024


def accepts(filename, size):
    return filename.lower().endswith(ALLOWED_EXTENSIONS) and size <= MAX_UPLOAD_BYTES


def destination(upload_id, extension):
    return f"{UPLOAD_DIR}/{upload_id}{extension}"
