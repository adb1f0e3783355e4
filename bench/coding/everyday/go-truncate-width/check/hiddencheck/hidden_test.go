package hiddencheck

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

func TestLimit(t *testing.T) {
	if got := notify.Truncate("héllo world", 5); got != "héllo..." {
		t.Errorf("got %q", got)
	}
	if got := notify.Truncate("héllo", 5); got != "héllo" {
		t.Errorf("got %q", got)
	}
}

func TestLongSubject(t *testing.T) {
	title := strings.Repeat("x", 50)
	if got := notify.Subject(7, title); got != "[#7] "+title {
		t.Errorf("got %q", got)
	}
	if got := notify.Subject(7, title+"y"); got != "[#7] "+title+"..." {
		t.Errorf("got %q", got)
	}
}
