// Package notify formats the messages sent when a ticket changes.
package notify

// Truncate shortens long text and marks the cut with "...".
func Truncate(s string) string {
	runes := []rune(s)
	if len(runes) <= 20 {
		return s
	}
	return string(runes[:20]) + "..."
}
