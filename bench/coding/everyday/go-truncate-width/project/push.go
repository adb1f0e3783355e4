package notify

import "strings"

// Preview returns the one line shown in a push notification.
func Preview(body string) string {
	return Truncate(strings.Join(strings.Fields(body), " "))
}
