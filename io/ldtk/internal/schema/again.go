package schema

import (
	"strings"

	"github.com/tidwall/gjson"

	"fio-editor/internal/base/textfile"
)

// DecodeAgain is [DecodeProject] for a later version of a project that was decoded from earlierData.
// The layers of a level whose text is the same are not decoded, but shared with the earlier result.
func DecodeAgain(data []byte, file string, earlier *Project, earlierData []byte) (*Project, error) {
	known := map[string][]Layer{}
	if texts, levels := layerTexts(string(textfile.Text(earlierData))), earlier.allLevels(); len(texts) == len(levels) {
		for i, l := range levels {
			known[texts[i].Raw] = l.LayerInstances
		}
	}
	text := string(textfile.Text(data))
	texts := layerTexts(text)
	shared := make([][]Layer, len(texts))
	var rest []byte
	end := 0
	for i, t := range texts {
		if layers := known[t.Raw]; len(layers) > 0 && t.Index > end && strings.HasPrefix(text[t.Index:], t.Raw) {
			shared[i] = layers
			rest = append(append(rest, text[end:t.Index]...), "null"...)
			end = t.Index + len(t.Raw)
		}
	}
	p, err := DecodeProject(append(rest, text[end:]...), file)
	if err != nil || len(p.allLevels()) != len(texts) {
		return DecodeProject(data, file) // whose error has the right line
	}
	for i, l := range p.allLevels() {
		if shared[i] != nil {
			l.LayerInstances = shared[i]
		}
	}
	return p, nil
}

// allLevels lists the project's own levels, and then those of its worlds.
func (p *Project) allLevels() (levels []*Level) {
	for _, w := range append([]World{p.World}, p.Worlds...) {
		for i := range w.Levels {
			levels = append(levels, &w.Levels[i])
		}
	}
	return levels
}

// layerTexts finds the layers of each of [Project.allLevels] in the text of a project.
func layerTexts(project string) (texts []gjson.Result) {
	addLevels := func(levels gjson.Result) {
		for _, level := range levels.ForEach {
			texts = append(texts, level.Get("layerInstances"))
		}
	}
	addLevels(gjson.Get(project, "levels"))
	for _, w := range gjson.Get(project, "worlds").ForEach {
		addLevels(w.Get("levels"))
	}
	return texts
}

// WithoutCells returns a level's layers without their values and tiles.
func WithoutCells(layers []Layer) []Layer {
	bare := make([]Layer, len(layers))
	for i, l := range layers {
		l.IntGridCsv, l.IntGrid = nil, nil
		l.GridTiles, l.AutoLayerTiles = nil, nil
		bare[i] = l
	}
	return bare
}
