package menus

import (
	"image"
	"path/filepath"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/inspector"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/outliner"
	"fio-editor/ui/internal/terrainedit"
	"fio-editor/ui/internal/workspace"
)

// levelMenu holds the commands of the Level menu.
type levelMenu struct{ *app.Env }

// Level adds the commands for layers, and for the level's size and properties.
func Level(e *app.Env) {
	m := levelMenu{e}
	onLayer := func(run func(*session.Session, document.ID) error) func() error {
		return func() error { return run(m.Doc().Session, m.Doc().LayerID()) }
	}
	m.Actions.Add("Level", m.Work.HasDoc, action.Action{ID: "layer.add", Title: "Add Layer", Icon: themes.IconAdd, Sub: m.layerKinds})
	m.Actions.Add("Level", m.hasLayer,
		action.Action{
			ID: "layer.duplicate", Title: "Duplicate Layer", Icon: themes.IconDuplicate, Keys: action.Keys("Ctrl+Shift+D"),
			Run: onLayer(command.DuplicateLayer),
		},
		action.Action{
			ID: "layer.merge-down", Title: "Merge Layer Down", Keys: action.Keys("Ctrl+E"), Run: onLayer(command.MergeLayerDown),
			Enabled: m.canMergeDown, Needs: "Choose a layer that has one of its kind just below it, and unlock both",
		},
		action.Action{
			ID: "layer.unlink", Title: "Unlink Layer from Its Map Image",
			Enabled: func() bool { return m.Doc().Layer().MapImage != "" },
			Run:     onLayer(command.UnlinkLayer),
			Needs:   "Choose a layer that is linked to a map image", Shown: m.UsesTiles,
		},
		action.Action{
			ID: "layer.delete", Title: "Delete Layer", Icon: themes.IconDelete,
			Run: onLayer(command.DeleteLayer),
		},
	).Needs(needsLayer)
	restack := func(run func(*session.Session, document.ID) error) func() error {
		return func() error { return run(m.Doc().Session, app.FindPanel[*outliner.Panel](m.Env).Target()) }
	}
	canRestack := func(forward bool) func() bool {
		return func() bool {
			panel := app.FindPanel[*outliner.Panel](m.Env)
			return panel != nil && hasSibling(m.Doc().Level(), panel.Target(), forward)
		}
	}
	canGo := func(rows int) func() bool {
		return func() bool { return !command.LayerBeside(m.Doc().Level(), m.Doc().LayerID(), rows).IsZero() }
	}
	goBy := func(rows int) func() error {
		return action.NoError(func() { m.Doc().SetLayer(command.LayerBeside(m.Doc().Level(), m.Doc().LayerID(), rows)) })
	}
	m.Actions.Add("Level", m.hasLayer,
		action.Action{
			ID: "layer.raise", Title: "Bring Forward", Icon: themes.IconUp, Keys: action.Keys("Ctrl+Shift+Up"),
			Run:     restack(command.BringForward),
			Enabled: canRestack(true), Needs: "Choose a layer or an object that has another in front of it",
		},
		action.Action{
			ID: "layer.lower", Title: "Send Back", Icon: themes.IconDown, Keys: action.Keys("Ctrl+Shift+Down"),
			Run:     restack(command.SendBack),
			Enabled: canRestack(false), Needs: "Choose a layer or an object that has another behind it",
		},
		action.Action{
			ID: "layer.above", Title: "Go to Layer Above", Keys: action.Keys("Ctrl+Up"),
			Run:     goBy(1),
			Enabled: canGo(1), Needs: "There is no layer above the active one",
		},
		action.Action{
			ID: "layer.below", Title: "Go to Layer Below", Keys: action.Keys("Ctrl+Down"),
			Run:     goBy(-1),
			Enabled: canGo(-1), Needs: "There is no layer below the active one",
		},
	)
	m.Actions.Add("Level", m.Work.HasDoc,
		action.Action{ID: "level.resize", Title: "Resize…", Run: action.NoError(m.askResize)},
		action.Action{
			ID: "level.crop", Title: "Crop to Selection",
			Enabled: func() bool { return !m.Doc().Selection.Region().Empty() },
			Run: func() error {
				return m.showWholeLevelAfter(command.Reframe(m.Doc().Session, m.Doc().Selection.Region().Bounds(), "Crop"))
			},
			Needs: needsCells,
		},
		action.Action{
			ID: "level.trim", Title: "Crop to Content", Run: func() error {
				return m.showWholeLevelAfter(command.CropToContent(m.Doc().Session))
			},
			Enabled: func() bool { return isPainted(m.Doc().Session) }, Needs: "Paint something first",
		},
	).ShownIf(m.UsesTiles)
	plane := func(id, title string, to document.Plane) action.Action {
		return action.Action{
			ID: id, Title: title, Run: func() error { return m.Doc().TurnTo(to) },
			Enabled: func() bool { return m.Doc().CanTurnTo(to) },
			Checked: func() bool { return m.Doc().Level().Settings().Plane == to },
		}
	}
	m.Actions.Add("Level/Plane", m.Work.HasDoc,
		plane("level.floor", "Floor, Seen from Above", document.Floor), plane("level.wall", "Wall, Seen from the Side", document.Wall),
	).Needs("The rooms of a world share one plane. Choose Play → How It Is Played instead").ShownIf(m.UsesTiles)
	m.Actions.Add("Level", m.Work.HasDoc, action.Action{
		ID: "level.properties", Title: "Level Properties…", Icon: themes.IconLevel,
		Run: action.NoError(func() { inspector.ShowLevel(e) }),
	})
}

