// Package terrainedit is the commands and dialogs of terrain layers: adding one, changing its
// source, its materials and its colours, and allowing the servers that it comes from.
package terrainedit

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/terrain"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// The kinds of source.
const (
	tiles = iota
	heightmap
	flat
	hills
	kinds // their number
)

type dialog struct {
	kit    *kit.Kit
	work   *workspace.Workspace
	doc    *workspace.Doc
	form   *kit.Form
	box    *kit.Dialog
	closed bool

	layer    *document.Layer // nil for a new one
	added    func(layer document.ID, extent document.Box)
	settings document.TerrainSettings
	// typed has the sources by kind and channel, as they stand in the fields.
	kind  int
	typed [kinds][terrain.Channels]string
	made  newGround
	// failed is the last dataset that could not be read; it is taken if the user insists.
	failed  document.TerrainDataset
	probing bool
	// placed is set once the user has typed the place, and misread while that was no place.
	placed  bool
	misread error
	// extent is the box around a heightmap that has been read.
	extent document.Box
	// ramp is the colours that suit the terrain that has been read.
	ramp document.ColorRamp
}

// add asks for a new terrain layer in the level in front, and calls added with it and the box to look at.
func add(k *kit.Kit, w *workspace.Workspace, added func(layer document.ID, extent document.Box)) {
	d := &dialog{settings: document.NewTerrainSettings(), added: added, extent: document.EmptyBox()}
	d.open(k, w, "Add a terrain layer", "Add")
}

// Change asks for other sources for a terrain layer of the level in front.
func Change(k *kit.Kit, w *workspace.Workspace, l *document.Layer) {
	d := &dialog{layer: l, settings: l.Land}
	switch {
	case l.Land.Heights.IsPicture():
		d.kind = heightmap
	case l.Land.IsGenerated() && l.Land.Generated.HillWidth > 0:
		d.kind = hills
	case l.Land.IsGenerated():
		d.kind = flat
	}
	for channel, source := range terrain.Templates(l.Land.Site) {
		d.typed[d.kind][channel] = string(source)
		if !source.IsURL() {
			d.typed[d.kind][channel] = document.Path(source).File()
		}
	}
	d.open(k, w, "Source of "+l.Name, "Apply")
}

func (d *dialog) open(k *kit.Kit, w *workspace.Workspace, title, verb string) {
	d.kit = k
	d.work = w
	d.doc = w.Doc()
	d.made = newGroundOf(d.settings.Site)
	d.form = k.Form()
	d.form.LabelWidth = 112
	d.build()
	d.box = k.Dialog(kit.DialogSpec{
		Title: title, Body: d.form.Object, Size: fyne.NewSize(560, 0), OnClosed: func() { d.closed = true },
		Answers: []kit.Answer{kit.Cancel(), {Title: verb, Run: d.submit}},
		Aside: kit.NewLabel(func() string {
			return map[bool]string{true: "Reading the terrain…"}[d.probing]
		}, kit.Style{Color: kit.Accent}),
	})
}

func (d *dialog) build() {
	f, l := d.form, &d.settings
	f.Clear()
	f.Choice("Source", kit.Bind(&d.kind, func() {
		d.build()
		d.box.Report(nil)
	}), "Map tiles, from a folder or a server", "One heightmap picture", "Flat ground to sculpt", "Generated hills")
	switch typed := &d.typed[d.kind]; d.kind {
	case flat, hills:
		d.made.addRows(f, d.kind == hills)
	case heightmap:
		pictures := []string{".png", ".jpg", ".jpeg", ".webp"}
		f.File("Heights", kit.Bind(&typed[terrain.Heights], func() { d.box.Report(nil) }), pictures[:1]).
			Help("A grey PNG, best of 16 bits. Its middle lies at the origin")
		f.File("Imagery", kit.Bind(&typed[terrain.Imagery]), pictures).
			Help("Optional. Without it the terrain is coloured by height and slope")
		f.File("Normals", kit.Bind(&typed[terrain.Normals]), pictures).Help("Optional. Without them they follow from the heights")
		f.Number("Metres a pixel", kit.Bind(&l.Spacing), kit.Range{Min: 0.01, Max: 1e4})
		f.Numbers("Height in metres", "Black White", kit.Range{Min: -1e5, Max: 1e5}, kit.Bind(&l.Black), kit.Bind(&l.White))
	default:
		d.template(terrain.Heights, "Heights", "Terrarium tiles: a folder, or https://…/{z}/{x}/{y}.png")
		d.template(terrain.Imagery, "Imagery", "Optional; else coloured by height and slope")
		d.template(terrain.Normals, "Normals", "Optional; else derived from the heights")
		d.degrees("Latitude", &l.Latitude, latitudes).
			Help("Degrees north of the place that lies at the origin. Paste both numbers from a map to fill in both")
		d.degrees("Longitude", &l.Longitude, longitudes).Help("Degrees east")
		f.Numbers("Zooms", "From To", kit.Range{
			Max: document.MaxTerrainZoom, Whole: true,
		}, kit.Float(kit.Bind(&l.MinZoom)), kit.Float(kit.Bind(&l.MaxZoom))).
			Help("The terrain reaches three tiles of the first zoom from the eye. Play walks on the last")
	}
	f.Number("Units a metre", kit.Bind(&l.UnitsPerMeter), kit.Range{Min: 0.001, Max: 1024}).
		Help("At 32, the first-person player is as tall as a person")
	if d.kind < flat {
		f.Text("Credit", kit.Bind(&l.Attribution)).Help("The attribution that the source asks for. It shows in the views and in the game")
	}
	if d.kind == tiles {
		f.Note("A template has {z}, {x} and {y} in any order. A server that you name here is asked for tiles from now on.")
	}
	f.Update()
}

