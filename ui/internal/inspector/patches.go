package inspector

import (
	"fmt"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/geom/patch"
	"fio-editor/ui/internal/kit"
)

func showsPatches(g *page) bool { return showsObjects(g) && !g.doc.Flat() && all[*document.Patch](g) }

// patches appends the size of the selected patches, and the commands that reshape them.
func patches(g *page) {
	button := func(text, id string) fyne.CanvasObject {
		spec := g.actions.Explained(id)
		spec.Text, spec.Icon = text, ""
		spec.Look = kit.Raised
		return kit.Grow(g.Kit.Button(spec))
	}
	lines := func(label string, l patch.Lines) {
		count := kit.NewLabel(func() string {
			if n, uniform := common(g, l.Count, same); uniform {
				return fmt.Sprint(n)
			}
			return "Mixed"
		}, kit.Style{})
		g.Row(label, kit.Row(4, kit.Sized(40, 0, count), button("−2", "patch.remove-"+l.String()), button("+2", "patch.add-"+l.String())))
	}
	g.Section("patch", "Curve")
	lines("Rows", patch.Rows)
	lines("Columns", patch.Columns)
	g.Add(kit.Row(4, button("Edit Points", "tool.vertices"), button("Flip Facing", "patch.flip"), button("Cap Ends", "patch.cap")))
	g.Add(kit.Row(4, button("Natural", "patch.natural"), button("Fit", "patch.fit"), button("Project", "patch.project")))
}
