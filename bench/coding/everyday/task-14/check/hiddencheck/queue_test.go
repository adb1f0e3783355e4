package hiddencheck

import (
	"testing"

	"example.com/spool"
)

func TestOldestFirst(t *testing.T) {
	var q spool.Queue
	q.Push(spool.Job{File: "map.pdf", Pages: 3})
	q.Push(spool.Job{File: "menu.pdf", Pages: 1})
	j, ok := q.Pop()
	if !ok || j.File != "map.pdf" || j.Sheets() != 2 {
		t.Errorf("got %v, %v", j, ok)
	}
	if q.Len() != 1 {
		t.Errorf("Len = %d, want 1", q.Len())
	}
}
