package ui

import (
	"image"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/inspector"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/outliner"
	"fio-editor/ui/internal/workspace"
)

func (s *shell) hasLayer() bool { return s.work.HasDoc() && s.doc().Layer() != nil }

func (s *shell) addLevelActions() {
	onLayer := func(run func(*session.Session, document.ID) error) func() error {
		return func() error { return run(s.doc().Session, s.doc().LayerID()) }
	}
	s.actions.Add("Level", s.work.HasDoc, action.Action{ID: "layer.add", Title: "Add Layer", Icon: themes.IconAdd, Sub: s.layerKinds})
	s.actions.Add("Level", s.hasLayer,
		action.Action{
			ID: "layer.duplicate", Title: "Duplicate Layer", Icon: themes.IconDuplicate, Keys: keys("Ctrl+Shift+D"),
			Run: onLayer(command.DuplicateLayer),
		},
		action.Action{
			ID: "layer.merge-down", Title: "Merge Layer Down", Keys: keys("Ctrl+E"), Run: onLayer(command.MergeLayerDown),
		},
		action.Action{
			ID: "layer.unlink", Title: "Unlink Layer from Its Map Image",
			Enabled: func() bool { return s.doc().Layer().MapImage != "" },
			Run:     onLayer(command.UnlinkLayer),
		},
		action.Action{
			ID: "layer.delete", Title: "Delete Layer", Icon: themes.IconDelete,
			Run: onLayer(command.DeleteLayer),
		},
	)
	restack := func(run func(*session.Session, document.ID) error) func() error {
		return func() error { return run(s.doc().Session, s.outliner.Target()) }
	}
	goBy := func(rows int) func() error {
		return always(func() { s.doc().SetLayer(command.LayerBeside(s.doc().Level(), s.doc().LayerID(), rows)) })
	}
	s.actions.Add("Level", s.hasLayer,
		action.Action{
			ID: "layer.raise", Title: "Bring Forward", Icon: themes.IconUp, Keys: keys("Ctrl+Shift+Up"),
			Run: restack(command.BringForward),
		},
		action.Action{
			ID: "layer.lower", Title: "Send Back", Icon: themes.IconDown, Keys: keys("Ctrl+Shift+Down"), Run: restack(command.SendBack),
		},
		action.Action{
			ID: "layer.above", Title: "Go to Layer Above", Keys: keys("Ctrl+Up"),
			Run: goBy(1),
		},
		action.Action{
			ID: "layer.below", Title: "Go to Layer Below", Keys: keys("Ctrl+Down"),
			Run: goBy(-1),
		},
	)
	s.actions.Add("Level", s.work.HasDoc,
		action.Action{ID: "level.resize", Title: "Resize…", Run: always(s.askResize)},
		action.Action{
			ID: "level.crop", Title: "Crop to Selection",
			Enabled: func() bool { return !s.doc().Selection.Region().Empty() },
			Run: func() error {
				return s.showWholeLevelAfter(command.Reframe(s.doc().Session, s.doc().Selection.Region().Bounds(), "Crop"))
			},
		},
		action.Action{ID: "level.trim", Title: "Crop to Content", Run: func() error {
			return s.showWholeLevelAfter(command.CropToContent(s.doc().Session))
		}},
	)
	s.actions.Add("Level", s.work.HasDoc, action.Action{
		ID: "level.properties", Title: "Level Properties…", Icon: themes.IconLevel,
		Run: always(func() { inspector.ShowLevel(s.kit, s.work, s.keys.undoOnly) }),
	})
}

func (s *shell) layerKinds() (items []kit.Item) {
	names := [...]string{"Object Layer", "Tile Layer", "Value Layer", "Image Layer…", "Folder"}
	for _, kind := range []document.LayerKind{
		document.TileLayer, document.ObjectLayer, document.ValueLayer, document.ImageLayer, document.FolderLayer,
	} {
		items = append(items, kit.Item{Title: names[kind], Icon: outliner.LayerIcon(kind), Run: func() {
			if kind != document.ImageLayer {
				s.work.Log.Report(command.AddLayer(s.doc().Session, kind, s.doc().LayerID()))
				return
			}
			s.askPicture("Image for the layer", func(file string, _ image.Point) error {
				return command.AddImageLayer(s.doc().Session, stem(file), document.PathOf(file), s.doc().LayerID())
			})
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
	return command.AddBackground(s.doc().Session, stem(file), document.PathOf(file), size)
}

// showWholeLevelAfter frames the level in the views, unless the edit of its bounds has failed.
func (s *shell) showWholeLevelAfter(err error) error {
	if err == nil {
		s.area.Frame(document.EmptyBox())
	}
	return err
}
