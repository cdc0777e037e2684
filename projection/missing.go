package projection

import (
	"cmp"
	"slices"

	"fio-editor/document"
)

// MissingAsset is an image or a model that the level names and that is drawn as a placeholder.
type MissingAsset struct {
	Path document.Path
	Err  error
}

// Missing lists the images and models that the level uses now and that could not be had, by path.
func (t *Tables) Missing() []MissingAsset {
	a := &t.Art
	list := slices.Clone(a.refused)
	if !slices.ContainsFunc(a.Pictures, func(p Picture) bool { return p.Err != nil }) &&
		!slices.ContainsFunc(a.Models, func(m Model) bool { return m.Err != nil }) {
		return list
	}
	for i, m := range a.Models {
		if m.Err != nil && (slices.Contains(t.Entities.Model, int32(i)) || t.scattersModel(int32(i))) {
			list = append(list, MissingAsset{m.Path, m.Err})
		}
	}
	for i, used := range t.usedPictures() {
		if p := a.Pictures[i]; used && p.Err != nil {
			list = append(list, MissingAsset{p.Path, p.Err})
		}
	}
	slices.SortFunc(list, func(a, b MissingAsset) int { return cmp.Compare(a.Path, b.Path) })
	return slices.CompactFunc(list, func(a, b MissingAsset) bool { return a.Path == b.Path })
}

func (t *Tables) usedPictures() []bool {
	used := make([]bool, len(t.Art.Pictures))
	for i := range t.Art.sheets {
		for _, p := range t.Art.sheets[i].pictures {
			used[p] = true
		}
	}
	for _, slot := range t.Order {
		if p := t.Layers[slot].Picture; p != None {
			used[p] = true
		}
		for _, m := range t.Layers[slot].Land.Look.Materials {
			used[t.Layers[slot].Land.Pictures[m.Slot]] = true
		}
	}
	for _, look := range t.Entities.Look {
		used[t.Art.Regions[look.Region()].Picture] = true
	}
	for _, model := range t.Entities.Model {
		if model != None {
			for _, p := range t.Art.Models[model].Pictures {
				used[p] = true
			}
		}
	}
	t.markScatterPictures(used)
	for _, faces := range t.Brushes.Faces {
		for _, f := range faces {
			used[f.Picture] = true
		}
	}
	return used
}
