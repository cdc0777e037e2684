package game_test

import (
	"image"
	"testing"
	"time"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/look"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/game"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/projection"
)

// course is a side-scroller of 8-unit cells, with a floor at height 0 and a start above x = 4.
type course struct {
	*game.Run
	t     *testing.T
	level *document.Level
	layer *document.Layer
}

func newCourse(t *testing.T) *course {
	settings := document.NewSettings(document.NewID())
	settings.Plane, settings.Grid.Cell = document.Wall, image.Pt(8, 8)
	c := &course{t: t, level: document.NewLevel(settings), layer: document.NewLayer(document.NewID(), document.ObjectLayer, "", settings)}
	c.level.ShareClasses(classes.Builtin())
	c.put(c.layer)
	c.add("solid", -80, 0).Shape = document.Shape{Kind: document.RectShape, Size: document.Vec2{400, 8}}
	c.add("player_start", 4, 4)
	return c
}

func (c *course) put(o document.Object) {
	c.level.Apply(document.ChangeSet{Objects: []document.ObjectChange{{ID: o.Head().ID, New: o}}})
}

func (c *course) add(class string, x, z float64, fields ...document.Field) *document.Entity {
	node := document.Node{ID: document.NewID(), Parent: c.layer.ID, Name: class, Fields: fields, Order: c.level.NextOrder(c.layer.ID)}
	e := &document.Entity{Node: node, Class: class, Pos: document.Vec3{x, 0, z}}
	c.put(e)
	return e
}

// shows names what an entity is drawn as: its image, its tag, and whether it is mirrored.
func (c *course) shows(id document.ID) string {
	rows, art := &c.Tables.Entities, &c.Tables.Art
	slot, _ := rows.Slot(id)
	if rows.Class[slot].Parts(rows.State[slot], projection.InGame)&projection.HasSprite == 0 {
		return "nothing"
	}
	region := art.Regions[art.Regions[rows.Look[slot].Region()].Shown]
	picture := art.Pictures[region.Picture]
	words := picture.Path.Base()
	if animation := picture.Image.Animation; animation != nil {
		for _, tag := range animation.Tags {
			if region.Rect.In(picture.Image.Frame(tag.From).Union(picture.Image.Frame(tag.To))) {
				words += " " + tag.Name
			}
		}
	}
	if rows.Card[slot].U[0] < 0 {
		words += " mirrored"
	}
	return words
}

// expect plays until an entity is drawn in some way, for three seconds at most.
func (c *course) expect(id document.ID, want string) {
	c.t.Helper()
	for range 3 * document.TicksPerSecond {
		c.Advance(time.Second / document.TicksPerSecond)
		if c.shows(id) == want {
			return
		}
	}
	c.t.Fatalf("it shows %q, and never %q", c.shows(id), want)
}

func TestThePlayerAndAMonsterShowWhatTheyDo(t *testing.T) {
	c := newCourse(t)
	monster := c.add("monster", 70, 0).ID
	c.Run = start(t, c.level, game.Options{})
	player, keys := c.Game.Player(0).Avatar, &c.Inputs[0]
	c.expect(player, "player-8.png idle")
	c.expect(monster, "monster-8.png idle")
	keys.Set(game.Left, true)
	c.expect(player, "player-8.png walk mirrored")
	keys.Set(game.Left, false)
	keys.Set(game.Right, true)
	keys.Set(game.Jump, true)
	c.expect(player, "player-8.png jump")
	c.expect(monster, "monster-8.png walk mirrored")
	keys.Set(game.Right, false)
	c.expect(monster, "monster-8.png attack mirrored")
	keys.Set(game.Attack, true)
	c.expect(player, "player-8.png attack")
	c.expect(monster, "monster-8.png death mirrored")
	c.expect(monster, "nothing")
}

