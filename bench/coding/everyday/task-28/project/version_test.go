package semver_test

import (
	"testing"

	"example.com/semver"
)

func TestNextMinor(t *testing.T) {
	v, err := semver.Parse("v1.4.2")
	if err != nil {
		t.Fatal(err)
	}
	if got := v.NextMinor().String(); got != "1.5.0" {
		t.Errorf("got %s, want 1.5.0", got)
	}
}

func TestParseRejectsText(t *testing.T) {
	if _, err := semver.Parse("latest"); err == nil {
		t.Error("want an error")
	}
}
