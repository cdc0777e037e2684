package automap

import (
	"errors"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

// The limits of one run.
const (
	maxAreaCells = 1 << 26
	maxSteps     = 1 << 31 // positions tried, and cells compared or written
	maxObjects   = 1 << 18
)

var (
	errAreaTooLarge   = errors.New("the area is too large to automap at once; select at most 8192×8192 cells")
	errTooMuchWork    = errors.New("these rules take too long on an area this large; select a part of it")
	errTooManyObjects = errors.New("the rules would place more than 262,144 objects")
)

// Options adjusts [Apply]. The zero value automaps the whole level.
type Options struct {
	// Where, unless it is empty, limits the run to matches whose input overlaps it.
	Where *edit.Region
	// Seed decides what is left to chance. With the same seed, a rule makes the same choice at the same place.
	Seed uint64
	// Drawn, if set, is the layer on which Where has just been drawn. Only the rule
	// maps that read it, or what an earlier one has written, then run.
	Drawn *document.Layer
}

// run is one call of [Apply].
type run struct {
	tx *undo.Tx
	// bounds is empty if the level is infinite.
	bounds image.Rectangle
	// area is where rules match. Unless it is whole, it grows by what each rule map writes.
	area  []image.Rectangle
	whole bool

	targets map[outputTarget]*target
	// written lists the targets of outputs, in the order in which they are added to the level.
	written        []*target
	steps, objects int64
	// rulesDone of the rules have been tried.
	rulesDone, rules int
}

// Apply runs rule maps in order, each on the result of those before it, and returns
// how many matches it applied. It adds the layers and tilesets that the results
// need. If the run exceeds a limit, it fails the transaction.
func Apply(tx *undo.Tx, maps []*RuleMap, o Options) (matches int) {
	r := &run{tx: tx, bounds: tx.Level().Settings().Bounds, targets: map[outputTarget]*target{}, rules: countRules(maps)}
	if err := r.setArea(o.Where); err != nil {
		tx.Fail(err)
		return 0
	}
	if o.Drawn != nil {
		r.target(outputTarget{o.Drawn.Name, document.TileLayer}).touched = true
	}
	for i, m := range maps {
		p := newPass(r, m, o.Seed+uint64(i)<<32)
		if o.Drawn == nil || slices.ContainsFunc(p.inputs, func(t *target) bool { return t.touched }) {
			matches += p.run()
		}
		if err := r.overLimit(); err != nil {
			tx.Fail(err)
			return 0
		}
	}
	for _, t := range r.written {
		t.commit(tx)
	}
	return matches
}

func countRules(maps []*RuleMap) (n int) {
	for _, m := range maps {
		n += len(m.rules)
	}
	return n
}

func (r *run) setArea(where *edit.Region) error {
	if !where.Empty() {
		if where.Len() > maxAreaCells {
			return errAreaTooLarge
		}
		r.area = slices.Collect(where.Runs())
		return nil
	}
	all := r.bounds
	if all.Empty() {
		all = inTiledChunks(edit.Painted(r.tx.Level()))
	}
	if int64(all.Dx())*int64(all.Dy()) > maxAreaCells {
		return errAreaTooLarge
	}
	r.whole = !r.bounds.Empty()
	if !all.Empty() {
		r.area = []image.Rectangle{all}
	}
	return nil
}

// inTiledChunks rounds a range outward, to what Tiled takes as the extent of an infinite map.
func inTiledChunks(r image.Rectangle) image.Rectangle {
	const mask = 16 - 1
	return image.Rect(r.Min.X&^mask, r.Min.Y&^mask, (r.Max.X+mask)&^mask, (r.Max.Y+mask)&^mask)
}

// extent is all the cells that the level can have.
func (r *run) extent() image.Rectangle {
	if r.bounds.Empty() {
		return document.CellRect(image.Point{}).Inset(-document.MaxCoordinate)
	}
	return r.bounds
}

func (r *run) target(want outputTarget) *target {
	if r.targets[want] == nil {
		r.targets[want] = newTarget(r.tx.Level(), want)
	}
	return r.targets[want]
}

// overLimit returns the reason to stop, if there is one. That may be that the user has cancelled.
func (r *run) overLimit() error {
	switch {
	case r.steps > maxSteps:
		return errTooMuchWork
	case r.objects > maxObjects:
		return errTooManyObjects
	}
	return r.tx.Err()
}
