// Package semver handles release numbers of the form major.minor.patch.
package semver

import "fmt"

// Version is a release number.
type Version struct {
	Major, Minor, Patch int
}

func (v Version) String() string {
	return fmt.Sprintf("%d.%d.%d", v.Major, v.Minor, v.Patch)
}

// NextMinor returns the first release of the next minor series.
func (v Version) NextMinor() Version {
	return Version{Major: v.Major, Minor: v.Minor + 1}
}
