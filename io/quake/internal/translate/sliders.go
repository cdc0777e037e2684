package translate

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
)

// The spawnflags of func_door.
const (
	startsOpen  = 1
	standsAlone = 4 // otherwise doors that touch open as one
	needsGold   = 8
	needsSilver = 16
	toggles     = 32
)

// forever is the wait of what does not come back.
const forever = -1

// slide sets the speed, the direction, and the lip by which the travel is shorter than the brushes.
func (t *translation) slide(e *entity) {
	e.match("travel", "speed", "wait")
	travel, way := e.Vector("travel"), document.Vec3{0, 0, 1}
	if travel.Len() > 0 {
		way = travel.Normalize()
	}
	facing := quakemap.Facing{
		Yaw:   math.Mod(mgl64.RadToDeg(math.Atan2(way[1], way[0]))+360, 360),
		Pitch: mgl64.RadToDeg(math.Atan2(way[2], math.Hypot(way[0], way[1]))),
	}
	key := quakemap.AnglesKey
	if facing.FitsAngle() {
		key = quakemap.AngleKey
	}
	setNumbers(e.out, key, facing.Numbers("", key)...)
	lip := math.Abs(way.Dot(t.bounds(e).Size())) - travel.Len()
	if math.Abs(lip) < 0.001 { // 0 would ask for Quake's usual lip
		lip = 0.001
	}
	setNumbers(e.out, "lip", lip)
	setNumbers(e.out, "speed", e.Float("speed"))
	setNumbers(e.out, "wait", forever)
	if wait := e.Float("wait"); wait > 0 {
		setNumbers(e.out, "wait", wait)
	}
	e.out.Yaw, e.out.Pitch = 0, 0
}

func (t *translation) button(e *entity) string {
	t.slide(e)
	e.match("activation")
	return "func_button"
}

func (t *translation) door(e *entity) string {
	t.slide(e)
	e.match("auto_open", "reversed")
	flags := standsAlone
	if e.Bool("reversed") {
		flags |= startsOpen
	}
	if e.gets("Toggle") || e.gets("Use") && e.Float("wait") == 0 {
		flags |= toggles
	}
	if e.Text("key") != "" {
		if i, ok := t.key(e.Text("key")); ok {
			flags |= [2]int{silver: needsSilver, gold: needsGold}[i]
			e.match("key", "locked")
		}
	}
	if len(e.inputs) == 0 || e.Text("by_hand") != "always" {
		e.match("by_hand")
	}
	if len(e.inputs) == 0 && e.Text("by_hand") == "never" && !e.Bool("auto_open") {
		e.needsName = true
	}
	setNumbers(e.out, "spawnflags", float64(flags))
	return "func_door"
}

func (e *entity) gets(input string) bool { return isAny(input, e.inputs...) }

// mover chooses among Quake's three: a train, a lift that rises when stepped on, and a door.
func (t *translation) mover(e *entity) string {
	if first := t.referenced(e, "path"); first != nil {
		return t.train(e, first)
	}
	rest, far := document.Vec3{}, e.Vector("travel")
	if e.Bool("reversed") {
		rest, far = far, rest
	}
	e.match("travel", "speed", "wait", "reversed")
	switch rise := far.Sub(rest); {
	case e.Bool("start_on") || e.gets("Start"):
		return t.shuttle(e, rest, far)
	case e.Bool("ride") && len(e.inputs) == 0 && rise[0] == 0 && rise[1] == 0 && rise[2] > 0:
		e.match("ride")
		t.moveBrushes(e, far) // Quake's is drawn at the top
		setNumbers(e.out, "height", rise[2])
		setNumbers(e.out, "speed", e.Float("speed"))
		return "func_plat"
	}
	t.slide(e)
	flags := standsAlone
	if e.Bool("reversed") {
		flags |= startsOpen
	}
	if !e.Bool("ride") {
		flags |= toggles
		e.needsName = e.needsName || len(e.inputs) == 0
	}
	setNumbers(e.out, "spawnflags", float64(flags))
	return "func_door"
}

func (t *translation) moveBrushes(e *entity, d document.Vec3) {
	for o := range t.level.Walk(e.in.ID) {
		if b, ok := o.(*document.Brush); ok {
			b = document.Copy(b)
			b.Solid = b.Solid.Moved(d)
			t.added = append(t.added, b)
		}
	}
}

// train moves the nodes of a path, because Quake's train follows them with its lowest corner and a mover with its middle.
func (t *translation) train(e, first *entity) string {
	e.match("path", "travel", "wait", "reversed")
	e.pointAt(first)
	half := t.bounds(e).Size().Mul(0.5)
	for stop := first; stop != nil && stop.own && stop.Behavior() == "path_node" && !stop.shifted; stop = t.referenced(stop, "next") {
		stop.shifted = true
		stop.out.Pos = stop.in.Pos.Sub(half)
	}
	return e.runAsTrain()
}

// shuttle makes a train between two corners, which are displacements from where the mover is drawn.
func (t *translation) shuttle(e *entity, rest, far document.Vec3) string {
	corner := t.bounds(e).Min
	stops := []*document.Entity{
		t.add(e, "path_corner", t.names.fresh("t"), corner.Add(rest)),
		t.add(e, "path_corner", t.names.fresh("t"), corner.Add(far)),
	}
	for i, stop := range stops {
		setText(stop, targetKey, stops[1-i].Name)
		setNumbers(stop, "wait", e.Float("wait"))
	}
	setText(e.out, targetKey, stops[0].Name)
	return e.runAsTrain()
}

// runAsTrain lets a train start by itself, which it does in Quake unless it has a name.
func (e *entity) runAsTrain() string {
	e.match("speed")
	setNumbers(e.out, "speed", e.Float("speed"))
	if len(e.inputs) == 0 {
		e.match("start_on")
		e.needsName = e.needsName || !e.Bool("start_on") && !e.Bool("ride")
	}
	return "func_train"
}
