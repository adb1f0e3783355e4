package tags

import "strings"

// Parse reads a comma-separated list of tags.
func Parse(list string) *Set {
	set := NewSet()
	for _, part := range strings.Split(list, ",") {
		if tag := strings.TrimSpace(part); tag != "" {
			set.Add(tag)
		}
	}
	return set
}
