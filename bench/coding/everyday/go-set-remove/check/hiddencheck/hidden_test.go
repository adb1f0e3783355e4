package hiddencheck

import (
	"strings"
	"testing"

	"example.com/tags"
)

func TestParse(t *testing.T) {
	got := strings.Join(tags.Parse("ui, bug,,ui").Sorted(), " ")
	if got != "bug ui" {
		t.Errorf("got %q", got)
	}
}

func TestRemove(t *testing.T) {
	set := tags.Parse("ui,bug,docs")
	if !set.Remove("bug") {
		t.Error("bug was there")
	}
	if set.Remove("bug") || set.Remove("other") || tags.NewSet().Remove("ui") {
		t.Error("removed an item that was not there")
	}
	if got := strings.Join(set.Sorted(), " "); got != "docs ui" {
		t.Errorf("got %q", got)
	}
}
