package edits_test

import (
	"bytes"
	"image"
	"math"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/edits"
	"fio-editor/internal/testkit/terraintest"
)

// windowStage is hills with coarse pixels, and edits over them.
type windowStage struct {
	edits.Drawn
	heights *terrain.Heightfield
}

func newWindowStage(t *testing.T) *windowStage {
	fake := terraintest.New(12, 12, terraintest.Hills)
	fake.Side = 256
	pyramid, err := terrain.Open(fake.Dataset, terrain.Sources{Read: fake.Read})
	if err != nil {
		t.Fatal(err)
	}
	settings := document.NewTerrainSettings()
	settings.Site = fake.Dataset
	return &windowStage{edits.Drawn{Grid: edits.GridFor(settings), Table: &edits.Table{}}, terrain.NewHeightfield(pyramid)}
}

// window returns that of the patch of a zoom which holds a node.
func (s *windowStage) window(zoom int, node image.Point) edits.Window {
	key, _, _ := s.heights.Locate(zoom, s.Grid.Place(node))
	p := terrain.Patch{Key: key, Area: s.heights.Area(key)}
	p.Parts[terrain.Heights].Tile = s.heights.Tile(key.At(12))
	return s.WindowOf(&p, &s.heights.Layout)
}

// windowPicture stands in for a texture.
type windowPicture struct {
	held   edits.Contents
	pixels [4 * edits.WindowLayers * edits.WindowSide * edits.WindowSide]uint8
}

func (p *windowPicture) texel(x, y, layer int) []uint8 {
	return p.pixels[4*((layer*edits.WindowSide+y)*edits.WindowSide+x):][:4]
}

func (p *windowPicture) update(w *edits.Window) (uploaded int) {
	new(edits.Uploader).Update(w, &p.held, func(part image.Rectangle, pixels []uint8) {
		count := part.Dx() * part.Dy()
		for i := range edits.WindowLayers * count {
			copy(p.texel(part.Min.X+i%part.Dx(), part.Min.Y+i%count/part.Dx(), i/count), pixels[4*i:])
		}
		uploaded += count
	})
	return uploaded
}

func (p *windowPicture) at(w *edits.Window, place document.Vec2, layer int) []uint8 {
	corner, _, shift := w.Locate(terrain.Area{Min: place, Max: place})
	return p.texel(int(corner[0]+shift), int(corner[1]+shift), layer)
}

func TestAChangedChunkUploadsOnlyItsOwnTexelsAndLeavesWhatAFreshWindowHas(t *testing.T) {
	s := newWindowStage(t)
	for _, zoom := range []int{12, 16, 21} {
		w, kept := s.window(zoom, image.Pt(5, 5)), new(windowPicture)
		kept.update(&w)
		rapid.Check(t, func(rt *rapid.T) {
			var chunk *document.GroundChunk
			if seed := rapid.IntRange(0, 3).Draw(rt, "content"); seed > 0 {
				chunk = new(document.GroundChunk)
				for i := 0; i < len(chunk.Offsets); i += seed {
					edits.Node{Offset: int32(i * seed), Weights: document.GroundWeights{7: uint8(i)}, Hole: i%5 == 0}.Store(chunk, i)
				}
			}
			place := rapid.Int32Range(-2, 2)
			s.Table.Set(document.ChunkPos{X: place.Draw(rt, "x"), Y: place.Draw(rt, "y")}, chunk)
			const most = (document.ChunkSide + 2) * (document.ChunkSide + 2)
			if uploaded, again := kept.update(&w), kept.update(&w); uploaded > most || again > 0 {
				rt.Fatalf("at zoom %d, one chunk uploaded %d texels, and then %d more", zoom, uploaded, again)
			}
		})
		rebuilt := windowStage{edits.Drawn{Grid: s.Grid, Table: &edits.Table{}}, s.heights}
		for at, chunk := range s.Table.All() {
			rebuilt.Table.Set(at, chunk)
		}
		fresh := new(windowPicture)
		fresh.update(new(rebuilt.window(zoom, image.Pt(5, 5))))
		if !bytes.Equal(kept.pixels[:], fresh.pixels[:]) {
			t.Errorf("at zoom %d, the window differs from one that is made from nothing", zoom)
		}
	}
}

func TestLevelledGroundIsLitAsLevelWhateverTheSlopeUnderIt(t *testing.T) {
	s := newWindowStage(t)
	chunk := new(document.GroundChunk)
	for i := range chunk.Offsets {
		height, _ := s.heights.MeshHeight(s.Grid.Place(document.ChunkPos{}.Cell(i)))
		chunk.Offsets[i] = int32(math.Round((1020 - height) * document.OffsetsPerMeter))
	}
	s.Table.Set(document.ChunkPos{}, chunk)
	for i := range 30 * 30 {
		node := image.Pt(1+i%30, 1+i/30)
		if i%97 != 0 {
			continue
		}
		w, picture := s.window(21, node), new(windowPicture)
		picture.update(&w)
		if got := picture.at(&w, s.Grid.Place(node), 0); !bytes.Equal(got, []uint8{128, 128, 255, 0}) {
			t.Errorf("node %v has the shape %v", node, got)
		}
	}
}

func TestPaintAndHolesShowInTheirPlaceAtEveryLevel(t *testing.T) {
	s := newWindowStage(t)
	chunk := new(document.GroundChunk)
	for i := range chunk.Weights {
		edits.Node{Weights: document.GroundWeights{5: 200}, Hole: true}.Store(chunk, i)
	}
	s.Table.Set(document.ChunkPos{X: -1, Y: 2}, chunk)
	inside, outside := image.Pt(-16, 80), image.Pt(-16, 130)
	for zoom := 14; zoom <= 22; zoom++ {
		for node, want := range map[image.Point][2]uint8{inside: {200, 255}, outside: {}} {
			w, picture, at := s.window(zoom, node), new(windowPicture), s.Grid.Place(node)
			picture.update(&w)
			if got := [2]uint8{picture.at(&w, at, 2)[1], picture.at(&w, at, 0)[3]}; got != want {
				t.Errorf("at zoom %d, node %v has the weight and the hole %v", zoom, node, got)
			}
		}
	}
}
