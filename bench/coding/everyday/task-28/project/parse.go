package semver

import (
	"fmt"
	"strings"
)

// Parse reads a version such as "1.4.2" or "v1.4.2".
func Parse(text string) (Version, error) {
	var v Version
	_, err := fmt.Sscanf(strings.TrimPrefix(text, "v"), "%d.%d.%d", &v.Major, &v.Minor, &v.Patch)
	if err != nil {
		return Version{}, fmt.Errorf("bad version %q: %w", text, err)
	}
	return v, nil
}
