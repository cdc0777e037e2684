package terrain_test

import (
	"image"
	"image/color"
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/edits"
	"fio-editor/internal/testkit/terraintest"
)

// meshes is the ground that an eye is shown.
type meshes struct {
	patches  []terrain.Patch
	vertices []terrain.Vertex
	extent   terrain.Area
}

func (e *eye) meshes(s *terrain.Streamer) meshes {
	patches := append([]terrain.Patch(nil), e.draw(s)...)
	return meshes{patches, e.viewer.AppendMeshes(nil), s.Layout().Extent}
}

// place returns where a vertex of a patch is drawn.
func (m meshes) place(patch, x, y int) vec2 {
	a := m.patches[patch].Area
	cell := (a.Max[0] - a.Min[0]) / cells
	return vec2{min(a.Min[0]+float64(x)*cell, m.extent.Max[0]), max(a.Max[1]-float64(y)*cell, m.extent.Min[1])}
}

// height returns that of the triangles of one patch at a place.
func (m meshes) height(patch int, at vec2) float64 {
	a := m.patches[patch].Area
	cell := (a.Max[0] - a.Min[0]) / cells
	x, y := min(max(int((at[0]-a.Min[0])/cell), 0), cells-1), min(max(int((a.Max[1]-at[1])/cell), 0), cells-1)
	from, to := m.place(patch, x, y), m.place(patch, x+1, y+1)
	across, down := (at[0]-from[0])/max(to[0]-from[0], 1e-3), (from[1]-at[1])/max(from[1]-to[1], 1e-3)
	corner := func(dx, dy int) float64 { return float64(m.vertices[(patch*(cells+1)+y+dy)*(cells+1)+x+dx].Height) }
	if down > across {
		return corner(0, 0) + (corner(0, 1)-corner(0, 0))*down + (corner(1, 1)-corner(0, 1))*across
	}
	return corner(0, 0) + (corner(1, 0)-corner(0, 0))*across + (corner(1, 1)-corner(1, 0))*down
}

func (m meshes) heightAt(at vec2) float64 {
	for i := range m.patches {
		if m.patches[i].Area.Holds(at) {
			return m.height(i, at)
		}
	}
	return math.NaN()
}

// widestCrack returns how far apart the meshes are, at most, where they touch.
func (m meshes) widestCrack() (crack float64, between [2]terrain.Key) {
	for i, p := range m.patches {
		near := terrain.Area{Min: p.Area.Min.Sub(vec2{1e-6, 1e-6}), Max: p.Area.Max.Add(vec2{1e-6, 1e-6})}
		for j, other := range m.patches {
			shared, touches := near.Within(other.Area)
			for n := 0; touches && i != j && n < 4*(cells+1); n++ {
				step, far := n/4, n&1*cells
				at := [2]vec2{m.place(i, step, far), m.place(i, far, step)}[n>>1&1]
				if at[0] < shared.Min[0]-1e-5 || at[0] > shared.Max[0]+1e-5 || at[1] < shared.Min[1]-1e-5 || at[1] > shared.Max[1]+1e-5 {
					continue
				}
				if gap := math.Abs(m.height(i, at) - m.height(j, at)); !(gap <= crack) {
					crack, between = gap, [2]terrain.Key{p.Key, other.Key}
				}
			}
		}
	}
	return crack, between
}

// roughEdits returns edits with cliffs at every node, in some chunks.
func roughEdits(dataset document.TerrainDataset, chunks ...image.Point) *edits.Drawn {
	settings := document.NewTerrainSettings()
	settings.Site = dataset
	drawn := &edits.Drawn{Grid: edits.GridFor(settings), Table: &edits.Table{}}
	for _, at := range chunks {
		chunk := new(document.GroundChunk)
		for i := range chunk.Offsets {
			chunk.Offsets[i] = int32((i*i*31+at.X*7+at.Y)%29-12) * document.OffsetsPerMeter / 4
		}
		drawn.Table.Set(document.ChunkPos{X: int32(at.X), Y: int32(at.Y)}, chunk)
	}
	return drawn
}

