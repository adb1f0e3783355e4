package spool

// Queue holds jobs in order of arrival.
type Queue struct {
	jobs []Job
}

// Push adds a job at the back.
func (q *Queue) Push(j Job) {
	q.jobs = append(q.jobs, j)
}

// Pop removes and returns the oldest job.
func (q *Queue) Pop() (Job, bool) {
	j := q.jobs[0]
	q.jobs = q.jobs[1:]
	return j, true
}

// Len is the number of waiting jobs.
func (q *Queue) Len() int {
	return len(q.jobs)
}
