package linked_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/linked"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/quake"
	"fio-editor/undo"
)

type fataler interface {
	Helper()
	Fatal(...any)
}

// hall is a map in which a pillar with a lamp, "a", has the copy "b", which is turned a quarter and stands 256 units east.
type hall struct {
	*undo.History
	t      fataler
	groups *linked.Groups
	a, b   document.ID
}

func newHall(t fataler) *hall {
	h := open(t, "{\n\"classname\" \"worldspawn\"\n\"mapversion\" \"220\"\n}\n")
	layer := h.Level().Layers()[0].ID
	h.do(func(tx *undo.Tx) {
		h.a = edit.Group(tx, []document.ID{addBrush(tx, layer, 0), addBrush(tx, layer, 32), addLamp(tx, layer, 8), addLamp(tx, layer, 40)})
	})
	h.do(func(tx *undo.Tx) { h.b = linked.Duplicate(tx, h.a, document.Vec3{}) })
	h.do(func(tx *undo.Tx) { edit.Transform(tx, []document.ID{h.b}, eastAndTurned, true) })
	return h
}

var eastAndTurned = mgl64.Translate3D(256, 0, 0).Mul4(mgl64.HomogRotate3DZ(mgl64.DegToRad(90)))

func open(t fataler, text string) *hall {
	t.Helper()
	level, _, err := quake.Decode([]byte(text), "hall.map")
	if err != nil {
		t.Fatal(err)
	}
	h := &hall{History: undo.New(level), t: t}
	h.groups = linked.Follow(h.History)
	return h
}

func (h *hall) try(change func(*undo.Tx)) error {
	return h.Do("Edit", func(tx *undo.Tx) error {
		change(tx)
		return nil
	})
}

func (h *hall) do(change func(*undo.Tx)) {
	h.t.Helper()
	if err := h.try(change); err != nil {
		h.t.Fatal(err)
	}
}

func (h *hall) text() string {
	var b strings.Builder
	if err := quake.Encode(&b, h.Level(), ""); err != nil {
		h.t.Fatal(err)
	}
	return b.String()
}

func (h *hall) group(id document.ID) *document.Group {
	return document.Find[*document.Group](h.Level(), id)
}

func (h *hall) lamps(group document.ID) (lamps []*document.Entity) {
	for o := range h.Level().Walk(group) {
		if e, ok := o.(*document.Entity); ok {
			lamps = append(lamps, e)
		}
	}
	return lamps
}

// content describes the members of a copy in the space that the copies share.
func (h *hall) content(g *document.Group) (members []string) {
	m, _ := quakemap.Transformation(g)
	for o := range h.Level().Walk(g.ID) {
		at, placed := edit.Anchor(o)
		if !placed {
			continue
		}
		at = mgl64.TransformCoordinate(at, m.Inv()).Add(document.Vec3{0.001, 0.001, 0.001})
		line := fmt.Sprintf("%T %.1f %v", o, at, o.Head().Fields)
		if b, ok := o.(*document.Brush); ok {
			line += string(b.Solid.Faces()[0].Material)
		}
		members = append(members, line)
	}
	slices.Sort(members)
	return members
}

func (h *hall) checkAlike() {
	h.t.Helper()
	for o := range h.Level().Walk(document.ID{}) {
		g, ok := o.(*document.Group)
		if !ok {
			continue
		}
		for _, other := range h.groups.Copies(g) {
			if !slices.Equal(h.content(g), h.content(other)) {
				h.t.Fatal("two copies differ:\n", strings.Join(h.content(g), "\n"), "\n\n", strings.Join(h.content(other), "\n"))
			}
		}
	}
}

func addBrush(tx *undo.Tx, parent document.ID, z float64) document.ID {
	box, err := document.NewBox(document.Box{Min: document.Vec3{0, 0, z}, Max: document.Vec3{32, 16, z + 32}}, "")
	tx.Fail(err)
	b := &document.Brush{Node: document.Node{ID: document.NewID(), Parent: parent}, Solid: box}
	tx.Add(b)
	return b.ID
}

