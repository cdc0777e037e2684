package pack

import (
	"errors"
	"fmt"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/bake"
	"fio-editor/io/assets"
	"fio-editor/io/bundle"
)

// bakeKey is all that decides what a bake holds.
type bakeKey struct {
	document.Site
	terrain.Area
}

// baked is terrain in the bundle.
type baked struct {
	*bake.Baked
	// sources are paths in the bundle, by channel.
	sources [terrain.Channels]document.TileSource
}

// terrain bakes a layer, unless another has the same ground, and points it at the bundle's files.
func (s *levelPacker) terrain(l *document.Layer) {
	key := bakeKey{l.Land.Site, bake.Area(l.Land)}
	b, known := s.bakes[key]
	if !known && s.shouldContinue() {
		b = s.bake(l.Land)
		s.bakes[key] = b
	}
	if b == nil {
		return
	}
	l.Land.Heights = b.sources[terrain.Heights]
	l.Land.Generated = document.GeneratedHeights{}
	l.Land.Imagery = b.sources[terrain.Imagery]
	l.Land.Normals = b.sources[terrain.Normals]
	s.bakes[bakeKey{l.Land.Site, key.Area}] = b
	if !l.Land.Single() {
		s.warnOfEntitiesOutside(l)
	}
}

func (s *levelPacker) bake(l document.TerrainSettings) *baked {
	read, err := bake.Read(l, bake.Options{
		Sources: terrain.Sources{Read: assets.ReadFile, Client: s.Client}, OnRead: s.read,
		Progress: func(done, total int) error {
			if s.shouldContinue() && s.OnBake != nil {
				s.OnBake(done, total)
			}
			return s.stopped
		},
	})
	faults, _ := errors.AsType[bake.Faults](err)
	for _, fault := range faults {
		s.noteMissing(fault)
	}
	if err != nil {
		return nil
	}
	b, folder := &baked{Baked: read}, s.unique("terrain/ground", "/")
	for _, f := range b.Files {
		name := f.Channel.String()
		if !l.Single() {
			name += "/{z}/{x}/{y}"
		}
		b.sources[f.Channel] = document.TileSource(inBundle(folder + name + f.Extension))
		s.add(b.entry(f), f.Data)
	}
	return b
}

func (b *baked) entry(f bake.File) string {
	name, _ := entryOf(document.Path(terrain.Fill(b.sources[f.Channel], f.Key)))
	return name
}

// warnOfEntitiesOutside names the entities that will stand on coarser ground than they do in the editor.
func (s *levelPacker) warnOfEntitiesOutside(l *document.Layer) {
	const listed = 5
	area, rendering := bake.Area(l.Land), terrain.RenderingOf(l.Land, s.source.Placement(l).Origin)
	var names []string
	for o := range s.source.Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok && !area.Holds(rendering.Place(e.Pos)) {
			names = append(names, document.Describe(e))
		}
	}
	if more := len(names) - listed; more > 0 {
		names = append(names[:listed], fmt.Sprintf("and %d more", more))
	}
	if len(names) > 0 && !s.source.Hidden(l.ID) {
		s.Warnings = append(s.Warnings, fmt.Sprintf("%s: outside the baked area of %s, where the game's ground is coarser or missing: %s",
			s.name(), document.Describe(l), strings.Join(names, ", ")))
	}
}

// terrainOf returns the ground of a flattened layer in the world's own measures.
func (r *jsonBuilder) terrainOf(l *document.Layer, origin document.Vec3) *bundle.Terrain {
	b, at := r.bakes[bakeKey{l.Land.Site, bake.Area(l.Land)}], terrain.RenderingOf(l.Land, origin)
	region := func(a terrain.Area) bundle.Region {
		return bundle.Region{Min: at.ToWorld(a.Min, 0).Vec2(), Max: at.ToWorld(a.Max, 0).Vec2()}
	}
	out := &bundle.Terrain{
		Encoding: "terrarium", Base: at.ToWorld(document.Vec2{}, 0)[2], Rise: at.Rise(), Baked: region(bake.Area(l.Land)),
		NormalScale: l.Land.NormalScale, Attribution: l.Land.Attribution, Edits: editsOf(r.level, l, at),
		Ramp: rampOf(l.Look.Ramp, at), Materials: r.terrainMaterials(l.Look.Materials, at),
	}
	for i, f := range b.Files {
		if i == 0 || f.Key != b.Files[i-1].Key {
			out.Tiles = append(out.Tiles, bundle.TerrainTile{Zoom: f.Zoom, Region: region(b.Area(f.Key))})
		}
		t := &out.Tiles[len(out.Tiles)-1]
		*[...]*string{&t.Heights, &t.Imagery, &t.Normals}[f.Channel] = b.entry(f)
	}
	if l.Land.Single() {
		out.Encoding = "grey"
		out.Base = at.ToWorld(document.Vec2{}, l.Land.Black)[2]
		out.Rise = (l.Land.White - l.Land.Black) * at.Rise()
		out.Baked, out.Tiles[0].Region = region(b.Extent), region(b.Extent)
	}
	return out
}
