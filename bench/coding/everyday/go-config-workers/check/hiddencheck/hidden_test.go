package hiddencheck

import (
	"testing"

	"example.com/crawler"
)

func TestPlan(t *testing.T) {
	batches, err := crawler.Plan(crawler.Default(), []string{"/a", "/b", "/c", "/d", "/e"})
	if err != nil || len(batches) != 4 || len(batches[0]) != 2 {
		t.Errorf("got %v, %v", batches, err)
	}
}

func TestUserAgentIsRequired(t *testing.T) {
	c := crawler.Default()
	c.UserAgent = ""
	if c.Validate() == nil {
		t.Error("want an error")
	}
}

func TestTimeout(t *testing.T) {
	c := crawler.Default()
	if c.Timeout.Seconds() != 30 {
		t.Errorf("got %v", c.Timeout)
	}
	c.Timeout = 0
	if c.Validate() == nil {
		t.Error("want an error")
	}
}

func TestWorkers(t *testing.T) {
	for workers, valid := range map[int]bool{-2: false, 0: false, 1: true, 8: true} {
		c := crawler.Default()
		c.Workers = workers
		if err := c.Validate(); (err == nil) != valid {
			t.Errorf("%d workers: %v", workers, err)
		}
	}
}