func TestThingsChangeTheirPicturesWithTheirStatesAndLeaveTheHashAlone(t *testing.T) {
	hashes := map[string]bool{}
	for _, art := range []string{"key", "health"} {
		picture := func(field string) document.Field {
			return document.Field{Name: field, Value: document.Sprite{Image: look.File(art, 16), Rect: image.Rect(0, 0, 16, 16)}.Value()}
		}
		c := newCourse(t)
		chest, flag := c.add("pickup", 60, 4, picture("taken_sprite")), c.add("player_checkpoint", 110, 4)
		prop, gate := c.add("prop", 70, 0, picture("changed_sprite")), c.add("logic_gate", 80, 4, picture("on_sprite"))
		door := c.add("door", 90, 16, picture("open_sprite"))
		door.Shape = document.Shape{Kind: document.RectShape, Size: document.Vec2{8, 16}}
		c.Run = start(t, c.level, game.Options{})
		changed := art + "-16.png idle"
		for _, step := range []struct {
			e                    *document.Entity
			before, input, after string
		}{
			{chest, "coin-8.png idle", "Collect", changed}, {prop, "nothing", "SetLook", changed}, {gate, "nothing", "Trigger", changed},
			{door, "door-8.png idle", "Open", changed}, {flag, "checkpoint-8.png idle", "Activate", "checkpoint-8.png reached"},
		} {
			c.expect(step.e.ID, step.before)
			must[string](t)(c.Command("fire " + step.e.Name + " " + step.input))
			c.expect(step.e.ID, step.after)
		}
		hashes[c.Game.Hash()] = true
	}
	leveltest.Same(t, "different hashes", len(hashes), 1)
}

func TestAMoverOfTilesCarriesThePlayerButNotOverItsHoles(t *testing.T) {
	for hole, wantX := range map[int]float64{0: 4, 2: 44} {
		c := newCourse(t)
		sheet := &document.Sheet{Node: document.Node{ID: document.NewID()}, Key: 1}
		sheet.Tileset = &document.Tileset{Image: look.File("platform", 8), TileSize: image.Pt(8, 8)}
		c.put(sheet)
		mover := c.add("mover", 0, 1)
		for field, text := range map[string]string{"start_on": "1", "once": "1", "speed": "20"} {
			mover.Fields = mover.Fields.With(field, document.Value{Text: text})
		}
		mover.Shape = document.Shape{Kind: document.RectShape, Size: document.Vec2{48, 1}}
		edit.SetTravel(mover, document.Vec3{40, 0, 0})
		err := edit.MakeOfTiles(c.level, mover, image.Pt(3, 1), func(at image.Point) document.Cell {
			if at.X == hole {
				return 0
			}
			return document.TileCell(1, 0)
		})
		if err != nil {
			t.Fatal(err)
		}
		c.Run = start(t, c.level, game.Options{})
		pass(c.Run, 3)
		if x := c.Game.Player(0).Pos[0]; x < wantX-4 || x > wantX+1 {
			t.Errorf("with a hole at %d, the player ends at x = %v, not near %v", hole, x, wantX)
		}
		slot, _ := c.Tables.Entities.Slot(mover.ID)
		leveltest.Same(t, "tiles drawn", len(c.Tables.Entities.Pieces[slot]), 2)
	}
}

func TestADoorOfAnIsometricLevelIsABlockOfItsArt(t *testing.T) {
	c := newCourse(t)
	c.layer = document.Copy(c.layer)
	c.layer.Grid = document.Grid{Kind: document.Isometric, Cell: image.Pt(16, 8)}
	c.put(c.layer)
	door := c.add("door", 100, 0)
	door.Shape = document.Shape{Kind: document.RectShape, Size: document.Vec2{16, 8}}
	c.Run = start(t, c.level, game.Options{})
	slot, _ := c.Tables.Entities.Slot(door.ID)
	pieces := c.Tables.Entities.Pieces[slot]
	leveltest.Same(t, "two faces at the left, one at the right and two on top", len(pieces), 5)
	leveltest.Same(t, "the first face", pieces[0].Card.Corners(), [4]document.Vec2{{-8, -12}, {0, -8}, {0, 8}, {-8, 4}})
}
