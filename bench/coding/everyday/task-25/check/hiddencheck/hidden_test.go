package hiddencheck

import (
	"testing"

	"example.com/tickets"
)

func TestHiddenMoves(t *testing.T) {
	all := []tickets.Status{tickets.Open, tickets.InProgress, tickets.Done, tickets.Blocked}
	names := []string{"open", "in progress", "done", "blocked"}
	allowed := []string{".xx.", "x.xx", "x...", ".x.."}
	for i, from := range all {
		if from.String() != names[i] {
			t.Errorf("got %s, want %s", from, names[i])
		}
		for j, to := range all {
			ticket := tickets.Ticket{Status: from}
			if err := ticket.Move(to); (err == nil) != (allowed[i][j] == 'x') {
				t.Errorf("%s to %s: %v", from, to, err)
			}
		}
	}
}
