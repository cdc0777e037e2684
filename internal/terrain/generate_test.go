package terrain_test

import (
	"hash/crc32"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/testkit/leveltest"
)

// Levels store only the seed, so other pixels would move the ground under all that users have built.
func TestGeneratedHillsStayTheSame(t *testing.T) {
	dataset := document.TerrainDataset{Spacing: 2, Generated: document.GeneratedHeights{Side: 64, HillWidth: 50, Seed: 7}}
	small := terrain.Generate(dataset)
	leveltest.Same(t, "checksum", crc32.ChecksumIEEE(small.Pix), 2376048959)
	dataset.Generated.Side = 100
	leveltest.Same(t, "a pixel of a larger terrain", terrain.Generate(dataset).Gray16At(18+5, 18+40), small.Gray16At(5, 40))
}
