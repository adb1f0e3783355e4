// Package crawler plans batches of pages to fetch.
package crawler

import (
	"errors"
	"time"
)

// Config controls a crawl.
type Config struct {
	UserAgent string
	Workers   int
	Timeout   time.Duration
}

// Default returns the settings used when none are given.
func Default() Config {
	return Config{
		UserAgent: "crawler/1.0",
		Workers:   4,
		Timeout:   10 * time.Second,
	}
}

// Validate reports the first setting that cannot be used.
func (c Config) Validate() error {
	if c.UserAgent == "" {
		return errors.New("user agent is required")
	}
	if c.Timeout <= 0 {
		return errors.New("timeout must be positive")
	}
	return nil
}
