package projection

import (
	"reflect"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
)

// change is what has become of a picture.
type change uint8

const (
	unchanged change = iota
	repainted
	reshaped // it has come or gone, or has another size or other frames
)

// Refresh takes in the images and models of the level that the source now has
// other versions of, and reports whether there were any. The only rows that it
// resolves again are those of the entities that a new size or a new model alters.
func (t *Tables) Refresh(level *document.Level) bool {
	a := &t.Art
	pictures, models := a.renewPictures(), a.renewModels()
	if len(pictures)+len(models) == 0 {
		return false
	}
	sheets := a.partsChange(pictures)
	for i := range a.sheets {
		for _, p := range a.sheets[i].pictures {
			sheets = max(sheets, pictures[p])
		}
	}
	resized := a.renewWholeRegions(pictures)
	switch sheets {
	case reshaped:
		t.resolveSheets(level)
		t.renumberLooks()
	case repainted: // views know which tiles are opaque, and where they are clear
		a.SheetStamp, a.RegionStamp = a.clock.next(), a.clock.next()
	}
	if resized || sheets == reshaped || len(models) > 0 {
		t.resizeEntities(pictures, models)
	}
	t.resolveScatter(level)
	return true
}

// renewPictures swaps in the new images, and says how each differs from the old.
func (a *Art) renewPictures() map[int32]change {
	changes := map[int32]change{}
	for _, id := range a.pictureIDs {
		p := &a.Pictures[id]
		now := *p
		a.load(&now)
		_, named := p.Path.Named()
		switch {
		case now.Err != nil && (p.Err != nil || named): // a material that has left its library keeps its look
		case now.Err != nil || p.Err != nil || now.Image.RGBA.Rect != p.Image.RGBA.Rect ||
			!reflect.DeepEqual(now.Image.Animation, p.Image.Animation):
			*p = now
			changes[id] = reshaped
			a.PictureStamp = a.clock.next()
		case now.Image != p.Image:
			*p = now
			changes[id] = repainted
			a.PictureStamp = a.clock.next()
		}
	}
	return changes
}

// renewWholeRegions follows the pictures that sprites show whole, and reports whether any has another size.
func (a *Art) renewWholeRegions(pictures map[int32]change) (resized bool) {
	for picture, how := range pictures {
		if region, ok := a.wholeRegions[picture]; ok {
			r, p := &a.Regions[region], &a.Pictures[picture]
			r.Rect = p.Image.RGBA.Rect
			r.Size = p.Size()
			r.coverage = coverage{}
			a.RegionStamp, resized = a.clock.next(), resized || how == reshaped
		}
	}
	return resized
}

// renewModels swaps in the new meshes, and returns their models.
func (a *Art) renewModels() (renewed []int32) {
	for i := range a.Models {
		m := &a.Models[i]
		if m.isProxy {
			continue
		}
		mesh, err := a.source.Model(m.Path)
		if (err == nil) == (m.Err == nil) && (err != nil || mesh == m.Mesh) {
			continue
		}
		if err == nil {
			a.reusePictures(m.Mesh, mesh)
		}
		a.loadModel(m)
		renewed = append(renewed, int32(i))
	}
	return renewed
}

// reusePictures gives the pictures inside a model to its new version, so that saving it
// over and over does not pile images up.
func (a *Art) reusePictures(old, now *asset.Model) {
	for i := range min(len(old.Parts), len(now.Parts)) {
		from, to := old.Parts[i].Image, now.Parts[i].Image
		id, had := a.embedded[from]
		if _, has := a.embedded[to]; had && !has && to != nil {
			delete(a.embedded, from)
			a.embedded[to], a.Pictures[id].Image = id, to
		}
	}
}

// renumberLooks finds each entity's region again after [Tables.resolveSheets].
func (t *Tables) renumberLooks() {
	e := &t.Entities
	for slot := range int32(e.Len()) {
		d := t.drawingOf(slot)
		e.Look[slot] = d.look
		if e.State[slot]&Hidden == 0 {
			t.Art.use(&t.Layers[e.Layer[slot]], d.look.Region(), 1)
		}
		if d.card != e.Card[slot] || d.pieces != nil || e.Pieces[slot] != nil {
			t.renewSprite(slot)
		}
	}
}

// resizeEntities sizes anew the entities that show a reshaped picture or a renewed model.
func (t *Tables) resizeEntities(pictures map[int32]change, models []int32) {
	e := &t.Entities
	for slot := range int32(e.Len()) {
		if pictures[t.Art.Regions[e.Look[slot].Region()].Picture] == reshaped || slices.Contains(models, e.Model[slot]) {
			t.renewSprite(slot)
		}
	}
}
