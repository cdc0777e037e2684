package ui

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/internal/editing/tool/groundtool"
	"fio-editor/internal/editing/tool/scattertool"
	"fio-editor/internal/testkit/leveltest"
)

func TestTheModelsPanelChoosesAPropOrWhatIsScattered(t *testing.T) {
	h, _ := openFloorMap(t, "")
	h.click("Models", "birch")
	leveltest.Same(t, "the prop", entitytool.PropFile(h.Doc().Controller), "builtin:models/birch.glb")
	h.run("tool.scatter")
	h.find("pine, fir, birch")
	h.click("bush")
	h.fill("Turn", "90")
	h.run("tool.larger")
	sizes := []float64{scattertool.Size.Get(h.Doc().Controller), groundtool.Size.Get(h.Doc().Controller)}
	leveltest.Same(t, "the brushes that scatter and sculpt", sizes, []float64{1290, 512})
	leveltest.Same(t, "what is scattered", scattertool.Chosen(h.Doc().Controller), []document.Path{"builtin:models/bush.glb"})
	leveltest.Same(t, "the turn", scattertool.Turn.Get(h.Doc().Controller), 90.0)
}

func TestTheInspectorChangesAScatteredKind(t *testing.T) {
	h, dir := openProject(t, "")
	h.drop([]string{leveltest.WriteFile(t, dir, "grove.fio", leveltest.ReadFile(t, "../testdata/v2/grove.fio"))})
	h.settle()
	h.find("4 scattered")
	h.fill("Solid part", "20")
	leveltest.Same(t, "the pines' trunk", h.reopened().Layers()[1].Scatter[0].Solid, document.Vec2{20, 300})
}

func TestAfterSavingAStrokeAddsToTheSameBuiltInKinds(t *testing.T) {
	h, dir := openProject(t, "")
	h.drop([]string{leveltest.WriteFile(t, dir, "grove.fio", leveltest.ReadFile(t, "../testdata/v2/grove.fio"))})
	h.settle()
	h.run("file.save")
	h.settle()
	pine := h.Doc().Level().Layers()[1].Scatter[0].File
	leveltest.Same(t, "the pine is built in", pine.Builtin(), false)
	leveltest.Same(t, "the chosen pine", scattertool.Chosen(h.Doc().Controller)[0], pine)
}