var atOnce = terrain.Settings{Streaming: terrain.Streaming{Radius: 1, Uploads: 1000, UploadTime: time.Hour}}

// oddHeightmap returns a streamer of a picture whose edges cut through the cells of every mesh.
func oddHeightmap(t *testing.T) (*terrain.Streamer, document.TerrainDataset) {
	m := image.NewGray16(image.Rect(0, 0, 301, 263))
	for i := range 301 * 263 {
		m.SetGray16(i%301, i/301, color.Gray16{Y: uint16(30 * terraintest.Hills(vec2{float64(i%301) * 20, float64(i/301) * 20}))})
	}
	file, dataset := terraintest.PNG(m), document.TerrainDataset{Heights: "/heights.png", Spacing: 2, Black: 900, White: 1000}
	s := terrain.NewStreamer(dataset, terrain.Sources{Read: func(document.Path) ([]byte, error) { return file, nil }}, atOnce)
	t.Cleanup(s.Close)
	return s, dataset
}

func TestNoCrackOpensBetweenEditedAndUneditedGroundAtAnyLevelOfDetail(t *testing.T) {
	fake := terraintest.New(11, 13, terraintest.Hills)
	fake.Side, fake.Lacks = 16, func(id terrain.ID) bool { return id.Zoom > 11 && (id.X*7+id.Y*3+id.Zoom)%3 == 0 }
	tiles := stream(t, fake, atOnce)
	heightmap, picture := oddHeightmap(t)
	complete(heightmap)
	zooms := map[int]bool{}
	rapid.Check(t, func(rt *rapid.T) {
		s, dataset := tiles, fake.Dataset
		if rapid.Bool().Draw(rt, "heightmap") {
			s, dataset = heightmap, picture
		}
		chunk := rapid.Custom(func(rt *rapid.T) image.Point {
			return image.Pt(rapid.IntRange(-2, 10).Draw(rt, "x"), rapid.IntRange(-2, 9).Draw(rt, "y"))
		})
		chunks := rapid.SliceOfN(chunk, 1, 6).Draw(rt, "chunks")
		drawn, heading := roughEdits(dataset, chunks...), rapid.Float64Range(0, 7).Draw(rt, "heading")
		target := drawn.Grid.Place(chunks[0].Mul(document.ChunkSide))
		ground, _ := s.Heightfield().Height(vec2{})
		away := math.Exp2(float64(rapid.IntRange(1, 13).Draw(rt, "away")))
		e := &eye{edits: drawn, only: new(terrain.Around(target, vec2{2*away + 40, 2*away + 40}))}
		e.at = target.Sub(vec2{math.Cos(heading), math.Sin(heading)}.Mul(away)).Vec3(ground + away/4)
		complete(s, e)
		shown := e.meshes(s)
		if crack, between := shown.widestCrack(); !(crack < 0.002) {
			rt.Fatalf("there is a crack of %.3f m between %v", crack, between)
		}
		for _, p := range shown.patches {
			if s == tiles && p.Survey.Sculpted() {
				zooms[p.Key.Zoom] = true
			}
		}
		e.viewer.Release()
	})
	if len(zooms) < 6 {
		t.Errorf("edited patches had only the zooms %v", zooms)
	}
}

