package loaders

import (
	"bytes"
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/export/pack"
	"fio-editor/internal/testkit/loadertest"
)

const root = "../../../"

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// commonCases returns the frozen bundles of version 1, new exports, and made and damaged bundles.
func commonCases(t *testing.T) []loadertest.Case {
	cases := slices.Concat(loadertest.Frozen(t, root+"testdata/v1"), loadertest.Made(t))
	for _, source := range []string{"saga.fioworld", "grove.fio", "meadow.fio", "beacon.fio", "tower.fio"} {
		var data bytes.Buffer
		must(0, must(pack.Build(document.PathOf(root+"testdata/v2/"+source), pack.Options{})).Write(&data))
		cases = append(cases, loadertest.Sound(t, source+".fiogame", data.Bytes()))
	}
	return cases
}
