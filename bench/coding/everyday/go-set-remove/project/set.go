// Package tags parses and stores the labels on a ticket.
package tags

import "sort"

// Set holds each tag once.
type Set struct {
	items map[string]struct{}
}

// NewSet returns an empty set.
func NewSet() *Set {
	return &Set{items: map[string]struct{}{}}
}

// Add puts item in the set.
func (s *Set) Add(item string) {
	s.items[item] = struct{}{}
}

// Sorted returns the items in alphabetical order.
func (s *Set) Sorted() []string {
	out := make([]string, 0, len(s.items))
	for item := range s.items {
		out = append(out, item)
	}
	sort.Strings(out)
	return out
}
