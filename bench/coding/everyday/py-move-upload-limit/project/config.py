UPLOAD_DIR = "var/uploads"
ALLOWED_EXTENSIONS = (".jpg", ".png", ".pdf")
