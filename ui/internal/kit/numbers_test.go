package kit

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"
)

func TestALongNumberTakesWhatItsNeighboursCanSpare(t *testing.T) {
	for _, c := range []struct{ needs, want []float32 }{
		{[]float32{24, 30, 40}, []float32{50, 50, 50}},
		{[]float32{70, 30, 30}, []float32{70, 40, 40}},
		{[]float32{100, 100, 50}, []float32{60, 60, 30}},
	} {
		if got := divideWidth(150, c.needs); !slices.Equal(got, c.want) {
			t.Errorf("%v get %v, want %v", c.needs, got, c.want)
		}
	}
}

func TestANarrowFieldKeepsTheWholePartOfANumber(t *testing.T) {
	test.NewTempApp(t)
	for _, number := range []string{"-31234", "-31234.567891"} {
		if shown := fitNumber(number, 42).shorten(number, 42); !strings.HasPrefix(shown, "-31234") {
			t.Errorf("%s shows as %s", number, shown)
		}
	}
}
