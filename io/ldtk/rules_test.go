package ldtk_test

import (
	"encoding/json"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

// storedLayer is an auto-layer as LDtk left it.
type storedLayer struct {
	IID            string
	Columns        int `json:"__cWid"`
	Grid           int `json:"__gridSize"`
	AutoLayerTiles []struct {
		Px, Src [2]int
		F       int
		D       [2]int
	}
}

type storedLevel struct {
	ExternalRelPath string
	LayerInstances  []storedLayer
}

func storedLayers(t *testing.T, file string) (layers []storedLayer) {
	t.Helper()
	var project struct {
		storedLevel
		Levels []storedLevel
		Worlds []struct{ Levels []storedLevel }
	}
	data, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(data, &project)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, w := range project.Worlds {
		project.Levels = append(project.Levels, w.Levels...)
	}
	for _, l := range append(project.Levels, project.storedLevel) {
		if l.ExternalRelPath != "" && filepath.Ext(file) == ".ldtk" {
			l.LayerInstances = storedLayers(t, filepath.Join(filepath.Dir(file), l.ExternalRelPath))
		}
		layers = append(layers, l.LayerInstances...)
	}
	return layers
}

// ruleLayerOf returns the rule layer that one of LDtk's layers has become, or nil.
func ruleLayerOf(level *d.Level, id d.ID) *d.Layer {
	layers := rules.Layers(level)
	i := slices.IndexFunc(layers, func(l *d.Layer) bool {
		return l.ID == id || l.Rules.Source == id && l.Name == level.Layer(id).Name+" tiles"
	})
	if i < 0 {
		return nil
	}
	return layers[i]
}

func hasNoise(e *rules.Engine, set *d.RuleSet) bool {
	for g, r := range set.Rules.All() {
		if r.Noise.On && !r.Disabled && e.Applies(g) {
			return true
		}
	}
	return false
}

func TestTilesComputedAfreshAreThoseThatLDtkStored(t *testing.T) {
	layers, tiles := 0, 0
	for _, file := range corpus.Glob(t, "ldtk", ".ldtk") {
		level, _ := read(t, file)
		for _, stored := range storedLayers(t, file) {
			layer := ruleLayerOf(level, idOf(t, stored.IID))
			if layer == nil {
				leveltest.Same(t, "auto tiles of a layer without rules", len(stored.AutoLayerTiles), 0)
				continue
			}
			e, err := rules.New(level, layer)
			if err != nil {
				t.Fatal(err)
			}
			if hasNoise(e, d.Find[*d.RuleSet](level, layer.Rules.Set)) {
				continue
			}
			var got, want []string
			for _, tile := range stored.AutoLayerTiles {
				want = append(want, fmt.Sprint(tile.Px, tile.Src, tile.F, tile.D))
			}
			for _, tile := range e.Tiles(e.Area()) {
				px := tile.At.Mul(stored.Grid).Add(tile.Offset)
				_, art := level.Tileset(tile.Cell.Sheet()).Art(tile.Cell.Tile())
				got = append(got, fmt.Sprint([2]int{px.X, px.Y}, [2]int{art.Min.X, art.Min.Y}, int(tile.Cell.Orient()),
					[2]int{tile.Rule.ID, tile.At.X + tile.At.Y*stored.Columns}))
			}
			leveltest.Same(t, filepath.Base(file)+": "+layer.Name, got, want)
			fresh := level.Snapshot()
			if err := undo.New(fresh).Do("", func(tx *undo.Tx) error { return new(rules.Deriver).Refresh(tx, layer.ID) }); err != nil {
				t.Fatal(err)
			}
			for _, at := range slices.Concat(level.ChunkPositions(layer.ID), fresh.ChunkPositions(layer.ID)) {
				if !level.Chunk(layer.ID, at).Equal(fresh.Chunk(layer.ID, at)) {
					t.Errorf("%s: %s: computing afresh changes the cells of %v", file, layer.Name, at.Rect())
				}
			}
			layers, tiles = layers+1, tiles+len(want)
		}
	}
	t.Logf("%d tiles in %d layers", tiles, layers)
	if tiles == 0 {
		t.Error("no layer was compared")
	}
}

const withRules = "testdata/rules.ldtk"

// picture spells the topmost tile of each cell as the letter of its column, in capitals if it is mirrored.
func picture(level *d.Level, layer *d.Layer) string {
	rows := make([]string, layer.Bounds.Dy())
	for y := range rows {
		for x := range layer.Bounds.Dx() {
			at, i := d.Locate(image.Pt(x, y))
			top := level.Cell(layer.ID, image.Pt(x, y))
			if chunk := level.Chunk(layer.ID, at); chunk != nil {
				for _, loose := range chunk.Loose {
					if loose.Index == i {
						top = loose.Cell
					}
				}
			}
			letter := string(rune('a' + top.Tile()))
			if top.Empty() {
				letter = "."
			} else if top.Orient() != 0 {
				letter = strings.ToUpper(letter)
			}
			rows[y] += letter
		}
	}
	return strings.Join(rows, "/")
}

func TestPaintingAnIntGridRunsItsRulesAndLeavesDistantTilesAsStored(t *testing.T) {
	first, warnings := read(t, withRules)
	leveltest.Same(t, "warnings", warnings, nil)
	level := saved(t, first)
	walls, decor := ruleLayerOf(level, numbered(t, 2)), ruleLayerOf(level, numbered(t, 3))
	// No rule gives the d, so it stands for what LDtk's noise has left.
	leveltest.Same(t, "as stored", picture(level, walls), "......../.......d")
	h := undo.New(level)
	h.Derive(new(rules.Deriver).Derive)
	err := h.Do("Paint", func(tx *undo.Tx) error {
		for x, v := range []uint32{1, 2, 1, 1} {
			tx.SetCell(walls.Rules.Source, image.Pt(x+1, 1), d.ValueCell(v))
		}
		return nil
	})
	leveltest.Same(t, "error", err, nil)
	leveltest.Same(t, "walls", picture(level, walls), "......../.baaB..d")
	leveltest.Same(t, "the biome's group, but where the mask has a tile", picture(level, decor), ".cc.c.../........")
	leveltest.Same(t, "fade", level.Chunk(decor.ID, d.ChunkPos{}).Loose[0].Fade, 128)
}