func TestTheGroundThatIsDrawnCloseUpIsThatOfPlay(t *testing.T) {
	fake := terraintest.New(11, 11, terraintest.Hills) // its pixels are 420 m wide, and its edits less than a metre
	s := stream(t, fake, atOnce)
	drawn := roughEdits(fake.Dataset, image.Pt(0, 0))
	surface := edits.Surface{Field: edits.Field{Grid: drawn.Grid, Chunks: drawn.Table}, Source: s.Heightfield()}
	for _, node := range []image.Point{{16, 16}, {0, 5}, {31, 31}, {40, 10}} {
		feet := drawn.Grid.Place(node)
		ground, _ := surface.Height(feet)
		e := &eye{edits: drawn, at: feet.Vec3(ground + 1.7), only: new(terrain.Around(feet, vec2{50, 50}))}
		complete(s, e)
		shown := e.meshes(s)
		for i := range 400 {
			at := feet.Add(vec2{float64(i%20) - 9.63, float64(i/20) - 9.21})
			if want, _ := surface.Height(at); !(math.Abs(shown.heightAt(at)-want) < 0.002) {
				t.Fatalf("beside node %v the ground is drawn at %.3f m, and walked on at %.3f m", node, shown.heightAt(at), want)
			}
		}
	}
}

func TestAMeshFollowsTheEditsAndTheirUndoing(t *testing.T) {
	fake := terraintest.New(13, 13, func(vec2) float64 { return 100 })
	s, drawn := stream(t, fake, atOnce), roughEdits(fake.Dataset, image.Pt(1, 0))
	at := drawn.Grid.Place(image.Pt(0, 0))
	e := &eye{edits: drawn, at: at.Vec3(103)}
	complete(s, e)
	for _, meters := range []int32{0, 2, -3, 0} {
		var chunk *document.GroundChunk
		if meters != 0 {
			chunk = &document.GroundChunk{Offsets: [1024]int32{meters * document.OffsetsPerMeter}}
		}
		drawn.Table.Set(document.ChunkPos{}, chunk)
		if got := e.meshes(s).heightAt(at); math.Abs(got-100-float64(meters)) > 0.01 {
			t.Errorf("ground that is raised by %d m is drawn at %.2f m", meters, got)
		}
	}
}

func TestTheGroundNeverJumpsAsTheEyeComesNearer(t *testing.T) {
	fake := terraintest.New(11, 14, terraintest.Hills)
	s, target := stream(t, fake, atOnce), vec2{123, 45}
	e := &eye{only: new(terrain.Around(target, vec2{100, 100}))}
	var last, lowest, highest, jump float64
	zooms := map[int]bool{}
	for away := 1.3e4; away > 200; away *= 0.995 {
		e.at = target.Sub(vec2{away, 0}).Vec3(terraintest.Hills(target) + away/8)
		complete(s, e)
		shown := e.meshes(s)
		height := shown.heightAt(target)
		if last == 0 {
			last, lowest = height, height
		}
		jump = max(jump, math.Abs(height-last))
		lowest, highest = min(lowest, height), max(highest, height)
		last = height
		zooms[over(shown.patches, target)[0].Key.Zoom] = true
	}
	if len(zooms) < 4 || highest-lowest < 5 || !(jump < (highest-lowest)/10) {
		t.Errorf("over the zooms %v the ground moved by %.1f m in all, and by %.1f m in one step", zooms, highest-lowest, jump)
	}
}

func TestATileThatComesFadesIn(t *testing.T) {
	fake := terraintest.New(12, 13, func(vec2) float64 { return 100 })
	s, e, clock := stream(t, fake, atOnce), &eye{at: document.Vec3{0, 0, 1e5}}, time.Unix(0, 0)
	s.SetClock(func() time.Time { return clock })
	complete(s, e)
	fake.Height, e.at[2] = func(vec2) float64 { return 200 }, 300
	until(t, "the finer tile", func() bool {
		s.Update()
		s.Upload(upload)
		return over(e.draw(s), vec2{})[0].Parts[terrain.Heights].Tile.Zoom == 13 && s.Status().Loading == 0
	})
	for _, want := range []float64{100, 140, 180, 200, 200} {
		s.Update()
		if got := e.meshes(s).heightAt(vec2{}); math.Abs(got-want) > 0.01 {
			t.Errorf("at %v the ground is at %.1f m, not %v", clock.Sub(time.Unix(0, 0)), got, want)
		}
		clock = clock.Add(100 * time.Millisecond)
	}
	if s.Update() {
		t.Error("the views are still drawn again when all has faded in")
	}
}