// template appends a field for a source, beside a button that chooses a folder.
func (d *dialog) template(channel terrain.Channel, label, placeholder string) {
	field := d.kit.Field(kit.Bind(&d.typed[tiles][channel], func() { d.scanFolder(channel) }))
	field.Placeholder = placeholder
	d.form.Row(label, kit.Row(2, kit.Grow(field),
		d.kit.Button(kit.ButtonSpec{Icon: themes.IconOpen, Tip: "Choose a folder of tiles", Run: func() {
			d.kit.ChooseFile(kit.FileSpec{
				Title: "Folder of " + channel.String(), Verb: "Choose", Mode: kit.OpenFolder,
				Chosen: func(folder string) error {
					if _, ok := scanFolder(folder); !ok {
						return errors.New("it has no tiles: they lie in it as ZOOM/X/Y.png")
					}
					d.typed[tiles][channel] = folder
					d.scanFolder(channel)
					return nil
				},
			})
		}})))
}

// scanFolder turns a plain folder into a template, and takes the zooms from one of heights, and the place unless it was typed.
func (d *dialog) scanFolder(channel terrain.Channel) {
	source := d.source(d.typed[tiles][channel])
	d.box.Report(nil)
	if !source.IsPicture() {
		return
	}
	if found, ok := scanFolder(document.Path(source).File()); ok {
		d.typed[tiles][channel] = found.template
		if channel == terrain.Heights {
			d.settings.MinZoom, d.settings.MaxZoom = found.minZoom, found.maxZoom
			if !d.placed {
				d.settings.Latitude, d.settings.Longitude = found.latitude, found.longitude
			}
		}
		d.form.Update()
	}
}

// source returns what a text in a field names. A relative path starts at the level's folder.
func (d *dialog) source(text string) document.TileSource {
	if source := document.TileSource(trimmed(text)); source == "" || source.IsURL() {
		return source
	}
	return document.TileSource(document.PathOf(cmp.Or(d.doc.Source, "level")).Dir().Resolve(kit.TypedPath(trimmed(text))))
}

func (d *dialog) submit() error {
	settings, typed := d.settings, d.typed[d.kind]
	settings.Heights = d.source(typed[terrain.Heights])
	settings.Imagery = d.source(typed[terrain.Imagery])
	settings.Normals = d.source(typed[terrain.Normals])
	settings.Generated = document.GeneratedHeights{}
	if d.kind >= flat {
		d.made.applyTo(&settings.Site, d.kind == hills)
	}
	switch err := cmp.Or(terrain.CheckSources(settings.Site), settings.Check()); {
	case d.probing:
		return kit.ErrStay
	case d.misread != nil: // the field shows the old number again, so once is enough
		err, d.misread = d.misread, nil
		return err
	case settings.Heights == "" && d.kind < flat:
		return errors.New("say where the heights come from")
	case d.kind == tiles && settings.Heights.IsPicture():
		return fmt.Errorf("%s is neither a folder of tiles nor a template with {z}, {x} and {y}", typed[terrain.Heights])
	case err != nil:
		return err
	}
	for _, host := range terrain.Hosts(settings.Site) {
		d.work.Terrain.AllowHost(host)
	}
	if settings.Site == d.failed {
		return d.apply(settings)
	}
	d.probing = true
	sources := d.work.Assets.Terrain().Sources
	go func() {
		var found probeResult
		err := panics.Catch(func() (err error) {
			found, err = probe(settings.Site, sources)
			return err
		})
		d.work.Jobs.Post(func() { d.probed(settings, found, err) })
	}()
	return kit.ErrStay
}

