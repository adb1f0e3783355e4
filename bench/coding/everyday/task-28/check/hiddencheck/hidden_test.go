package hiddencheck

import (
	"testing"

	"example.com/semver"
)

func TestHiddenLess(t *testing.T) {
	order := []string{"0.9.9", "1.0.0", "1.0.2", "1.0.10", "1.2.0", "1.10.0", "2.0.0"}
	for i, x := range order {
		for j, y := range order {
			a, _ := semver.Parse(x)
			b, _ := semver.Parse(y)
			if a.Less(b) != (i < j) {
				t.Errorf("%s less than %s: got %v", x, y, a.Less(b))
			}
		}
	}
}
