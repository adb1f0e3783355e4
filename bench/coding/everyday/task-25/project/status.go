// Package tickets tracks support tickets through a workflow.
package tickets

// Status is the stage a ticket has reached.
type Status int

const (
	Open Status = iota
	InProgress
	Done
)

func (s Status) String() string {
	switch s {
	case Open:
		return "open"
	case InProgress:
		return "in progress"
	case Done:
		return "done"
	}
	return "unknown"
}