// probeResult is the height of the terrain at the origin, and how the terrain is laid out.
type probeResult struct {
	height float64
	layout terrain.Layout
	ramp   document.ColorRamp
}

func probe(dataset document.TerrainDataset, sources terrain.Sources) (probeResult, error) {
	pyramid, err := terrain.Open(dataset, sources)
	if err != nil {
		return probeResult{}, err
	}
	heights := terrain.NewHeightfield(pyramid)
	heights.OnFailure = func(failure error) { err = failure }
	height, ok := heights.Height(document.Vec2{})
	if !ok {
		return probeResult{}, cmp.Or(err, errors.New("there is no terrain at this place"))
	}
	origin, _, _ := heights.Locate(heights.Zoom, document.Vec2{})
	return probeResult{height, pyramid.Layout, suggestRamp(dataset, heights.Tile(origin))}, nil
}

// sculptingView is the side, in metres, of the square that the views show of new generated terrain.
const sculptingView = 80

func (d *dialog) probed(settings document.TerrainSettings, found probeResult, err error) {
	d.probing = false
	if d.closed || d.work.Doc() != d.doc {
		return
	}
	if err != nil {
		d.failed = settings.Site
		d.box.Report(fmt.Errorf("%w. Press Enter to go on all the same", err))
		return
	}
	// What has been built stays on its terrain, unless that is other terrain now.
	if d.layer == nil || !sameTerrain(d.layer.Land.Site, settings.Site) {
		settings.Datum = math.Round(found.height*100) / 100
	}
	if r, area := terrain.RenderingOf(settings, document.Vec3{}), found.layout.Extent; found.layout.Single {
		d.extent = document.EmptyBox().Add(r.ToWorld(area.Min, settings.Black)).Add(r.ToWorld(area.Max, settings.White))
	}
	if settings.IsGenerated() { // it is there to be sculpted, and from afar a stroke would be too small to see
		half := document.Vec3{sculptingView, sculptingView, 0}.Mul(settings.UnitsPerMeter / 2)
		d.extent = document.Box{Min: half.Mul(-1), Max: half}
	}
	d.ramp = found.ramp
	d.box.Submit(kit.Answer{Run: func() error { return d.apply(settings) }})
}

// sameTerrain reports whether two datasets differ only in their looks, their detail and their size.
func sameTerrain(a, b document.TerrainDataset) bool {
	a.Imagery = b.Imagery
	a.Normals = b.Normals
	a.MinZoom = b.MinZoom
	a.MaxZoom = b.MaxZoom
	a.Generated.Side = b.Generated.Side
	return a == b
}

// defaultFogDistance is the fog's distance in a level that gets map tiles and has no fog, in metres.
const defaultFogDistance = 90_000

func (d *dialog) apply(settings document.TerrainSettings) error {
	if d.layer != nil {
		return d.doc.Do("Set terrain source", func(tx *undo.Tx) {
			edit.Change(tx, d.layer.ID, func(l *document.Layer) { l.Land = settings })
		})
	}
	var id document.ID
	err := d.doc.Do("Add terrain layer", func(tx *undo.Tx) {
		id = edit.AddLayer(tx, document.TerrainLayer, document.ID{})
		edit.Change(tx, id, func(l *document.Layer) { l.Land, l.Look.Ramp = settings, d.ramp })
		if s := tx.Level().Settings(); s.Lighting.FogDistance == 0 && d.kind == tiles {
			edit.Change(tx, s.ID, func(s *document.Settings) {
				s.Lighting.FogDistance = min(defaultFogDistance*settings.UnitsPerMeter, document.WorldLimit)
			})
		}
	})
	if err != nil {
		return err
	}
	if d.extent.Empty() {
		d.extent = d.doc.Tables.BoundsOf(d.doc.Level(), []document.ID{id})
	}
	d.added(id, d.extent)
	return nil
}