func addLamp(tx *undo.Tx, parent document.ID, z float64) document.ID {
	e := &document.Entity{Node: document.Node{ID: document.NewID(), Parent: parent}, Class: "light", Pos: document.Vec3{48, 0, z}}
	tx.Add(e)
	return e.ID
}

func setKey(tx *undo.Tx, id document.ID, key, value string) {
	edit.Change(tx, id, func(e *document.Entity) { e.Fields = e.Fields.With(key, document.Value{Text: value}) })
}

func key(e *document.Entity, name string) string {
	v, _ := e.Fields.Get(name)
	return v.Text
}

func TestAnEditReachesTheCopyInOneStepAndIsSavedAsTrenchBroomSavesIt(t *testing.T) {
	h := newHall(t)
	before := h.text()
	lamp, twin := h.lamps(h.a)[0], h.lamps(h.b)[0]
	h.do(func(tx *undo.Tx) { edit.Move(tx, []document.ID{lamp.ID}, document.Vec3{16, 0, 0}) })
	leveltest.Same(t, "the copy's lamp", h.Level().Entity(twin.ID).Pos, document.Vec3{256, 64, 8})

	text := h.text()
	leveltest.Same(t, "groups with the link", strings.Count(text, `"_tb_linked_group_id" "`+quakemap.Link(h.group(h.a))+`"`), 2)
	leveltest.Same(t, "transformations", strings.Count(text, `"_tb_transformation" "0 -1 0 256 1 0 0 0 0 0 1 0 0 0 0 1"`), 1)
	h.Undo()
	leveltest.Same(t, "the map after undo", h.text(), before)
}

func TestCopiesStayAlikeThroughAnyEditsAndAReopening(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := newHall(t)
		for range rapid.IntRange(1, 8).Draw(t, "edits") {
			objects := slices.Collect(h.Level().Walk(h.Level().Layers()[0].ID))
			if len(objects) == 0 {
				return
			}
			o := objects[rapid.IntRange(0, len(objects)-1).Draw(t, "object")]
			ids := []document.ID{o.Head().ID}
			_, isGroup := o.(*document.Group)
			switch rapid.IntRange(0, 8).Draw(t, "edit") {
			case 0:
				h.do(func(tx *undo.Tx) { edit.Move(tx, ids, document.Vec3{8, 24, 0}) })
			case 1:
				h.do(func(tx *undo.Tx) { edit.Transform(tx, ids, eastAndTurned.Mul4(mgl64.Scale3D(-1, 1, 1)), true) })
			case 2:
				h.do(func(tx *undo.Tx) { edit.Delete(tx, ids) })
			case 3:
				h.do(func(tx *undo.Tx) { edit.Duplicate(tx, ids, document.Vec3{0, 0, 64}) })
			case 4:
				h.do(func(tx *undo.Tx) { setKey(tx, ids[0], "light", "150") })
			case 5:
				h.do(func(tx *undo.Tx) {
					if !isGroup {
						ids[0] = edit.Group(tx, ids)
						tx.Update()
					}
					linked.Duplicate(tx, ids[0], document.Vec3{0, 128, 0})
				})
			case 6:
				h.do(func(tx *undo.Tx) { edit.Restack(tx, ids[0], 1) })
			case 7:
				h = open(t, h.text())
			case 8:
				h.Undo()
			}
			h.checkAlike()
		}
	})
}

func TestAProtectedKeyStaysInItsCopyWhileAnEarlierMemberIsDeleted(t *testing.T) {
	h := newHall(t)
	lamp, twin := h.lamps(h.a)[1].ID, h.lamps(h.b)[1].ID
	h.do(func(tx *undo.Tx) { linked.Protect(tx, twin, "style") })
	h.do(func(tx *undo.Tx) { setKey(tx, twin, "style", "2") })
	leveltest.Same(t, "the first copy's style", key(h.Level().Entity(lamp), "style"), "")
	h.do(func(tx *undo.Tx) {
		tx.Delete(h.lamps(h.a)[0].ID)
		setKey(tx, lamp, "style", "10")
		setKey(tx, lamp, "light", "90")
	})
	leveltest.Same(t, "the protected style", key(h.Level().Entity(twin), "style"), "2")
	leveltest.Same(t, "the shared brightness", key(h.Level().Entity(twin), "light"), "90")
	leveltest.Same(t, "lists of protected keys", strings.Count(h.text(), `"_tb_protected_properties" "style"`), 1)

	h.do(func(tx *undo.Tx) { h.groups.Share(tx, twin, "style") })
	leveltest.Same(t, "the style that is shared again", key(h.Level().Entity(twin), "style"), "10")
	h.checkAlike()
}

