package ui

import (
	"errors"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/inspector"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/outliner"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

func (s *shell) hasLayer() bool { return s.work.HasDoc() && s.doc().Layer() != nil }

func (s *shell) addLevelActions() {
	s.actions.Add("Level", s.work.HasDoc, action.Action{ID: "layer.add", Title: "Add Layer", Icon: themes.IconAdd, Sub: s.layerKinds})
	s.actions.Add("Level", s.hasLayer,
		action.Action{
			ID: "layer.duplicate", Title: "Duplicate Layer", Icon: themes.IconDuplicate, Keys: keys("Ctrl+Shift+D"),
			Run: s.layerEdit("Duplicate",
				func(tx *undo.Tx, id document.ID) document.ID {
					return edit.Duplicate(tx, []document.ID{id}, document.Vec3{})[0]
				}),
		},
		action.Action{
			ID: "layer.merge-down", Title: "Merge Layer Down", Keys: keys("Ctrl+E"), Run: s.layerEdit("Merge down", edit.MergeDown),
		},
		action.Action{
			ID: "layer.unlink", Title: "Unlink Layer from Its Map Image",
			Enabled: func() bool { return s.doc().Layer().MapImage != "" },
			Run:     s.layerEdit("Unlink", edit.UnlinkMap),
		},
		action.Action{
			ID: "layer.delete", Title: "Delete Layer", Icon: themes.IconDelete,
			Run: s.layerEdit("Delete", func(tx *undo.Tx, id document.ID) document.ID {
				neighbor := s.layerBeside(-1)
				edit.Delete(tx, []document.ID{id})
				return neighbor
			}),
		},
	)
	restack := func(verb string, direction int) func() error {
		return func() error {
			id := s.outliner.Target()
			return s.doc().Do(verb+" "+s.doc().Describe([]document.ID{id}), func(tx *undo.Tx) { edit.Restack(tx, id, direction) })
		}
	}
	s.actions.Add("Level", s.hasLayer,
		action.Action{
			ID: "layer.raise", Title: "Bring Forward", Icon: themes.IconUp, Keys: keys("Ctrl+Shift+Up"), Run: restack("Bring forward", 1),
		},
		action.Action{
			ID: "layer.lower", Title: "Send Back", Icon: themes.IconDown, Keys: keys("Ctrl+Shift+Down"), Run: restack("Send back", -1),
		},
		action.Action{
			ID: "layer.above", Title: "Go to Layer Above", Keys: keys("Ctrl+Up"),
			Run: always(func() { s.doc().SetLayer(s.layerBeside(1)) }),
		},
		action.Action{
			ID: "layer.below", Title: "Go to Layer Below", Keys: keys("Ctrl+Down"),
			Run: always(func() { s.doc().SetLayer(s.layerBeside(-1)) }),
		},
	)
	s.actions.Add("Level", s.work.HasDoc,
		action.Action{ID: "level.resize", Title: "Resize…", Run: always(s.askResize)},
		action.Action{
			ID: "level.crop", Title: "Crop to Selection",
			Enabled: func() bool { return !s.doc().Region().Empty() },
			Run: func() error {
				return s.reframe("Crop", s.doc().Region().Bounds())
			},
		},
		action.Action{ID: "level.trim", Title: "Crop to Content", Run: func() error {
			used := edit.Painted(s.doc().Level())
			if used.Empty() {
				return errors.New("nothing is painted yet")
			}
			return s.reframe("Crop", used)
		}},
	)
	s.actions.Add("Level", s.work.HasDoc, action.Action{
		ID: "level.properties", Title: "Level Properties…", Icon: themes.IconLevel,
		Run: always(func() { inspector.ShowLevel(s.kit, s.work, s.keys.undoOnly) }),
	})
}

// layerEdit makes an action of an edit of the active layer, which returns the layer to go on with.
func (s *shell) layerEdit(verb string, change func(*undo.Tx, document.ID) document.ID) func() error {
	return func() error {
		d := s.doc()
		var next document.ID
		err := d.Do(verb+" "+d.Layer().Name, func(tx *undo.Tx) { next = change(tx, d.Layer().ID) })
		if err == nil {
			d.SetLayer(next)
		}
		return err
	}
}

// layerBeside returns the layer so many rows above the active one, or the zero ID.
func (s *shell) layerBeside(step int) document.ID {
	layers := slices.DeleteFunc(s.doc().Level().Layers(), func(l *document.Layer) bool {
		return l.Kind == document.FolderLayer && l != s.doc().Layer()
	})
	if i := slices.Index(layers, s.doc().Layer()) + step; i >= 0 && i < len(layers) {
		return layers[i].ID
	}
	return document.ID{}
}

func (s *shell) layerKinds() (items []kit.Item) {
	names := [...]string{"Object Layer", "Tile Layer", "Value Layer", "Image Layer…", "Folder"}
	for _, kind := range []document.LayerKind{
		document.TileLayer, document.ObjectLayer, document.ValueLayer, document.ImageLayer, document.FolderLayer,
	} {
		items = append(items, kit.Item{Title: names[kind], Icon: outliner.LayerIcon(kind), Run: func() {
			if kind != document.ImageLayer {
				s.work.Refuse(s.addLayer(kind, ""))
				return
			}
			s.askPicture("Image for the layer", func(file string, _ image.Point) error { return s.addLayer(kind, file) })
		}})
	}
	return slices.Insert(items, len(items)-1,
		kit.Item{
			Title: "Parallax Background…", Icon: themes.IconParallax,
			Run: func() { s.askPicture("Image for the background", s.addBackground) },
		},
		kit.Item{Title: "Terrain Layer…", Icon: themes.IconLandLayer, Run: s.askTerrain})
}

// askPicture asks for an image that can be read.
func (s *shell) askPicture(title string, chosen func(file string, size image.Point) error) {
	s.kit.ChooseFile(kit.FileSpec{Title: title, Verb: "Add", Extensions: workspace.ImageExtensions(), Chosen: func(file string) error {
		picture, err := s.work.Assets.Image(document.PathOf(file))
		if err != nil {
			return err
		}
		return chosen(file, picture.RGBA.Bounds().Size())
	}})
}

func stem(file string) string { return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) }

func (s *shell) addBackground(file string, size image.Point) error {
	var id document.ID
	err := s.doc().Do("Add background", func(tx *undo.Tx) { id = edit.AddBackground(tx, stem(file), document.PathOf(file), size) })
	s.doc().SetLayer(id)
	return err
}

func (s *shell) addLayer(kind document.LayerKind, picture string) error {
	d := s.doc()
	var above, id document.ID
	if l := d.Layer(); l != nil {
		above = l.ID
	}
	err := d.Do("Add layer", func(tx *undo.Tx) {
		id = edit.AddLayer(tx, kind, above)
		if picture != "" {
			edit.Change(tx, id, func(l *document.Layer) {
				l.Image, l.Name = document.PathOf(picture), stem(picture)
			})
		}
	})
	d.SetLayer(id)
	return err
}

func (s *shell) reframe(step string, frame image.Rectangle) error {
	err := s.doc().Do(step, func(tx *undo.Tx) { edit.Reframe(tx, frame) })
	if err == nil {
		s.doc().SetRegion(nil)
		s.area.Frame(document.EmptyBox())
	}
	return err
}
