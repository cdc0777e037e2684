package prefs

// Level is what the user has chosen for one level or world, and is not stored in its file.
type Level struct {
	// Shows3D is set while a 2D level has the 3D tools.
	Shows3D bool `json:"shows_3d,omitempty"`
	// PlayedAs names the controller that the level is played with. It holds while the level's own is PlayedInsteadOf.
	PlayedAs        string `json:"played_as,omitempty"`
	PlayedInsteadOf string `json:"played_instead_of,omitempty"`
}

// ChangeLevel changes what is kept for a file. A level that has none keeps nothing.
func (p *Prefs) ChangeLevel(file string, change func(*Level)) {
	if p.Levels == nil {
		p.Levels = map[string]Level{}
	}
	level := p.Levels[file]
	change(&level)
	p.Levels[file] = level
	if file == "" || level == (Level{}) {
		delete(p.Levels, file)
	}
}