func (m levelMenu) hasLayer() bool { return m.Work.HasDoc() && m.Doc().Layer() != nil }

func (m levelMenu) canMergeDown() bool {
	_, err := edit.MergeTarget(m.Doc().Level(), m.Doc().Layer())
	return err == nil
}

// layerKinds offers the layers that suit the level. A Quake map can hold only objects, in layers and folders.
func (m levelMenu) layerKinds() []kit.Item {
	d := m.Doc()
	plain := func(title string, kind document.LayerKind) kit.Item {
		return kit.Item{Title: title, Icon: outliner.LayerIcon(kind), Run: func() {
			m.Work.Log.Report(command.AddLayer(d.Session, kind, d.LayerID()))
		}}
	}
	objects, folder := plain("Object Layer", document.ObjectLayer), plain("Folder", document.FolderLayer)
	if quakemap.IsMap(d.Level().Settings()) && !d.UsesTiles() {
		return []kit.Item{objects, folder}
	}
	items := []kit.Item{
		plain("Tile Layer", document.TileLayer), objects, plain("Value Layer", document.ValueLayer),
		{Title: "Rule Layer…", Icon: themes.IconRules, Run: func() { m.Actions.Run("rules.add") }},
		{Title: "Image Layer…", Icon: themes.IconImageLayer, Run: func() { m.askPicture("Image for the layer", m.addImageLayer) }},
	}
	if d.UsesTiles() {
		items = append(items, kit.Item{
			Title: "Parallax Background…", Icon: themes.IconParallax,
			Run: func() { m.askPicture("Image for the background", m.addBackground) },
		})
	}
	if m.In3D() {
		items = append(items, kit.Item{Title: "Terrain Layer…", Icon: themes.IconTerrainLayer, Run: func() { terrainedit.AskForLayer(m.Env) }})
	}
	return append(items, folder)
}

func (m levelMenu) addImageLayer(file string, _ image.Point) error {
	return command.AddImageLayer(m.Doc().Session, stem(file), document.PathOf(file), m.Doc().LayerID())
}

// askPicture asks for an image that can be read.
func (m levelMenu) askPicture(title string, chosen func(file string, size image.Point) error) {
	m.Kit.ChooseFile(kit.FileSpec{Title: title, Verb: "Add", Extensions: workspace.ImageExtensions(), Chosen: func(file string) error {
		picture, err := m.Work.Assets.Image(document.PathOf(file))
		if err != nil {
			return err
		}
		return chosen(file, picture.RGBA.Bounds().Size())
	}})
}

func stem(file string) string { return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) }

func (m levelMenu) addBackground(file string, size image.Point) error {
	return command.AddBackground(m.Doc().Session, stem(file), document.PathOf(file), size)
}

// showWholeLevelAfter frames the level in the views, unless the edit of its bounds has failed.
func (m levelMenu) showWholeLevelAfter(err error) error {
	if err == nil {
		m.Views.Frame(document.EmptyBox())
	}
	return err
}
