// Package fiomap reads the JSON maps of Fio, the Python editor, up to version 5.
// Its Y-up space becomes the editor's Z-up one, and its things and brush flags
// become built-in classes. The rest is kept: in fields, or in Extra under "fio:" keys.
package fiomap

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/internal/codec"
	"fio-editor/io/internal/input"
)

const (
	maxSize       = 256 << 20
	newestVersion = 5
	extraPrefix   = "fio:"
	// assetReach is how many folders above the map are searched for its assets.
	assetReach = 4
)

// Read reads a map. Reading the same map again gives the same level, IDs
// included. Errors and warnings have the form "file:line: cause".
func Read(file string) (*document.Level, []string, error) { return ReadWith(file, ReadOptions{}) }

// ReadOptions has Progress, a func(done float64) error that is told now and then
// what share is read. An error from it ends the reading.
type ReadOptions = input.ReadOptions

// ReadWith is [Read] with options.
func ReadWith(file string, options ReadOptions) (*document.Level, []string, error) {
	data, err := textfile.Read(file, maxSize)
	if err != nil {
		return nil, nil, err
	}
	r := &reader{
		data: textfile.Text(data), dir: document.PathOf(file).Dir(), version: 3,
		used: map[document.ID]bool{}, named: map[string][]document.ID{}, targets: map[document.ID]bool{},
		sizes: map[document.Path]image.Point{},
	}
	id := document.ID{}.Derive("fio map " + strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)))
	warnings, err := codec.ReadMetered(r.data, file, input.NewMeter(options), func(c *codec.Coder) { r.read(c, id) })
	if err != nil {
		return nil, nil, err
	}
	return r.builder.Level(), warnings, nil
}

type reader struct {
	c       *codec.Coder
	data    []byte
	version float64
	builder *document.Builder
	layer   document.ID

	dir, home document.Path // the folders of the map, and of its assets folder
	finder    input.Finder
	sizes     map[document.Path]image.Point

	items   []item
	used    map[document.ID]bool
	named   map[string][]document.ID
	targets map[document.ID]bool // what connections lead to
}

// item is a brush or a thing.
type item struct {
	*record
	id          document.ID
	name        string
	connections []document.Value
}

func (r *reader) read(c *codec.Coder, id document.ID) {
	r.c = c
	settings := document.NewSettings(id)
	layer := document.NewLayer(id.Derive("layer"), document.ObjectLayer, "World", settings)
	r.layer = layer.ID
	r.used[id] = true
	r.used[layer.ID] = true
	r.home = r.dir
	if textures, ok := r.finder.Above(r.dir, assetReach, textureFolder); ok {
		r.home, settings.Libraries = textures.Dir().Dir(), []document.Path{textures}
	}
	r.top(settings)
	r.builder, _ = document.NewBuilder(settings) // new settings and layers are always admitted
	_ = r.builder.Add(layer)

	// Connections may lead forwards, so all items are named before any is built.
	c.Pass(0, 0.4, func() { r.eachItem(func(isBrush bool) { r.identify(id, isBrush) }) })
	for _, it := range r.items {
		for _, connection := range it.connections {
			r.targets[r.targetOf(r.record(connection.Record))] = true
		}
	}
	items := r.items
	c.Pass(0.4, 1, func() {
		r.eachItem(func(isBrush bool) {
			if isBrush {
				r.brush(items[0])
			} else {
				r.thing(items[0])
			}
			items = items[1:]
		})
	})
}

// top takes the version, and keeps the keys that are not brushes or things as JSON.
func (r *reader) top(settings *document.Settings) {
	var raw map[string]json.RawMessage
	_ = json.Unmarshal(r.data, &raw) // the coder reports what is not an object
	if raw != nil && raw["brushes"] == nil && raw["things"] == nil {
		r.c.Failf(`it has neither "brushes" nor "things", so it is not a Fio map`)
	}
	r.c.EachMember(func(name []byte) {
		switch key := string(name); {
		case key == "brushes" || key == "things" || r.c.Kind() == codec.NullKind:
			return
		case key == "version":
			v, _ := value(r.c)
			var ok bool
			r.version, ok = asNumber(v)
			if !ok {
				r.c.Failf("the version is not a number")
			} else if r.version > newestVersion {
				r.c.Warnf("version %v is read as version %d", r.version, newestVersion)
			}
			return
		case key == "terrain_data":
			r.c.Warnf("the terrain is kept, but not shown: the file does not hold its heights")
		case key != "created" && key != "logic_graph" && key != "lightmap_scene_hash":
			r.c.Warnf("%.60q is kept, and has no effect", key)
		}
		var compact bytes.Buffer
		_ = json.Compact(&compact, raw[string(name)]) // it is known to be valid
		settings.Extra = append(settings.Extra, document.Extra{Key: extraPrefix + string(name), Value: compact.String()})
	})
}

// eachItem calls body with each brush and thing in hand, so that warnings have its line.
func (r *reader) eachItem(body func(isBrush bool)) {
	r.c.EachMember(func(name []byte) {
		if key := string(name); (key == "brushes" || key == "things") && r.c.Kind() != codec.NullKind {
			r.c.Each(func() {
				if r.c.Kind() == codec.ObjectKind {
					body(key == "brushes")
				} else {
					r.c.Warnf("an item of %q is not an object, and is left out", key)
				}
			})
		}
	})
}

func (r *reader) identify(root document.ID, isBrush bool) {
	v, _ := value(r.c)
	it := item{record: r.record(v.Record)}
	if !isBrush { // what stands beside the properties counts over them
		properties, taken := it.child("properties").fields, namesOf(it.fields)
		for _, f := range properties {
			if !taken[f.Name] {
				it.fields, taken[f.Name] = append(it.fields, f), true
			}
		}
	}
	it.name, it.connections = it.text("name", ""), it.list("io_connections")
	it.id = r.idOf(it.text("id", ""))
	if r.used[it.id] {
		r.c.Warnf("the ID %s is used twice; the first holder keeps it", it.id)
	}
	for place := fmt.Sprint("item ", len(r.items)); it.id.IsZero() || r.used[it.id]; place += "+" {
		it.id = root.Derive(place)
	}
	r.items, r.used[it.id] = append(r.items, it), true
	if it.name != "" {
		r.named[it.name] = append(r.named[it.name], it.id)
	}
}

// idOf returns the ID for an id of the file, which need not be a UUID.
func (r *reader) idOf(text string) document.ID {
	id, err := document.ParseID(text)
	if err != nil && text != "" {
		return r.layer.Derive(text)
	}
	return id
}

func (r *reader) add(o document.Object) {
	if err := r.builder.Add(o); err != nil {
		r.c.Warnf("%v; it is left out", err)
	}
}

// zUp turns a point or direction of Fio's space into the editor's.
func zUp(v document.Vec3) document.Vec3 { return document.Vec3{v[0], 0 - v[2], v[1]} }
