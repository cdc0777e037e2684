package sculpt

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/terrain/paint"
	"fio-editor/undo"
)

// samePicture reports whether two paths are equal, or one is built in and the other the copy that saving makes of it.
func samePicture(a, b document.Path) bool {
	isCopy := func(file, original document.Path) bool {
		name, builtin := strings.CutPrefix(string(original), document.BuiltinPrefix)
		return builtin && strings.HasSuffix(string(file), "/"+name)
	}
	return a == b || isCopy(a, b) || isCopy(b, a)
}

// FindMaterial returns the index of the material in a list that m stands for: the one with its picture and slot, or
// else the first with its picture. It returns -1 if there is none.
func FindMaterial(list []document.TerrainMaterial, m document.TerrainMaterial) int {
	alike := func(o document.TerrainMaterial) bool { return samePicture(o.Image, m.Image) }
	if i := slices.IndexFunc(list, func(o document.TerrainMaterial) bool { return alike(o) && o.Slot == m.Slot }); i >= 0 {
		return i
	}
	return slices.IndexFunc(list, alike)
}

// UnusedMaterials returns the built-in materials that a terrain layer lacks. Each asks for a slot by its place among
// them all, so that two people who add different ones seldom take the same slot, and their strokes merge.
func UnusedMaterials(l *document.Layer) (unused []document.TerrainMaterial) {
	for i, m := range paint.Builtin() {
		if FindMaterial(l.Look.Materials, m) < 0 {
			m.Slot = i % document.GroundMaterials
			unused = append(unused, m)
		}
	}
	return unused
}

// FreeSlot returns the first slot that none of a layer's materials has, going round from one, or says that there is none.
func FreeSlot(l *document.Layer, from int) (int, error) {
	for i := range document.GroundMaterials {
		slot := (from + i) % document.GroundMaterials
		if !slices.ContainsFunc(l.Look.Materials, func(m document.TerrainMaterial) bool { return m.Slot == slot }) {
			return slot, nil
		}
	}
	return 0, fmt.Errorf("%s has %d materials, which is the most; remove one first", document.Describe(l), document.GroundMaterials)
}

// ChangeLook edits that of a terrain layer. The lists that change is given are its own.
func ChangeLook(tx *undo.Tx, layer document.ID, change func(*document.TerrainLook)) {
	if l := tx.Level().Layer(layer); l != nil {
		l = document.Copy(l)
		l.Look.Materials = slices.Clone(l.Look.Materials)
		l.Look.Ramp.Stops = slices.Clone(l.Look.Ramp.Stops)
		l.Look.Thresholds = slices.Clone(l.Look.Thresholds)
		change(&l.Look)
		tx.Put(l)
	}
}

// AddMaterial gives a terrain layer one more material, and returns it with its slot, which is the one that it
// asks for if that is free. If all slots are taken, the transaction fails.
func AddMaterial(tx *undo.Tx, layer *document.Layer, m document.TerrainMaterial) document.TerrainMaterial {
	slot, err := FreeSlot(layer, m.Slot)
	if err != nil {
		tx.Fail(err)
		return m
	}
	m.Slot = slot
	ChangeLook(tx, layer.ID, func(look *document.TerrainLook) { look.Materials = append(look.Materials, m) })
	return m
}

// UseMaterial returns the material of a terrain layer that m stands for, which it adds if there is none.
func UseMaterial(tx *undo.Tx, layer *document.Layer, m document.TerrainMaterial) document.TerrainMaterial {
	if i := FindMaterial(layer.Look.Materials, m); i >= 0 {
		return layer.Look.Materials[i]
	}
	return AddMaterial(tx, layer, m)
}

// RemoveMaterial takes the material in a slot from a terrain layer, with all that was painted with it.
func RemoveMaterial(tx *undo.Tx, layer document.ID, slot int) {
	w := NewWriter(tx, layer)
	if w == nil {
		return
	}
	for _, at := range tx.Level().ChunkPositions(layer) {
		chunk := tx.Level().Ground(layer, at)
		for i := 0; chunk != nil && i < len(chunk.Weights); i++ {
			if chunk.Weights[i][slot] != 0 {
				node := w.Node(at.Cell(i))
				node.Weights[slot] = 0
				w.Set(at.Cell(i), node)
			}
		}
	}
	w.Flush()
	ChangeLook(tx, layer, func(look *document.TerrainLook) {
		look.Materials = slices.DeleteFunc(look.Materials, func(m document.TerrainMaterial) bool { return m.Slot == slot })
	})
}

// Paint puts a dab of the material in a slot over what is there.
func (w *Writer) Paint(middle document.Vec3, b Brush, slot int) {
	for p, weight := range w.Under(middle, b) {
		node := w.Node(p)
		node.Weights = Painted(node.Weights, slot, weight*b.Strength)
		w.Set(p, node)
	}
}

// ErasePaint takes a dab of every material away.
func (w *Writer) ErasePaint(middle document.Vec3, b Brush) {
	for p, weight := range w.Under(middle, b) {
		node := w.Node(p)
		node.Weights = thinned(node.Weights, weight*b.Strength)
		w.Set(p, node)
	}
}

// Painted returns weights after the material in a slot has covered a share of them.
func Painted(weights document.GroundWeights, slot int, share float64) document.GroundWeights {
	own := float64(weights[slot])
	weights[slot] = 0
	weights = thinned(weights, share)
	room := 255
	for _, weight := range weights {
		room -= int(weight)
	}
	weights[slot] = uint8(max(min(int(math.Ceil(own+(255-own)*share)), room), 0))
	return weights
}

// thinned rounds down, so that enough dabs leave nothing.
func thinned(weights document.GroundWeights, share float64) document.GroundWeights {
	for i, weight := range weights {
		weights[i] = uint8(float64(weight) * (1 - share))
	}
	return weights
}
