import argparse

from counting import count_words


def main(argv=None):
    parser = argparse.ArgumentParser(description="Count the words in a text file.")
    parser.add_argument("path")
    parser.add_argument("--min-length", type=int, default=1, help="skip shorter words")
    args = parser.parse_args(argv)

    with open(args.path, encoding="utf-8") as file:
        counts = count_words(file.read(), args.min_length)
    for word, count in counts.most_common():
        print(f"{word} {count}")


if __name__ == "__main__":
    main()
