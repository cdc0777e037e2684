package fio_test

import (
	"io"
	"math/rand/v2"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
)

func scatteredOf(lines string) string {
	return `{"format": "fio-level", "version": 2, "layers": [{"type": "objectLayer",
		"scatter": [{"key": 7, "file": "pine.obj"}], "scattered": [` + lines + `]}]}`
}

func TestScatteredThingsOfVersion2MeanWhatTheyDid(t *testing.T) {
	text := leveltest.ReadFile(t, "../../testdata/v2/grove.fio")
	level, _ := decode(t, text)
	leveltest.Same(t, "text", encode(t, level), text)
	leveltest.Same(t, "draw distance", level.Settings().DrawDistance, 6000.0)
	wood, at := level.Layers()[1], document.ChunkPos{X: -1, Y: 0}
	things := level.Chunk(wood.ID, at).Scattered
	kind, _ := wood.ScatterKind(things[0].Kind)
	leveltest.Same(t, "kind", kind, document.ScatterKind{Key: 7, File: "builtin:models/pine.glb", Scale: 1.5, Solid: document.Vec2{14, 300}})
	leveltest.Same(t, "place", things[0].Place(at), document.Vec2{-1024, 256})
	leveltest.Same(t, "yaw and scale", [2]float64{things[0].Yaw(), things[0].Scale()}, [2]float64{90, 0.5})
	leveltest.Same(t, "heights", [2]bool{things[0].Fixed, things[1].Fixed && things[1].Z == 64.5}, [2]bool{false, true})
}

func TestBadScatteredThingsAreNamed(t *testing.T) {
	for line, cause := range map[string]string{
		`"0 0 7: AAAAAA"`:        `"AAAAAA" is not a scattered thing`,
		`"0 0 7: AAAAAA+"`:       `"AAAAAA+" is not a scattered thing`,
		`"0 0 7: AAAAAAA@NaN"`:   `"AAAAAAA@NaN" is not a scattered thing`,
		`"0 0: AAAAAAA"`:         `does not start with "row column kind:"`,
		`"9999999 0 7: AAAAAAA"`: `a row and a column at most`,
	} {
		_, _, err := fio.Decode([]byte(scatteredOf(line)), home.Resolve("a.fio"))
		leveltest.WantError(t, err, "a.fio:2", cause)
	}
}

// BenchmarkScattered writes and reads 100,000 things of four kinds on 1.6 km a side, and reports the bytes of each.
func BenchmarkScattered(b *testing.B) {
	const things = 100_000
	level, _ := decode(b, scatteredOf(""))
	random, chunks := rand.New(rand.NewPCG(1, 2)), map[document.ChunkPos][]document.Scattered{}
	for i := range things {
		at, thing := document.LocateScattered(document.Vec2{random.Float64(), random.Float64()}.Mul(1600 * 32))
		thing.Kind = 500_000 + uint32(i%4)
		thing.Turn, thing.Size = uint8(random.Uint32()), int8(random.IntN(20)-10)
		chunks[at] = append(chunks[at], thing)
	}
	for at, list := range chunks {
		change := document.ChunkChange{Layer: level.Layers()[0].ID, At: at, New: document.ChunkOfScattered(list)}
		level.Apply(document.ChangeSet{Chunks: []document.ChunkChange{change}})
	}
	text := encode(b, level)
	b.Run("write", func(b *testing.B) {
		for b.Loop() {
			if err := fio.Encode(io.Discard, level, home); err != nil {
				b.Fatal(err)
			}
		}
		b.ReportMetric(float64(len(text))/things, "bytes/thing")
	})
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			decode(b, text)
		}
	})
}
