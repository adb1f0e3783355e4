import argparse

from logparse import read_entries


def main():
    parser = argparse.ArgumentParser(description="Print a log file in columns.")
    parser.add_argument("path")
    parser.add_argument("--no-time", action="store_true", help="hide timestamps")
    args = parser.parse_args()

    for entry in read_entries(args.path):
        line = f"{entry.level:<7} {entry.message}"
        if not args.no_time:
            line = f"{entry.time} {line}"
        print(line)


if __name__ == "__main__":
    main()
