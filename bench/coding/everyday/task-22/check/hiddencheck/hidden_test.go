package hiddencheck

import (
	"testing"

	"example.com/fx"
	"example.com/fx/rates"
)

func TestHiddenUnknown(t *testing.T) {
	if r, err := rates.Rate("USD"); r != 1.25 || err != nil {
		t.Errorf("got %v, %v", r, err)
	}
	if _, err := rates.Rate("ZZZ"); err == nil {
		t.Error("Rate: want an error")
	}
	for _, pair := range [][2]string{{"ZZZ", "EUR"}, {"EUR", "ZZZ"}} {
		if _, err := fx.Convert(1, pair[0], pair[1]); err == nil {
			t.Errorf("Convert %v: want an error", pair)
		}
	}
}
