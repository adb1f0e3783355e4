package hiddencheck

import (
	"testing"

	"example.com/fx"
)

func TestConvert(t *testing.T) {
	got, err := fx.Convert(5, "USD", "SEK")
	if err != nil || got != 40 {
		t.Errorf("got %v, %v, want 40", got, err)
	}
}

func TestNegativeAmount(t *testing.T) {
	if _, err := fx.Convert(-1, "EUR", "USD"); err == nil {
		t.Error("want an error")
	}
}
