package terrainedit

import (
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/sculpt"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
)

// shapeCommands adds the commands that fit the ground to the selection.
func shapeCommands(e *app.Env) {
	const needsObjects = "Select objects in a level that has terrain"
	hasObjects := func() bool { return hasTerrain(e) && e.HasObjects() }
	road := sculpt.Road{Width: 160, Bank: 192}
	e.Actions.Add("Level/Terrain", e.Work.HasDoc,
		action.Action{
			ID: "terrain.flatten", Title: "Flatten Under the Selection", Icon: themes.IconFlatten, Keys: action.Keys("Shift+End"),
			Enabled: hasObjects, Needs: needsObjects, Run: e.OnSelection(command.FlattenUnder),
		},
		action.Action{
			ID: "terrain.holes", Title: "Cut Holes for the Selection",
			Enabled: hasObjects, Needs: needsObjects, Run: e.OnSelection(command.CutHoles),
		},
		action.Action{
			ID: "terrain.road", Title: "Carve a Road Along the Path…",
			Enabled: func() bool {
				return hasObjects() && len(command.RoadPaths(e.Doc().Level(), e.Doc().Selection.IDs())) > 0
			},
			Needs: "Draw a path with the Draw Shape tool, and select it",
			Run:   action.NoError(func() { askForRoad(e, &road) }),
		},
	).ShownIf(func() bool { return hasTerrain(e) })
}

// askForRoad asks for a road's measures and surface, which it keeps for the next time.
func askForRoad(e *app.Env, road *sculpt.Road) {
	doc, form := e.Doc(), e.Kit.Form()
	form.Number("Width, units", kit.Bind(&road.Width), kit.Range{Min: 1, Max: 8192, Step: 16}).Help("The width of the level bed")
	form.Number("Banks, units", kit.Bind(&road.Bank), kit.Range{Max: 8192, Step: 16}).
		Help("The width of the slope on either side, which joins the road to the ground around it")
	layer := doc.Level().Layer(layerInHand(e))
	materials, names := slices.Concat(layer.Look.Materials, sculpt.UnusedMaterials(layer)), []string{"As it is"}
	for _, m := range materials {
		names = append(names, m.Name)
	}
	surface := 0
	if road.Surface != nil {
		surface = 1 + sculpt.FindMaterial(materials, *road.Surface)
	}
	form.Choice("Surface", kit.Bind(&surface), names...).Help("The material that is painted over the bed")
	form.Update()
	carve := func() error {
		road.Surface = nil
		if surface > 0 {
			road.Surface = &materials[surface-1]
		}
		return command.CarveRoad(doc.Session, doc.Selection.IDs(), *road)
	}
	e.Kit.Dialog(kit.DialogSpec{
		Title: "Carve a road", Body: form.Object, Size: fyne.NewSize(340, 0), Answers: []kit.Answer{kit.Cancel(), {Title: "Carve", Run: carve}},
	})
}
