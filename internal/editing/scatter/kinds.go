package scatter

import (
	"hash/crc32"
	"math"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/prefab"
	"fio-editor/undo"
)

// solidHeight is the height from which a model is taken to block the way: above a bush, and below a rock.
const solidHeight = 40

// NewKind returns the kind that shows a model, a prefab or else a picture. It has no key until a layer
// gets it. A tall model is solid where it meets the ground, as a tree is at its trunk.
func NewKind(file document.Path, models func(document.Path) (*asset.Model, error)) (document.ScatterKind, error) {
	kind := document.ScatterKind{File: file, Scale: 1}
	switch {
	case prefab.IsFile(file.File()):
		kind.Type = document.ScatterPrefab
	case !classes.IsModel(file):
		kind.Type = document.ScatterSprite
	default:
		model, err := models(file)
		if err != nil {
			return kind, err
		}
		if model.Bounds.Max[2] >= solidHeight {
			kind.Solid = Trunk(model)
		}
	}
	return kind, nil
}

// Trunk returns the [document.ScatterKind.Solid] that fits a model: as wide as it is at the height of a knee.
func Trunk(m *asset.Model) document.Vec2 {
	knee := float32(min(Meter/2, m.Bounds.Max[2]/3))
	cut := document.EmptyBox()
	for _, part := range m.Parts {
		for i, index := range part.Indices {
			a, b := part.Vertices[index].Pos, part.Vertices[part.Indices[i-i%3+(i+1)%3]].Pos
			if (a[2] < knee) != (b[2] < knee) {
				p := a.Add(b.Sub(a).Mul((knee - a[2]) / (b[2] - a[2])))
				cut = cut.Add(document.Vec3{float64(p[0]), float64(p[1]), 0})
			}
		}
	}
	if cut.Empty() {
		cut = m.Bounds
	}
	whole := func(v float64) float64 { return min(max(math.Round(v), 1), document.MaxCellSize) }
	return document.Vec2{whole(min(cut.Size()[0], cut.Size()[1])), whole(m.Bounds.Max[2])}
}

// Title returns what the things that show a file are called.
func Title(file document.Path) string { return strings.TrimSuffix(file.Base(), path.Ext(file.Base())) }

// Layers lists the layers that have kinds to scatter.
func Layers(level *document.Level) []*document.Layer {
	return slices.DeleteFunc(level.Layers(), func(l *document.Layer) bool { return l.Kind != document.ObjectLayer || len(l.Scatter) == 0 })
}

// OwnCopy returns the copy of a built-in file that a level scatters, or else the file itself. Saving
// gives a level its own copies of built-in art, and later strokes must add to the same kinds.
func OwnCopy(level *document.Level, file document.Path) document.Path {
	name, builtin := strings.CutPrefix(string(file), document.BuiltinPrefix)
	if !builtin {
		return file
	}
	for _, l := range Layers(level) {
		for _, kind := range l.Scatter {
			if strings.HasSuffix(string(kind.File), "/"+name) {
				return kind.File
			}
		}
	}
	return file
}

func indexOfFile(kinds []document.ScatterKind, file document.Path) int {
	return slices.IndexFunc(kinds, func(k document.ScatterKind) bool { return k.File == file })
}

// asOnLayer returns kinds as a layer has them, or with the keys that it would give them. A key
// is drawn from the file's name, so two people who add the same model to a layer agree on it.
func asOnLayer(layer *document.Layer, kinds []document.ScatterKind) (own []document.ScatterKind) {
	all := slices.Clone(layer.Scatter)
	for _, kind := range kinds {
		if i := indexOfFile(all, kind.File); i >= 0 {
			own = append(own, all[i])
			continue
		}
		kind.Key = 1 + crc32.ChecksumIEEE([]byte(kind.File.Base()))%999_999
		for slices.ContainsFunc(all, func(k document.ScatterKind) bool { return k.Key == kind.Key }) {
			kind.Key++
		}
		own, all = append(own, kind), append(all, kind)
	}
	return own
}

func addKinds(tx *undo.Tx, layer document.ID, kinds []document.ScatterKind) {
	for _, kind := range kinds {
		if _, has := tx.Level().Layer(layer).ScatterKind(kind.Key); !has {
			edit.Change(tx, layer, func(l *document.Layer) { l.Scatter = append(slices.Clip(l.Scatter), kind) })
		}
	}
}

// Counts returns how many things of each kind a layer has, by key.
func Counts(level *document.Level, layer *document.Layer) map[uint32]int {
	counts := map[uint32]int{}
	for _, at := range level.ChunkPositions(layer.ID) {
		for things := thingsIn(level, layer.ID, at); len(things) > 0; {
			n := document.SameKind(things)
			counts[things[0].Kind] += n
			things = things[n:]
		}
	}
	for _, g := range instancesOn(level, layer) {
		counts[layer.Scatter[indexOfFile(layer.Scatter, g.Instance.Prefab)].Key]++
	}
	return counts
}
