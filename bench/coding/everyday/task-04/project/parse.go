// Package envfile reads files of KEY=value lines.
package envfile

import (
	"fmt"
	"strings"
)

// Parse returns the variables defined in text.
func Parse(text string) (Env, error) {
	env := Env{}
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		parts := strings.Split(line, "=")
		if len(parts) != 2 {
			return nil, fmt.Errorf("line %d: expected KEY=value", i+1)
		}
		env[strings.TrimSpace(parts[0])] = strings.TrimSpace(parts[1])
	}
	return env, nil
}
