// Command wordfreq counts the words on standard input.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
)

func main() {
	minLen := flag.Int("minlen", 1, "ignore words shorter than this")
	flag.Parse()

	text, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range count(string(text), *minLen) {
		fmt.Printf("%d %s\n", e.n, e.word)
	}
}
