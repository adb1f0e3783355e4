package hiddencheck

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

func TestEmpty(t *testing.T) {
	if grades.Average(nil) != 0 || grades.Average([]float64{}) != 0 {
		t.Error("want 0")
	}
}

func TestNinety(t *testing.T) {
	if grades.Letter(90) != "A" || grades.Letter(89.5) != "B" {
		t.Error("an A starts at exactly 90")
	}
}
