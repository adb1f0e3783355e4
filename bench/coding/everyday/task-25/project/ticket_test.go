package tickets_test

import (
	"testing"

	"example.com/tickets"
)

func TestMove(t *testing.T) {
	ticket := tickets.Ticket{ID: 7}
	if err := ticket.Move(tickets.Done); err != nil {
		t.Fatal(err)
	}
	if err := ticket.Move(tickets.InProgress); err == nil {
		t.Error("a finished ticket must be reopened first")
	}
}
