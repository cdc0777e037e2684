package merge_test

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/review/merge"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

type change = func(*undo.Tx)

func id(name string) document.ID {
	if name == "" {
		return document.ID{}
	}
	return document.ID{}.Derive(name)
}

func node(name, parent string) document.Node {
	return document.Node{ID: id(name), Name: name, Parent: id(parent)}
}

func all(changes ...change) change {
	return func(tx *undo.Tx) {
		for _, c := range changes {
			c(tx)
		}
	}
}

func on[T document.Object](name string, f func(T)) change {
	return func(tx *undo.Tx) { edit.Change(tx, id(name), f) }
}

func add(o document.Object) change { return func(tx *undo.Tx) { tx.Add(o.Clone()) } }
func remove(name string) change    { return func(tx *undo.Tx) { tx.Delete(id(name)) } }

func entity(name, parent string) change { return add(&document.Entity{Node: node(name, parent)}) }

func move(name, parent string) change {
	return func(tx *undo.Tx) {
		o := tx.Level().Object(id(name)).Clone()
		o.Head().Parent = id(parent)
		tx.Add(o)
	}
}

func sink(name string) change { return on(name, func(o document.Object) { o.Head().Order = -1 }) }

func field(name string, v int64) change {
	return on("chest", func(e *document.Entity) {
		e.Fields = e.Fields.With(name, document.Value{Kind: document.IntValue, Int: v})
	})
}

func paint(x int, sheet document.SheetKey, tile document.TileID) change {
	return func(tx *undo.Tx) { tx.SetCell(id("ground"), image.Pt(x, 0), document.TileCell(sheet, tile)) }
}

func stack(x int) change {
	return func(tx *undo.Tx) {
		tx.AddLoose(id("ground"), image.Pt(x, 0), document.Vec2{1, 2}, document.TileCell(1, 9))
	}
}

func sheet(name string, key document.SheetKey) change {
	return add(&document.Sheet{
		Node: node(name, ""), Key: key,
		Tileset: &document.Tileset{Image: leveltest.Folder.Resolve(name + ".png"), TileSize: image.Pt(8, 8)},
	})
}

func tile(n document.TileID, class string) change {
	return on("beach", func(s *document.Sheet) {
		t := s.Tileset.Tile(n)
		t.Class = class
		s.Tileset = s.Tileset.WithTile(t)
	})
}

func colour(i int, red uint8) change {
	return on("dusk", func(p *document.Palette) { p.Colors = slices.Clone(p.Colors); p.Colors[i].R = red })
}

func entry(n uint16, tile document.TileID) change {
	return on("map", func(c *document.Catalog) {
		c.Entries = append(slices.Clone(c.Entries), document.CatalogEntry{ID: n, Cell: document.TileCell(1, tile)})
		slices.SortFunc(c.Entries, func(a, b document.CatalogEntry) int { return int(a.ID) - int(b.ID) })
	})
}

func wire(f func(*document.Wire)) change {
	return on("chest", func(e *document.Entity) { e.Wires = slices.Clone(e.Wires); f(&e.Wires[0]) })
}

func material(face int, file string) change {
	return on("wall", func(b *document.Brush) {
		faces := slices.Clone(b.Solid.Faces())
		faces[face].Material = leveltest.Folder.Resolve(file)
		b.Solid, _ = document.NewSolid(faces)
	})
}

func after(t *testing.T, level *document.Level, changes ...change) *document.Level {
	t.Helper()
	tx := undo.New(level.Snapshot()).Begin("Edit")
	all(changes...)(tx)
	if tx.Commit() != nil {
		t.Fatal(tx.Err())
	}
	return saved(t, tx.Level())
}

func village(t *testing.T) *document.Level {
	s := document.NewSettings(id("level"))
	box, err := document.NewBox(document.Box{Max: document.Vec3{8, 8, 8}}, "name:stone")
	if err != nil {
		t.Fatal(err)
	}
	return after(t, document.NewLevel(s), sheet("beach", 1), sheet("spare", 2),
		add(&document.Palette{Node: node("dusk", ""), Key: 1, Colors: make([]document.Color, 3)}),
		add(&document.Catalog{Node: node("map", "")}),
		add(document.NewLayer(id("ground"), document.TileLayer, "ground", s)), paint(0, 1, 1),
		add(document.NewLayer(id("things"), document.ObjectLayer, "things", s)),
		add(&document.Group{Node: node("hut", "things")}), add(&document.Group{Node: node("barn", "things")}),
		entity("bed", "hut"), entity("stove", "hut"), add(&document.Brush{Node: node("wall", "things"), Solid: box}),
		add(&document.Entity{Node: node("chest", "things"), Wires: []document.Wire{{ID: id("wire"), Output: "opened"}}}), field("gold", 1),
		field("keys", 1))
}

