// Package fx converts amounts between currencies.
package fx

import (
	"errors"

	"example.com/fx/rates"
)

// Convert changes amount from one currency into another.
func Convert(amount float64, from, to string) (float64, error) {
	if amount < 0 {
		return 0, errors.New("amount is negative")
	}
	euros := amount / rates.Rate(from)
	return euros * rates.Rate(to), nil
}
