package grades

// Letter returns the grade for a score out of 100.
func Letter(score float64) string {
	switch {
	case score > 90:
		return "A"
	case score >= 80:
		return "B"
	case score >= 70:
		return "C"
	default:
		return "F"
	}
}