func TestEditsToDifferentPartsMerge(t *testing.T) {
	for name, c := range map[string][2]change{
		"cells of one row":     {paint(1, 1, 2), paint(2, 1, 3)},
		"stacked tiles":        {stack(1), stack(2)},
		"fields of one entity": {field("gold", 2), field("keys", 3)},
		"new fields":           {field("a", 2), field("b", 3)},
		"parts of one wire":    {wire(func(w *document.Wire) { w.Delay = 2 }), wire(func(w *document.Wire) { w.Once = true })},
		"tiles":                {tile(10, "sand"), tile(9, "sea")},
		"parts of a plain tile": {tile(4, "sand"), on("beach", func(s *document.Sheet) {
			solid := s.Tileset.Tile(4)
			solid.Collision = document.SolidTile
			s.Tileset = s.Tileset.WithTile(solid)
		})},
		"colours":               {colour(0, 9), colour(2, 7)},
		"catalog entries":       {entry(10, 1), entry(9, 2)},
		"faces":                 {material(0, "a.png"), material(3, "b.png")},
		"a move and an edit":    {move("chest", "hut"), field("gold", 2)},
		"a reorder and a child": {sink("chest"), entity("cat", "things")},
		"two deletions":         {remove("bed"), remove("hut")},
		"a rescue":              {all(move("bed", "barn"), remove("hut")), on("bed", func(e *document.Entity) { e.Yaw = 90 })},
	} {
		t.Run(name, func(t *testing.T) {
			base := village(t)
			a := after(t, base, c[0])
			b := after(t, base, c[1])
			want := after(t, base, c[0], c[1])
			wantClean(t, want, base, a, b)
			wantClean(t, want, base, b, a)
		})
	}
}

func TestChildrenAddedOnBothSidesStayTogether(t *testing.T) {
	base := village(t)
	ours, theirs := all(entity("a1", "hut"), entity("a2", "hut")), all(entity("b1", "hut"), entity("b2", "hut"))
	want := after(t, base, ours, theirs)
	if id("a1").Compare(id("b1")) > 0 {
		want = after(t, base, theirs, ours)
	}
	wantClean(t, want, base, after(t, base, ours), after(t, base, theirs))
	wantClean(t, want, base, after(t, base, theirs), after(t, base, ours))
}

