package scattered

import (
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/terrain"
)

// Ground finds the terrain under a point.
type Ground interface {
	TerrainUnder(p document.Vec3) (document.Vec3, bool)
}

// Settle works out the runs of a chunk, unless they are still good. A thing is left out
// while it has no ground under it, and if its layer lacks its kind.
func (t *Table) Settle(c *Chunk, ground Ground) {
	if c.settled {
		return
	}
	t.stamp++
	c.settled, c.Stamp = true, t.stamp
	c.Runs, c.Feet = c.Runs[:0], document.EmptyBox()
	c.instances = slices.Grow(c.instances[:0], len(c.things))
	for rest := c.things; len(rest) > 0; {
		things := rest[:document.SameKind(rest)]
		rest = rest[len(things):]
		kind := slices.IndexFunc(t.Kinds, func(k Kind) bool { return k.Layer == c.Layer && k.Key == things[0].Kind })
		if kind >= 0 {
			c.addRun(kind, things, ground)
		}
	}
}

func (c *Chunk) addRun(kind int, things []document.Scattered, ground Ground) {
	run, first := Run{Kind: kind}, len(c.instances)
	for _, thing := range things {
		foot, stands := c.Corner.Add(thing.Place(document.ChunkPos{}).Vec3(float64(thing.Z))), true
		if !thing.Fixed {
			foot, stands = ground.TerrainUnder(foot)
		}
		if !stands {
			continue
		}
		sin, cos := math.Sincos(thing.Yaw() * math.Pi / 180)
		p, scale := foot.Sub(c.Corner), thing.Scale()
		c.instances = append(c.instances, Instance{float32(p[0]), float32(p[1]), float32(p[2]), float32(cos), float32(sin), float32(scale)})
		c.Feet = c.Feet.Add(foot)
		run.Largest = max(run.Largest, scale)
	}
	run.Instances = c.instances[first:]
	if len(run.Instances) > 0 {
		c.Runs = append(c.Runs, run)
	}
}

// GroundChanged has the chunks over a part of the world settled again. Only its extent from above counts.
func (t *Table) GroundChanged(area document.Box) {
	if size := area.Size(); size[0]*size[1] > float64(len(t.Chunks))*document.ScatterSquare*document.ScatterSquare {
		t.unsettleAmongAll(area)
		return
	}
	for layer, origin := range t.origins {
		first, _ := document.LocateScattered(area.Min.Sub(origin).Vec2())
		last, _ := document.LocateScattered(area.Max.Sub(origin).Vec2())
		for y := first.Y; y <= last.Y; y++ {
			for x := first.X; x <= last.X; x++ {
				if i, ok := t.index[chunkKey{layer, document.ChunkPos{X: x, Y: y}}]; ok {
					t.Chunks[i].settled = false
				}
			}
		}
	}
}

func (t *Table) unsettleAmongAll(area document.Box) {
	for _, c := range t.Chunks {
		if b := c.Column(); b.Min[0] <= area.Max[0] && area.Min[0] <= b.Max[0] && b.Min[1] <= area.Max[1] && area.Min[1] <= b.Max[1] {
			c.settled = false
		}
	}
}

// FollowTiles notes the height tiles that a terrain has loaded. Call it for each terrain, and then [Table.ForgetOtherTiles].
func (t *Table) FollowTiles(s *terrain.Streamer, at *terrain.Rendering) {
	if t.tiles == nil {
		t.tiles = map[tileKey]loadedTile{}
	}
	s.EachResidentHeight(func(tile *terrain.Tile, a terrain.Area) {
		area := document.Box{Min: at.ToWorld(a.Min, 0), Max: at.ToWorld(a.Max, 0)}
		key := tileKey{tile, at.Origin}
		if _, known := t.tiles[key]; !known {
			t.GroundChanged(area)
		}
		t.tiles[key] = loadedTile{area, t.looks}
	})
}

// ForgetOtherTiles notes that the tiles which were not met since its last call have gone.
func (t *Table) ForgetOtherTiles() {
	for tile, was := range t.tiles {
		if was.seen != t.looks {
			t.GroundChanged(was.area)
			delete(t.tiles, tile)
		}
	}
	t.looks++
}
