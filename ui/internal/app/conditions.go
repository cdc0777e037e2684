package app

// Needs3D is the [action.Action.Needs] of what a 2D level has only on request.
const Needs3D = "Turn on View → 3D Tools"

// In3D reports whether the controls for brushes, models and the third axis belong in the window.
// With no level open they do, so that the menus show all that the editor has.
func (e *Env) In3D() bool { return !e.Work.HasDoc() || !e.Doc().Flat() }

// UsesTiles is [Env.In3D] for the controls of tiles, cells and parallax.
func (e *Env) UsesTiles() bool { return !e.Work.HasDoc() || e.Doc().UsesTiles() }

// HasFile reports whether the level in front has been read from a file or saved to one.
func (e *Env) HasFile() bool { return e.Work.HasDoc() && e.Doc().Source != "" }

// HasProject reports whether the level in front belongs to a project, or could start one.
func (e *Env) HasProject() bool { return e.HasFile() || e.Work.HasDoc() && e.Doc().Classes != nil }

func (e *Env) lacksLevel() string {
	if e.Work.HasDoc() {
		return ""
	}
	return "Open a level, or make a new one"
}
