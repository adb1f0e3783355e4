package tags_test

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
