// Package spool queues print jobs.
package spool

// Job is a document waiting to be printed.
type Job struct {
	File  string
	Pages int
	Held  bool
}

// Sheets is the paper the job needs when printed on both sides.
func (j Job) Sheets() int {
	return (j.Pages + 1) / 2
}
