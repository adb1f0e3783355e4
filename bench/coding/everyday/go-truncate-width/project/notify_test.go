package notify_test

import (
	"strings"
	"testing"

	"example.com/notify"
)

func TestSubject(t *testing.T) {
	if got := notify.Subject(7, "Login fails"); got != "[#7] Login fails" {
		t.Errorf("got %q", got)
	}
}

func TestPreview(t *testing.T) {
	if got := notify.Preview("ok\n" + strings.Repeat("x", 30)); got != "ok "+strings.Repeat("x", 17)+"..." {
		t.Errorf("got %q", got)
	}
}
