package scriptapi

import (
	"errors"
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/script"
)

func levelFunctions() []function {
	return slices.Concat(
		[]function{
			{
				Name: "level.name", Doc: "Returns the name of the level's file without its extension, or that of its room.",
				Results: params("name", "string"),
				Run:     reading(func(r *Run, c *call) error { return c.Return(script.String(r.target.Name)) }),
			},
			{
				Name: "level.is_2d", Doc: "Returns whether positions are those of a 2D level.", Results: params("flat", "boolean"),
				Run: reading(func(r *Run, c *call) error { return c.Return(script.Bool(r.target.flat)) }),
			},
		},
		levelFieldFunctions(), layerFunctions(), tileFunctions(), entityFunctions(), brushFunctions())
}

var layerKinds = [...]string{
	document.ObjectLayer: "objects", document.TileLayer: "tiles", document.ValueLayer: "values",
	document.ImageLayer: "image", document.FolderLayer: "folder", document.TerrainLayer: "terrain",
}

func layerFunctions() []function {
	return []function{
		{
			Name: "level.layers", Doc: "Lists the layers from the back to the front, with those in folders.", Results: params("layers", "Layer[]"),
			Run: reading(func(r *Run, c *call) error {
				return c.Return(listOf(c, r.target.Level.Layers(), func(l *document.Layer) script.Value { return r.object(l.ID) }))
			}),
		},
		{
			Name: "level.layer", Doc: "Finds a layer by its name.", Params: params("name", "string"), Results: params("layer", "Layer?"),
			Run: reading(func(r *Run, c *call) error {
				layers := r.target.Level.Layers()
				c.Spend(len(layers))
				if i := slices.IndexFunc(layers, func(l *document.Layer) bool { return l.Name == c.Arg(0).String() }); i >= 0 {
					return c.Return(r.object(layers[i].ID))
				}
				return c.Return(script.Value{})
			}),
		},
		{
			Name: "level.add_layer", Doc: "Adds a layer in front of all others.",
			Params: params("kind", `"tiles"|"values"|"objects"`, "name", "string"), Results: params("layer", "Layer"),
			Run: editing((*Run).addLayer),
		},
	}
}

// maxLayers stops a script that adds layers without end, each of which costs every later edit.
const maxLayers = 1000

func (r *Run) addLayer(c *call) error {
	if len(r.target.Level.Layers()) >= maxLayers {
		return fmt.Errorf("a script cannot take a level past %d layers", maxLayers)
	}
	name, err := r.keep(c, c.Arg(1))
	if err != nil {
		return err
	}
	id := edit.AddLayer(r.tx, document.LayerKind(slices.Index(layerKinds[:], c.Arg(0).String())), document.ID{})
	edit.Change(r.tx, id, func(l *document.Layer) { l.Name = name })
	return c.Return(r.object(id))
}

// layerForNew returns the layer that a script has named, or else the active or first object layer, which it adds if there is none.
func (r *Run) layerForNew(named script.Value) (document.ID, error) {
	level := r.target.Level
	if !named.IsNil() {
		o, err := r.findValue(named)
		if err != nil {
			return document.ID{}, err
		}
		if level.Layer(o.Head().ID).Kind != document.ObjectLayer {
			return document.ID{}, errors.New(document.Describe(o) + " is not an object layer")
		}
		return o.Head().ID, r.checkUnlocked(o)
	}
	if l := level.Layer(r.target.layer); l != nil && l.Kind == document.ObjectLayer {
		return l.ID, r.checkUnlocked(l)
	}
	for _, l := range level.Layers() {
		if l.Kind == document.ObjectLayer && l.Rules == nil && !level.Locked(l.ID) {
			return l.ID, nil
		}
	}
	return edit.AddLayer(r.tx, document.ObjectLayer, document.ID{}), nil
}

// under lists all that an object holds, or for the zero ID all objects.
func (r *Run) under(id document.ID) []document.Object { return slices.Collect(r.target.Level.Walk(id)) }
