package main

import (
	"sort"
	"strings"
)

type entry struct {
	word string
	n    int
}

// count returns the words of text, most frequent first.
func count(text string, minLen int) []entry {
	seen := map[string]int{}
	for _, word := range strings.Fields(strings.ToLower(text)) {
		if len(word) >= minLen {
			seen[word]++
		}
	}
	var entries []entry
	for word, n := range seen {
		entries = append(entries, entry{word, n})
	}
	sort.Slice(entries, func(i, j int) bool {
		if entries[i].n != entries[j].n {
			return entries[i].n > entries[j].n
		}
		return entries[i].word < entries[j].word
	})
	return entries
}
