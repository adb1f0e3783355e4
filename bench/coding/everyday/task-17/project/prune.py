def is_backup(name, config):
    return name.startswith(config["prefix"]) and name.endswith(config["suffix"])


def plan(names, config):
    """Return (kept, expired), newest first. Backup names sort by date."""
    backups = sorted((n for n in names if is_backup(n, config)), reverse=True)
    return backups[:5], backups[5:]
