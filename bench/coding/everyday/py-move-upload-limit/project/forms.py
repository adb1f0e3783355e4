from config import ALLOWED_EXTENSIONS

MAX_UPLOAD_BYTES = 5 * 1024 * 1024


def upload_hint():
    megabytes = MAX_UPLOAD_BYTES // (1024 * 1024)
    return f"{', '.join(ALLOWED_EXTENSIONS)} up to {megabytes} MB"
