package toolbar

import (
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
)

// buttonRow has a button for each of some actions, and a divider for each empty ID.
type buttonRow struct {
	ids []string
	row *fyne.Container
}

// buttons returns a row of buttons that shows only the actions which suit the level.
func (b *optionsBar) buttons(ids ...string) fyne.CanvasObject {
	row := kit.Row(1)
	for _, id := range ids {
		if id == "" {
			row.Add(kit.Divider())
		} else {
			row.Add(b.kit.Button(b.actions.Explained(id)))
		}
	}
	b.rows = append(b.rows, &buttonRow{ids, row})
	return row
}

// switchTo3D returns the button that brings the 3D tools into a 2D level.
func (b *optionsBar) switchTo3D() fyne.CanvasObject {
	const id = "view.3d-tools"
	spec := b.actions.Button(id)
	spec.Icon, spec.Text = "", "3D"
	spec.Tip += ". Adds brushes, materials, the third axis and more views to this 2D level"
	row := kit.Row(1, kit.Divider(), b.kit.Button(spec))
	b.rows = append(b.rows, &buttonRow{[]string{"", id}, row})
	return row
}

// follow shows a button with its action, and a divider with any button of the group after it.
func (r *buttonRow) follow(actions *action.Registry) {
	for i, id := range r.ids {
		group := r.ids[i : i+1]
		if id == "" {
			group = r.ids[i+1:]
			if end := slices.Index(group, ""); end >= 0 {
				group = group[:end]
			}
		}
		kit.Show(r.row.Objects[i], actions.ShowsAny(group))
	}
}
