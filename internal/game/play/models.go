package play

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/gamefs"
	"fio-editor/internal/game/play/collide"
)

// MaxModelTriangles is the most that a prop's model can have for its shape to block the way. A larger one blocks as its box.
const MaxModelTriangles = 20_000

// blockingModel returns the file of the model that gives an actor its volume, or "".
// That takes a prop that is solid, or that a script can make so, and that shows its model.
func (t *actor) blockingModel(reader classes.Reader) document.Path {
	r := t.room
	if !t.traits.Has(behavior.Scenery) || t.HasShape || r.game.options.Version1Rules || r.space.Frame.Angled {
		return ""
	}
	file := reader.File("model")
	if !classes.IsModel(file) || !reader.Bool("solid") && reader.Script() == "" {
		return ""
	}
	if gamefs.IsModelFile(document.Path(strings.TrimSuffix(string(file), ".glb"))) {
		return "" // a game's model never collides, nor does a bundle's copy of it
	}
	_, own := t.Entity.Fields.Get("model")
	mode := reader.Text("render_mode")
	if !t.Entity.Sprite.IsZero() && mode != "model" && (!own || mode == "billboard") {
		return ""
	}
	return file
}

func (o Options) readModel(file document.Path) (*asset.Model, error) {
	if o.Source.ReadModel == nil {
		return nil, errors.New("this run reads no models")
	}
	return o.Source.ReadModel(file)
}

// modelVolume returns the volume of a prop's model, or nil if the actor has none to go by.
func (t *actor) modelVolume(reader classes.Reader) *collide.Body {
	g, file := t.room.game, t.blockingModel(reader)
	t.model = nil
	if file == "" {
		return nil
	}
	g.needsVersion2 = true
	model, err := g.options.readModel(file)
	if err != nil {
		t.warnOfModel(file, fmt.Sprintf("blocks the way as a plain box: %v", err))
		return nil
	}
	t.model = model
	frame, home, pose := t.room.space.Frame, t.Home, t.Entity.Turn().Mul3(mgl64.Diag3(t.Entity.Stretch()))
	place := func(p document.Vec3) document.Vec3 { return home.Add(frame.FromWorld(pose.Mul3x1(p))) }
	bounds := document.EmptyBox()
	for i := range 8 {
		bounds = bounds.Add(place(model.Bounds.Corner(i)))
	}
	if count := triangleCount(model); count > MaxModelTriangles {
		t.warnOfModel(file, fmt.Sprintf("blocks the way as the box around its model: %s has %d triangles, and the limit is %d",
			file.Base(), count, MaxModelTriangles))
		if frame.Controller == document.Platformer {
			bounds.Min[1], bounds.Max[1] = -collide.Deep, collide.Deep
		}
		return collide.NewBody([]collide.Convex{collide.NewBox(bounds, collide.Solid)})
	}
	return frame.NewMeshBody(boxes.Grown(bounds, collide.Skin), func() []collide.Triangle { return placedTriangles(model, place) })
}

// warnOfModel speaks once of each file, however many props have it.
func (t *actor) warnOfModel(file document.Path, text string) {
	library := &t.room.game.library
	if library.warnedModels[file] {
		return
	}
	if library.warnedModels == nil {
		library.warnedModels = map[document.Path]bool{}
	}
	library.warnedModels[file] = true
	t.room.warn(t.Entity.ID, document.Describe(t.Entity)+" "+text)
}

func triangleCount(model *asset.Model) (count int) {
	for _, part := range model.Parts {
		count += len(part.Indices) / 3
	}
	return count
}

func placedTriangles(model *asset.Model, place func(document.Vec3) document.Vec3) []collide.Triangle {
	triangles := make([]collide.Triangle, 0, triangleCount(model))
	for _, part := range model.Parts {
		for i := 0; i+2 < len(part.Indices); i += 3 {
			var t collide.Triangle
			for j := range t {
				p := part.Vertices[part.Indices[i+j]].Pos
				t[j] = place(document.Vec3{float64(p[0]), float64(p[1]), float64(p[2])})
			}
			triangles = append(triangles, t)
		}
	}
	return triangles
}

// ReloadModels gives props the shapes that their models have now, and reports whether any has changed.
func (g *Game) ReloadModels() (changed bool) {
	for _, r := range g.rooms {
		for _, t := range r.actors {
			if t.gone || !t.traits.Has(behavior.Scenery) {
				continue
			}
			reader := classes.ReadOwn(r.level, t.Entity)
			file := t.blockingModel(reader)
			if file == "" {
				continue
			}
			if model, err := g.options.readModel(file); err == nil && model != t.model {
				changed = true
				delete(g.library.warnedModels, file)
				r.buildVolume(t, reader)
				r.relocate(t, t.Pos)
			}
		}
	}
	if changed {
		g.here.unstickPlayers()
	}
	return changed
}
