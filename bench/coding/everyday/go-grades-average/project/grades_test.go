package grades_test

import (
	"testing"

	"example.com/grades"
)

func TestAverage(t *testing.T) {
	if got := grades.Average([]float64{70, 85}); got != 77.5 {
		t.Errorf("got %v", got)
	}
}

func TestLetter(t *testing.T) {
	for score, want := range map[float64]string{95: "A", 80: "B", 70: "C", 69: "F"} {
		if got := grades.Letter(score); got != want {
			t.Errorf("Letter(%v) = %s, want %s", score, got, want)
		}
	}
}
