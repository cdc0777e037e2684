package ruletool_test

import (
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/editing/rules/assist"
	"fio-editor/internal/editing/rules/rulecmd"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/ruletool"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// bar returns a row of four values, whose ends rules draw as a and whose middle as b. Its Ground is the rule layer.
func bar(t *testing.T) (*tooltest.Editor, []document.Rule) {
	ed := tooltest.New(t)
	picks := assist.Picks{Value: 1, MirrorX: true}
	picks.Tiles[assist.Left] = []document.RuleTile{{Tile: tooltest.Tile('a').Tile()}}
	picks.Tiles[assist.Fill] = []document.RuleTile{{Tile: tooltest.Tile('b').Tile()}}
	added, err := rulecmd.Add(ed.Session, rulecmd.Addition{Sheet: tooltest.SheetKey, Name: "Rock", Rules: picks.Rules()})
	ed.Must(err)
	ed.Must(ed.Do("Paint", func(tx *undo.Tx) {
		for x := range 4 {
			tx.SetCell(added.Source, image.Pt(x, 0), document.ValueCell(1))
		}
	}))
	ed.Ground = added.Layer
	ed.SetLayer(added.Layer)
	return ed, ed.Level().RuleSets()[0].Rules.Groups[0].Rules
}

func TestWhyNamesTheRuleUnderThePointer(t *testing.T) {
	ed, list := bar(t)
	var clicked int
	ed.Prompt(ruletool.Why(func(reasons []ruletool.Reason) { clicked = reasons[0].Tiles[0].Rule.ID }))
	leveltest.Same(t, "end", ed.MarksAt(ed.Cell(3, 0)).Labels[0].Text, "Values tiles: Rock › Left edge, mirrored")
	leveltest.Same(t, "air", ed.MarksAt(ed.Cell(3, 2)).Labels[0].Text, "Values tiles: No rule draws here")
	ed.Drag(ed.Cell(1, 0))
	leveltest.Same(t, "rule", clicked, list[1].ID)
	leveltest.Same(t, "labels afterwards", len(ed.MarksAt(ed.Cell(3, 0)).Labels), 0)
}

func TestARuleTintsTheCellsThatItDraws(t *testing.T) {
	ed, list := bar(t)
	tinted := func(ids ...int) int {
		ruletool.ShowMatches(ed.Controller, ed.Ground, ids)
		return len(ed.MarksAt(ed.Cell(0, 3)).Triangles) / 2
	}
	leveltest.Same(t, "cells", []int{tinted(list[1].ID), tinted(list[0].ID, list[1].ID), tinted()}, []int{2, 4, 0})
}

func TestPinsShowAndAreGivenBackToTheRules(t *testing.T) {
	ed, _ := bar(t)
	ed.Must(ed.Do("Paint", func(tx *undo.Tx) { tx.SetCell(ed.Ground, image.Pt(1, 0), tooltest.Tile('c')) }))
	ed.Use(ruletool.Pin)
	leveltest.Same(t, "folded corners", len(ed.MarksAt(ed.Cell(0, 3)).Triangles), 1)
	ed.OneStep("Pin cells", func() { ed.Drag(ed.Cell(2, 0), ed.Cell(3, 0)) })
	leveltest.Same(t, "pins", len(rules.Pins(ed.Level(), ed.Layer())), 3)
	ed.OneStep("Unpin cells", func() { ed.DragWith(tool.Right, ed.Cell(0, 0), ed.Cell(2, 0)) })
	leveltest.Same(t, "the rules' tile", ed.Level().Cell(ed.Ground, image.Pt(1, 0)), tooltest.Tile('b'))
	ed.OneStep("Unpin cells", func() { ed.Must(rulecmd.Unpin(ed.Session, ed.Ground, nil)) })
	leveltest.Same(t, "pins", len(rules.Pins(ed.Level(), ed.Layer())), 0)
}

func TestAHiddenValueThatGetsNoTileShowsWhileItsLayerIsActive(t *testing.T) {
	ed, _ := bar(t)
	source := ed.Level().Layer(ed.Layer().Rules.Source)
	lava := document.PlacedCell{At: image.Pt(2, 2), Cell: document.ValueCell(2)}
	ed.Must(ed.Do("Paint", func(tx *undo.Tx) { tx.SetCell(source.ID, lava.At, lava.Cell) }))
	shown := func(layer document.ID, hidden bool, opacity float64) []document.PlacedCell {
		ed.Must(ed.Do("Show", func(tx *undo.Tx) {
			edit.Change(tx, source.ID, func(l *document.Layer) { l.Hidden, l.Opacity = hidden, opacity })
		}))
		ed.SetLayer(layer)
		var marks overlay.List
		ed.Mark(&marks, ed.PointerAt(ed.Cell(0, 3)).View, false)
		return marks.Ghost.Cells
	}
	leveltest.Same(t, "hidden", shown(source.ID, true, 1), []document.PlacedCell{lava})
	leveltest.Same(t, "clear", shown(source.ID, false, 0), []document.PlacedCell{lava})
	leveltest.Same(t, "visible", len(shown(source.ID, false, 1)), 0)
	leveltest.Same(t, "on another layer", len(shown(ed.Ground, true, 1)), 0)
}
