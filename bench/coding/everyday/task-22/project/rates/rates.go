// Package rates holds the exchange rates.
package rates

var perEuro = map[string]float64{
	"EUR": 1,
	"USD": 1.25,
	"SEK": 10,
}

// Rate returns how many units of the currency one euro buys.
func Rate(code string) float64 {
	return perEuro[code]
}
