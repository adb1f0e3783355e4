package hiddencheck

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestHiddenTop(t *testing.T) {
	bin := filepath.Join(t.TempDir(), "wordfreq")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", bin, "..").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	all := "3 a\n2 sea\n1 boat\n"
	for args, want := range map[string]string{
		"":                 all,
		"-top 0":           all,
		"-top 10":          all,
		"-top 2":           "3 a\n2 sea\n",
		"-top 1 -minlen 2": "2 sea\n",
	} {
		cmd := exec.Command(bin, strings.Fields(args)...)
		cmd.Stdin = strings.NewReader("boat a sea A Sea a")
		if out, err := cmd.Output(); err != nil || string(out) != want {
			t.Errorf("%q: got %q, %v", args, out, err)
		}
	}
}
