package tickets

import "fmt"

// Ticket is one support request.
type Ticket struct {
	ID     int
	Status Status
}

// Move changes the status if the workflow allows it.
func (t *Ticket) Move(to Status) error {
	if !canMove(t.Status, to) {
		return fmt.Errorf("ticket %d: cannot go from %s to %s", t.ID, t.Status, to)
	}
	t.Status = to
	return nil
}
