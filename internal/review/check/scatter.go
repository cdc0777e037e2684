package check

import "fio-editor/document"

// ScatterInPrefab is the rule that instances do not show the things that are scattered in their prefab.
const ScatterInPrefab Rule = "scatter-in-prefab"

func (c *Checker) scatterInPrefab() (list []Problem) {
	if !c.context.Part {
		return nil
	}
	for _, l := range c.level.Layers() {
		if l.Kind == document.ObjectLayer && len(c.level.ChunkPositions(l.ID)) > 0 {
			list = append(list, Problem{
				Severity: Warning, Rule: ScatterInPrefab, Object: l.ID,
				Message: document.Describe(l) + ": instances of a prefab lack its scattered models and sprites; place them as props",
			})
		}
	}
	return list
}
