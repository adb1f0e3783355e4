package notify

import "fmt"

// Subject returns the subject line of a ticket's email.
func Subject(id int, title string) string {
	return fmt.Sprintf("[#%d] %s", id, Truncate(title))
}
