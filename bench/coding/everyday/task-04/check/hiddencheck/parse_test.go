package hiddencheck

import (
	"testing"

	"example.com/envfile"
)

func TestParse(t *testing.T) {
	env, err := envfile.Parse("MODE = dev\n\nWORKERS=4\n")
	if err != nil {
		t.Fatal(err)
	}
	if env.Get("MODE", "") != "dev" || env.Get("LANG", "en") != "en" {
		t.Errorf("got %v", env)
	}
}

func TestBadLine(t *testing.T) {
	if _, err := envfile.Parse("MODE"); err == nil {
		t.Error("want an error")
	}
}
