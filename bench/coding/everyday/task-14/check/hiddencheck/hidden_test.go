package hiddencheck

import (
	"testing"

	"example.com/spool"
)

func TestHiddenQueue(t *testing.T) {
	var q spool.Queue
	expect := func(f func() (spool.Job, bool), want spool.Job, wantOK bool, n int) {
		t.Helper()
		if j, ok := f(); j != want || ok != wantOK || q.Len() != n {
			t.Fatalf("got %v, %v, length %d", j, ok, q.Len())
		}
	}
	a, b := spool.Job{File: "a"}, spool.Job{File: "b"}
	expect(q.Pop, spool.Job{}, false, 0)
	expect(q.Peek, spool.Job{}, false, 0)
	q.Push(a)
	q.Push(b)
	expect(q.Peek, a, true, 2)
	expect(q.Pop, a, true, 1)
	expect(q.Peek, b, true, 1)
	expect(q.Pop, b, true, 0)
	expect(q.Pop, spool.Job{}, false, 0)
}
