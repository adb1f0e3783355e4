package crawler_test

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
