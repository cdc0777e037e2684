package panics_test

import (
	"errors"
	"io"
	"log"
	"os"
	"strings"
	"testing"

	"fio-editor/internal/base/panics"
)

func TestAPanicBecomesAnErrorAndItsStackIsLoggedOnce(t *testing.T) {
	var out strings.Builder
	log.SetOutput(&out)
	defer log.SetOutput(os.Stderr)
	sites := map[panics.Site]bool{}
	for i := range 100 {
		err := panics.Catch(func() error { panic(i) })
		e, ok := errors.AsType[*panics.Error](err)
		if !ok || e.Value != i {
			t.Fatalf("got %v for the panic %d", err, i)
		}
		sites[e.Site] = true
	}
	other, _ := errors.AsType[*panics.Error](panics.Catch(func() error { panic("elsewhere") }))
	if len(sites) != 1 || sites[other.Site] {
		t.Errorf("one bug has %d sites, or shares one with another bug", len(sites))
	}
	if n := strings.Count(out.String(), "internal error"); n > 2 {
		t.Errorf("two bugs were logged %d times", n)
	}
}

func TestAnErrorPassesThrough(t *testing.T) {
	for _, want := range []error{nil, io.EOF} {
		if got := panics.Catch(func() error { return want }); !errors.Is(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