func TestConflictsAreNamedAndCanGoEitherWay(t *testing.T) {
	turn := on("bed", func(e *document.Entity) { e.Yaw = 90 })
	nudge := on("wall", func(b *document.Brush) { b.Solid = b.Solid.Moved(document.Vec3{8, 0, 0}) })
	place := func(x, y float64) change {
		return on("chest", func(e *document.Entity) { e.Pos = document.Vec3{x, y, 0} })
	}
	class := func(name string) change { return on("level", func(s *document.Settings) { s.Class = name }) }
	for _, c := range []struct {
		ours, theirs change
		want         string
	}{
		{field("gold", 2), field("gold", 3), `entity "chest": gold is 2 in ours and 3 in theirs`},
		{
			field("keys", 2), on("chest", func(e *document.Entity) { e.Fields = e.Fields.Without("keys") }),
			`entity "chest": keys is 2 in ours and removed in theirs`,
		},
		{class("a"), class("b"), `the level: class is "a" in ours and "b" in theirs`},
		{
			all(paint(0, 1, 2), paint(1, 1, 2), paint(5, 1, 2)), all(stack(0), paint(1, 1, 3), paint(5, 1, 3)),
			`layer "ground": both sides painted the cells (0, 0) to (1, 0), (5, 0)`,
		},
		{paint(0, 1, 2), paint(0, 0, 0), `layer "ground": the cell (0, 0) has tile 2, 0 of "beach" in ours and nothing in theirs`},
		{
			paint(0, 2, 2), stack(0),
			`layer "ground": the cell (0, 0) has tile 2, 0 of "spare" in ours and tile 1, 0 of "beach" under tile 9, 0 in theirs`,
		},
		{paint(0, 1, 2), paint(0, 1, 3), `layer "ground": the cell (0, 0) has tile 2, 0 in ours and tile 3, 0 in theirs`},
		{place(400, -254), place(0.5, 1e6), `entity "chest": position is 400, -254, 0 in ours and 0.5, 1000000, 0 in theirs`},
		{field("pos", 2), field("pos", 3), `entity "chest": pos is 2 in ours and 3 in theirs`},
		{
			wire(func(w *document.Wire) { w.Delay = 1 }), wire(func(w *document.Wire) { w.Delay = 2 }),
			`entity "chest": wire delay is 1 in ours and 2 in theirs`,
		},
		{tile(3, "sand"), tile(3, "sea"), `tileset "beach": tile 3, 0 class is "sand" in ours and "sea" in theirs`},
		{colour(1, 1), colour(1, 2), `palette "dusk": colour 1 is #01000000 in ours and #02000000 in theirs`},
		{
			all(colour(1, 1), colour(2, 1)), on("dusk", func(p *document.Palette) { p.Colors = p.Colors[:1] }),
			`palette "dusk": both sides changed colours`,
		},
		{entry(4, 1), entry(4, 2), `catalog "map": both sides changed entry 4 cell`},
		{
			material(2, "a.png"), material(2, "../b.png"),
			fmt.Sprintf(`brush "wall": face 2 material is %q in ours and %q in theirs`,
				document.PathOf("/leveltest/a.png"), document.PathOf("/b.png")),
		},
		{material(2, "a.png"), nudge, `brush "wall": both sides changed solid`},
		{remove("bed"), turn, `entity "bed": ours deleted it, and theirs changed it`},
		{turn, remove("hut"), `group "hut": theirs deleted it, and ours changed entity "bed" in it`},
		{remove("hut"), entity("cat", "hut"), `group "hut": ours deleted it, and theirs put something in it`},
		{remove("hut"), move("chest", "hut"), `group "hut": ours deleted it, and theirs put something in it`},
		{remove("ground"), paint(1, 1, 1), `layer "ground": ours deleted it, and theirs changed its cells`},
		{move("chest", "hut"), move("chest", "barn"), `entity "chest": it is in group "hut" in ours and in group "barn" in theirs`},
		{
			move("hut", "barn"), move("barn", "hut"),
			`group "barn": it is in layer "things" in ours; their move into group "hut" would put it inside itself`,
		},
		{sink("chest"), sink("wall"), `layer "things": both sides changed the order of its children`},
	} {
		t.Run(c.want, func(t *testing.T) {
			base := village(t)
			ours, theirs := after(t, base, c.ours), after(t, base, c.theirs)
			level, conflicts := merged(t, base, ours, theirs)
			level = saved(t, level)
			leveltest.Same(t, "recorded", recorded(level), []string{c.want})
			leveltest.Same(t, "reported", len(conflicts), 1)
			for want, got := range map[*document.Level]*document.Level{ours: settle(t, level, false), theirs: settle(t, level, true)} {
				if diff := leveltest.Diff(want, got); diff != "" {
					t.Errorf("settled as ours: %v (-want +got):\n%s", want == ours, diff)
				}
			}
			// In a criss-cross history, git gives the driver this level as the base.
			for _, sides := range [][2]*document.Level{{ours, theirs}, {theirs, ours}} {
				again, _ := merged(t, level, sides[0], sides[1])
				leveltest.Same(t, "ours, kept again", leveltest.Diff(sides[0], settle(t, saved(t, again), false)), "")
				leveltest.Same(t, "theirs, taken again", leveltest.Diff(sides[1], settle(t, saved(t, again), true)), "")
				wantClean(t, sides[0], level, sides[0], sides[0])
				wantClean(t, sides[0], level, level, sides[0])
			}
		})
	}
}

func TestAConflictInTheBaseLeavesOtherPartsToMerge(t *testing.T) {
	start := village(t)
	ours := after(t, start, field("gold", 2), paint(1, 1, 2))
	base, _ := merged(t, start, ours, after(t, start, field("gold", 3), paint(1, 1, 3)))
	a, b := all(field("keys", 5), paint(2, 1, 1)), all(field("new", 1), paint(3, 1, 1))
	wantClean(t, after(t, ours, a, b), saved(t, base), after(t, ours, a), after(t, ours, b))
}

