package classes_test

import (
	"slices"
	"testing"

	"fio-editor/internal/base/classes"
	"fio-editor/internal/testkit/leveltest"
)

func TestExportsOmitOnlyTheOptionalFieldsThatAreUnused(t *testing.T) {
	for name, c := range map[string]struct {
		reader classes.Reader
		want   []string
	}{
		"a plain light":    {read(t, "light"), []string{"aim", "cone", "flicker", "pattern", "softness"}},
		"a spot":           {read(t, "light", "cone=30"), []string{"aim", "flicker", "pattern"}},
		"a style of Quake": {read(t, "light", "style=3"), []string{"aim", "cone", "pattern", "softness"}},
		"a stated default": {read(t, "pickup", "reset_on_return=false"), []string{"taken_sprite"}},
		"a newer class":    {read(t, "game_item"), nil},
	} {
		var omitted []string
		for _, def := range c.reader.Builtin().Defs {
			if c.reader.ExportOmits(def.Name) {
				omitted = append(omitted, def.Name)
			}
		}
		slices.Sort(omitted)
		leveltest.Same(t, name, omitted, c.want)
	}
}
