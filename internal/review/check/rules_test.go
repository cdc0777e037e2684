package check_test

import (
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/testkit/leveltest"
)

func TestWhatARuleLayerLacksIsListedAndCanBeMended(t *testing.T) {
	s := newSite(t)
	var source, layer document.ID
	s.do(t, func() {
		rule := document.NewRule(2)
		rule.Pattern[4], rule.Object.Class = document.Condition{Kind: document.IsValue, Value: 1}, "light"
		key := edit.AddSheet(s.tx, "rock", &document.Tileset{Image: "/rock.png", TileSize: image.Pt(16, 16)})
		content := document.Rules{Groups: []document.RuleGroup{{ID: 1, Name: "Lamps", Rules: []document.Rule{rule}}}}
		source = edit.AddLayer(s.tx, document.ValueLayer, document.ID{})
		layer = rules.AddLayer(s.tx, document.TileLayer, source, rules.AddSet(s.tx, "Cave", s.Level().Sheet(key).ID, content))
	})
	mend := func(want ...string) {
		t.Helper()
		leveltest.Same(t, "problems", lines(s.checker.Problems(), false), want)
		for range want {
			s.do(t, func() { s.checker.Problems()[0].Fix.Apply(s.tx) })
		}
		leveltest.Same(t, "problems after mending", lines(s.checker.Problems(), false), nil)
	}
	mend(`warning tile-rule rule set "Cave", rule 1 of "Lamps": it places an object, and no object layer follows these rules ` +
		`[Add an object layer]`)
	s.do(t, func() { rules.ChangeLink(s.tx, layer, func(l *document.LayerRules) { l.Mask = document.NewID() }) })
	mend(`warning tile-rule layer "Values tiles": the layer that masks its rules is missing, or is no plain tile layer [Use no mask]`)
	s.do(t, func() { s.tx.Delete(source) })
	const missing = `: the value layer that it follows is missing, so it stays as it is [Stop following rules]`
	mend(`warning tile-rule layer "Values objects"`+missing, `warning tile-rule layer "Values tiles"`+missing)
}