func TestATilesetThatIsNewlyPaintedWithIsNotDeleted(t *testing.T) {
	base := village(t)
	level, _ := merged(t, base, after(t, base, remove("spare")), after(t, base, paint(3, 2, 0)))
	leveltest.Same(t, "recorded", recorded(level), []string{`tileset "spare": ours deleted it, and theirs made new use of it`})
}

func TestNewArtWithOneKeyIsRekeyed(t *testing.T) {
	art := func(name string, x int) change {
		cell := document.TileCell(7, 0).WithPalette(7)
		return all(sheet(name, 7), add(&document.Palette{Node: node(name+" colours", ""), Key: 7}),
			add(&document.Entity{Node: node(name+" sign", "things"), Sprite: document.Sprite{Tile: cell}}),
			func(tx *undo.Tx) { tx.SetCell(id("ground"), image.Pt(x, 0), cell) })
	}
	base := village(t)
	ours, theirs := after(t, base, art("ice", 1)), after(t, base, art("lava", 2))
	level, conflicts := merged(t, base, ours, theirs)
	leveltest.Same(t, "conflicts", len(conflicts), 0)
	shows := func(c document.Cell, name string) {
		t.Helper()
		leveltest.Same(t, "art", []string{level.Sheet(c.Sheet()).Name, level.Palette(c.Palette()).Name}, []string{name, name + " colours"})
	}
	first := level
	for name, x := range map[string]int{"ice": 1, "lava": 2} {
		// The branch goes on painting with its old key, and is merged again.
		tip := []*document.Level{ours, theirs}[x-1]
		level, _ = merged(t, tip, first,
			after(t, tip, func(tx *undo.Tx) { tx.SetCell(id("ground"), image.Pt(9, 0), tip.Cell(id("ground"), image.Pt(x, 0))) }))
		shows(level.Cell(id("ground"), image.Pt(x, 0)), name)
		shows(level.Cell(id("ground"), image.Pt(9, 0)), name)
		shows(level.Entity(id(name+" sign")).Sprite.Tile, name)
	}
}

func TestWithoutABaseAdditionsJoinAndDifferencesConflict(t *testing.T) {
	base := village(t)
	level, _ := merged(t, nil, after(t, base, field("gold", 2), paint(1, 1, 1)), after(t, base, entity("cat", "hut"), paint(2, 1, 1)))
	leveltest.Same(t, "recorded", recorded(level), []string{`entity "chest": gold is 2 in ours and 1 in theirs`})
	want := after(t, base, entity("cat", "hut"), paint(1, 1, 1), paint(2, 1, 1))
	leveltest.Same(t, "difference", leveltest.Diff(want, settle(t, level, true)), "")
}

// FuzzRecord reads its input as the record of a conflict, and settles that both ways.
func FuzzRecord(f *testing.F) {
	id := document.ID{}.Derive("layer")
	branch := func(name string, value uint32) *undo.History {
		settings := document.NewSettings(document.ID{}.Derive("level"))
		h := undo.New(document.NewLevel(settings))
		tx := h.Begin("Paint")
		tx.Add(document.NewLayer(id, document.ValueLayer, name, settings))
		tx.SetCell(id, image.Point{}, document.ValueCell(value))
		if tx.Commit() != nil {
			f.Fatal(tx.Err())
		}
		return h
	}
	merged, _, err := merge.Levels(branch("a", 1).Level(), branch("b", 2).Level(), branch("c", 3).Level())
	if err != nil {
		f.Fatal(err)
	}
	for _, x := range merged.Layer(id).Extra {
		f.Add(x.Value)
	}
	f.Add(fmt.Sprintf(
		`{"kind": "delete", "deletedBy": "theirs", "order": [%[1]q], "moves": [{"object": %[1]q, "parent": %[1]q, "index": 1}]}`, id))
	f.Fuzz(func(t *testing.T, text string) {
		layer := document.Copy(merged.Layer(id))
		layer.Extra = document.Extras{{Key: "merge:0", Value: text}}
		c := merge.Recorded(id, layer.Extra)[0]
		c.Subject("the layer")
		c.Cells()
		for _, choose := range []func(*undo.Tx){c.KeepOurs, func(tx *undo.Tx) { c.TakeTheirs(tx, "/") }} {
			tx := undo.New(merged.Snapshot()).Begin("Settle")
			tx.Put(layer.Clone())
			choose(tx)
			if tx.Commit() == nil && tx.Level().Layer(id) != nil && slices.Contains(tx.Level().Layer(id).Extra, layer.Extra[0]) {
				t.Error("the conflict is still there")
			}
		}
	})
}
