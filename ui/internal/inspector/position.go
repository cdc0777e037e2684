package inspector

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/coords"
	"fio-editor/internal/editing/edit"
	"fio-editor/ui/internal/kit"
	"fio-editor/undo"
)

// frame returns the axes in which the page's positions are read: those of its first object's layer.
func (g *page) frame() coords.Frame {
	if len(g.ids) == 0 {
		return g.doc.Frame(document.ID{})
	}
	return g.doc.Frame(g.ids[0])
}

// axisNames returns the prefixes of the numbers of a position.
func axisNames(frame coords.Frame) string {
	if frame.IsFlat() {
		return "X Y"
	}
	return "X Y Z"
}

// axes binds a control to each number that a user sees of a vector. Setting one leaves the others as they are.
func axes(frame coords.Frame, get func() document.Vec3, set func(document.Vec3)) (all []kit.Binding[float64]) {
	for axis := range frame.Axes() {
		all = append(all, kit.Accessors(func() float64 { return get()[axis] }, func(v float64) {
			to := get()
			to[axis] = v
			set(to)
		}))
	}
	return all
}

// pointEntity returns the page's one entity if it has no brushes, and so is placed by its own position.
func pointEntity(g *page) entity {
	if len(g.ids) != 1 || g.level().HasChildren(g.ids[0]) {
		return nil
	}
	return g.level().Entity(g.ids[0])
}

// position appends the rows that place the page's objects.
func position(g *page) {
	if pointEntity(g) != nil {
		entityPosition(g)
	} else {
		newBoxRows(g).build()
	}
}

func entityPosition(g *page) {
	now := func() entity {
		if e := pointEntity(g); e != nil {
			return e
		}
		return &document.Entity{}
	}
	move := func(by document.Vec3) { g.do("position", func(tx *undo.Tx) { edit.Move(tx, g.ids, by) }) }
	row := g.Numbers("Position", axisNames(g.frame()), world, axes(g.frame(),
		func() document.Vec3 { return g.frame().Position(now().Pos) },
		func(to document.Vec3) { move(g.frame().WorldOffset(to.Sub(g.frame().Position(now().Pos)))) })...)
	if !g.frame().IsFlat() {
		row.Help("East, north and up")
		return
	}
	row.Help("In pixels, right and down from the corner of the layer")
	cellRow(g, func() image.Point { return g.frame().CellOf(g.level(), now()) }, move)
}

// cellRow appends the cell that something is in. Typing another moves it there by whole cells.
func cellRow(g *page, cell func() image.Point, move func(by document.Vec3)) {
	to := func(c image.Point) { move(g.frame().CellStep(cell(), c)) }
	g.Numbers("Cell", "X Y", kit.Range{Min: -document.MaxCoordinate, Max: document.MaxCoordinate, Whole: true},
		kit.Float(kit.Accessors(func() int { return cell().X }, func(x int) { to(image.Pt(x, cell().Y)) })),
		kit.Float(kit.Accessors(func() int { return cell().Y }, func(y int) { to(image.Pt(cell().X, y)) })),
	).Help("The column and the row")
}

// boxRows shows the position and size of the box around the page's objects, which move and stretch as one.
type boxRows struct {
	*page
	box func() document.Box
}

func newBoxRows(g *page) boxRows {
	return boxRows{g, remembered(g, func() document.Box {
		if box := command.Bounds(g.doc.Session, g.ids); !box.Empty() {
			return box
		}
		return document.Box{}
	})}
}

func (g boxRows) build() {
	frame := g.frame()
	position := g.Numbers("Position", axisNames(frame), world, axes(frame,
		func() document.Vec3 { return g.frame().Position(g.corner()) },
		func(to document.Vec3) { g.move(g.frame().WorldOffset(to.Sub(g.frame().Position(g.corner())))) })...)
	sizeNames := "X Y Z"
	if frame.IsFlat() {
		position.Help("The top left of the box around it, in pixels")
		cellRow(g.page, func() image.Point { return g.frame().Cell(g.corner()) }, g.move)
		sizeNames = "W H"
	} else {
		position.Help("The lowest corner of the box around it: east, north and up")
	}
	g.Numbers("Size", sizeNames, world, axes(frame, g.size, g.resize)...).Help("Stretches it from its position")
}

func (g boxRows) corner() document.Vec3 {
	corner, _ := g.frame().Box(g.box())
	return corner
}

func (g boxRows) size() document.Vec3 {
	_, size := g.frame().Box(g.box())
	return size
}

func (g boxRows) move(by document.Vec3) {
	g.fit(document.Box{Min: g.box().Min.Add(by), Max: g.box().Max.Add(by)})
}

func (g boxRows) resize(size document.Vec3) {
	size = document.Vec3{max(size[0], 0), max(size[1], 0), max(size[2], 0)}
	to := document.EmptyBox().Add(g.corner()).Add(g.corner().Add(g.frame().Upright().WorldOffset(size)))
	if len(g.ids) == 1 && all[*document.Brush](g.page) { // its material keeps its size
		g.do("size", func(tx *undo.Tx) { edit.Resize(tx, g.ids[0], to) })
	} else {
		g.fit(to)
	}
}

func (g boxRows) fit(to document.Box) {
	g.work.Log.Report(command.Fit(g.doc.Session, edit.Roots(g.level(), g.ids), to))
}
