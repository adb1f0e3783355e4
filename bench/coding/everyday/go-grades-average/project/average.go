// Package grades turns test scores into report card entries.
package grades

// Average returns the mean of the scores.
func Average(scores []float64) float64 {
	total := 0.0
	for _, score := range scores {
		total += score
	}
	return total / float64(len(scores))
}
