package ldtk

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/io/internal/input"
	"fio-editor/io/ldtk/internal/schema"
)

const (
	levelGap  = 32  // between the levels of a linear layout
	worldGap  = 256 // between one world and the next below it
	maxLayers = 1 << 16
)

// placedLevel is a level and its corner in its world.
type placedLevel struct {
	schema.Level
	at image.Point
}

func (r *reader) addWorlds() {
	worlds := r.project.Worlds
	if own := r.project.World; len(own.Levels) > 0 {
		worlds = append([]schema.World{{Identifier: "World", WorldLayout: own.WorldLayout, Levels: own.Levels}}, worlds...)
	}
	var covered image.Rectangle
	for n, w := range worlds {
		levels, extent := layOut(w)
		var shift image.Point
		if !covered.Empty() {
			shift = image.Pt(0, covered.Max.Y+worldGap-extent.Min.Y)
		}
		covered = covered.Union(extent.Add(shift))
		owner := &r.settings.Node
		if len(worlds) > 1 {
			folder := r.newLayer(document.FolderLayer, r.node(w.IID, document.ID{}, w.Identifier), vec(shift.X, shift.Y))
			folder.Class, owner = "World", &folder.Node
			r.add(folder)
		}
		owner.Extra = append(owner.Extra, extra("worldLayout", cmp.Or(w.WorldLayout, "Free")))
		for i, l := range levels {
			if err := r.meter.Nth(n, len(worlds)).At(i, len(levels)); err != nil {
				r.fail("%v", err)
			}
			if r.err != nil {
				return
			}
			if len(worlds) > 1 {
				r.addLevel(l, owner.ID)
			} else {
				r.addLevel(l, document.ID{})
			}
		}
	}
}

// layOut places the levels of a world, the deepest first, and returns what they cover.
func layOut(w schema.World) (levels []placedLevel, extent image.Rectangle) {
	levels, extent = placeLevels(w)
	slices.SortStableFunc(levels, func(a, b placedLevel) int { return cmp.Compare(a.WorldDepth, b.WorldDepth) })
	return levels, extent
}

// placeLevels is [layOut] in the order of the file.
func placeLevels(w schema.World) (levels []placedLevel, extent image.Rectangle) {
	var next image.Point
	for _, l := range w.Levels {
		at, size := image.Pt(int(l.WorldX), int(l.WorldY)), image.Pt(int(l.PxWid), int(l.PxHei))
		switch strings.ToLower(w.WorldLayout) {
		case "linearhorizontal":
			at, next.X = next, next.X+size.X+levelGap
		case "linearvertical":
			at, next.Y = next, next.Y+size.Y+levelGap
		}
		levels, extent = append(levels, placedLevel{l, at}), extent.Union(image.Rectangle{Min: at, Max: at.Add(size)})
	}
	return levels, extent
}

func (r *reader) newLayer(kind document.LayerKind, node document.Node, origin document.Vec2) *document.Layer {
	r.layers++
	if r.layers > maxLayers {
		r.fail("its levels have more than %d layers in all", maxLayers)
	}
	l := document.NewLayer(node.ID, kind, node.Name, r.settings)
	l.Node, l.Origin = node, l.Plane.ToWorld(origin)
	return l
}

func (r *reader) addLevel(l placedLevel, parent document.ID) {
	if l.ExternalRelPath != "" && len(l.LayerInstances) == 0 {
		file := r.find(l.ExternalRelPath).File()
		own, err := r.files.Level(file)
		input.NotePart(r.options, file, err)
		switch {
		case err != nil:
			r.warn("level %q has no layers, since its file cannot be read: %v", l.Identifier, err)
		case len(own.FieldInstances) > 0:
			l.LayerInstances, l.FieldInstances = own.LayerInstances, own.FieldInstances
		default:
			l.LayerInstances = own.LayerInstances
		}
	}
	folder := r.newLayer(document.FolderLayer, r.node(l.IID, parent, l.Identifier), vec(l.at.X, l.at.Y))
	folder.Class, folder.Fields = "Level", r.fields(l.FieldInstances)
	folder.Extra = document.Extras{extra("size", fmt.Sprint(l.PxWid, " ", l.PxHei))}
	if l.WorldDepth != 0 {
		folder.Extra = append(folder.Extra, extra("worldDepth", fmt.Sprint(l.WorldDepth)))
	}
	if !r.add(folder) {
		return
	}
	r.addBackground(l.Level, folder)
	var made []madeLayer
	for _, layer := range slices.Backward(l.LayerInstances) {
		made = append(made, r.addLayer(layer, folder, vec(l.PxWid, l.PxHei)))
	}
	r.linkRules(made)
}

// addBackground adds a level's colour and its image, each cut to the level's size.
func (r *reader) addBackground(l schema.Level, folder *document.Layer) {
	if l.PxWid < 1 || l.PxHei < 1 {
		return
	}
	if color := r.color(l.Background); color.A != 0 {
		layer := r.framed(l, r.node("", folder.ID, "Background colour"))
		layer.Tint = color
		r.add(layer)
	}
	if l.BgRelPath != "" {
		r.add(r.backgroundImage(l, r.node("", folder.ID, "Background image")))
	}
}

func (r *reader) framed(l schema.Level, node document.Node) *document.Layer {
	layer := r.newLayer(document.ImageLayer, node, document.Vec2{})
	layer.Frame = vec(l.PxWid, l.PxHei)
	return layer
}

func (r *reader) backgroundImage(l schema.Level, node document.Node) *document.Layer {
	layer := r.framed(l, node)
	layer.Image = r.find(l.BgRelPath)
	if p := l.Placed; p != nil {
		for i := range 2 {
			const far = document.WorldLimit
			layer.ImageScale[i] = clamp(p.Scale[i], 0, far)
			layer.ImageOffset[i] = clamp(p.TopLeftPx[i], -far, far) - clamp(p.CropRect[i], -far, far)*layer.ImageScale[i]
		}
	}
	if strings.EqualFold(l.BgPos, "Repeat") {
		// The pivot of one copy lies on the level's.
		texels, _ := input.ImageSize(layer.Image)
		size := vec(texels.X, texels.Y)
		layer.WrapX = document.WrapRepeat
		layer.WrapY = document.WrapRepeat
		layer.ImageScale = document.Vec2{}
		layer.ImageOffset = document.Vec2{
			clamp(l.BgPivotX, 0, 1) * (layer.Frame[0] - size[0]), clamp(l.BgPivotY, 0, 1) * (layer.Frame[1] - size[1]),
		}
	}
	return layer
}