func TestWiresConnectTheMembersOfEachCopy(t *testing.T) {
	h := newHall(t)
	lamps := h.lamps(h.a)
	h.do(func(tx *undo.Tx) {
		edit.Change(tx, lamps[0].ID, func(e *document.Entity) { e.Wires = []document.Wire{{ID: document.NewID(), Target: lamps[1].ID}} })
	})
	leveltest.Same(t, "the copy's target", h.lamps(h.b)[0].Wires[0].Target, h.lamps(h.b)[1].ID)
}

func TestSeparatedGroupsAndPlainCopiesOfThemAreIndependent(t *testing.T) {
	h := newHall(t)
	h.do(func(tx *undo.Tx) { edit.Duplicate(tx, []document.ID{h.a}, document.Vec3{0, 512, 0}) })
	leveltest.Same(t, "copies after a plain duplicate", len(h.groups.Copies(h.group(h.a))), 3)
	h.do(func(tx *undo.Tx) { linked.Separate(tx, h.b) })
	h.do(func(tx *undo.Tx) { edit.Duplicate(tx, []document.ID{h.b}, document.Vec3{0, 512, 0}) })
	leveltest.Same(t, "copies of the separated group", len(h.groups.Copies(h.group(h.b))), 0)
	h.do(func(tx *undo.Tx) { tx.Delete(h.lamps(h.a)[0].ID) })
	leveltest.Same(t, "its lamps", len(h.lamps(h.b)), 2)
}

func TestEditsThatCannotBeSharedAreRefusedWhole(t *testing.T) {
	h := newHall(t)
	before := h.text()
	leveltest.WantError(t, h.try(func(tx *undo.Tx) {
		setKey(tx, h.lamps(h.a)[0].ID, "light", "1")
		setKey(tx, h.lamps(h.b)[1].ID, "light", "2")
	}), "two copies", "edit one")
	leveltest.WantError(t, h.try(func(tx *undo.Tx) { edit.Append(tx, []document.ID{h.b}, h.a) }), "copy of itself")
	leveltest.Same(t, "the map", h.text(), before)

	h.do(func(tx *undo.Tx) { edit.SetMaterial(tx, []document.ID{h.a, h.b}, "stone") })
	h.checkAlike()

	h = open(t, strings.Replace(before, "0 -1 0 256", "0 -1 zero 256", 1))
	leveltest.WantError(t, h.try(func(tx *undo.Tx) { setKey(tx, h.lamps(document.ID{})[0].ID, "light", "1") }), "damaged _tb_transformation")
}

func TestAnEditOfARealMapChangesOneLineInEachCopy(t *testing.T) {
	before := leveltest.ReadFile(t, corpus.Path(t, "quake/librequake/e0m1.map"))
	h := open(t, before)
	lamps := h.lamps(document.ID{})
	lamp := lamps[slices.IndexFunc(lamps, func(e *document.Entity) bool {
		g := h.groups.Around(e.ID)
		return g != nil && g.Name == "spotlight" && e.Class == "light"
	})]
	h.do(func(tx *undo.Tx) { setKey(tx, lamp.ID, "_note", "shared") })
	after := h.text()
	copies := len(h.groups.Copies(h.groups.Around(lamp.ID)))
	leveltest.Same(t, "lamps with the key", strings.Count(after, `"_note" "shared"`), copies)
	was := strings.Split(before, "\n")
	now := slices.DeleteFunc(strings.Split(after, "\n"), func(line string) bool { return strings.HasPrefix(line, `"_note"`) })
	leveltest.Same(t, "lines", len(now), len(was))
	for i := range was {
		leveltest.Same(t, fmt.Sprint("line ", i+1), now[i], was[i])
	}
}
