package world

import "fio-editor/document"

// Store reads the rooms of one world on demand, and writes the world back. Each
// format of worlds has its own. Its methods may be called from any goroutine, and Read
// from several at once. Errors and warnings start with the file that they are about.
type Store interface {
	// Traits says what the format can hold.
	Traits() Traits
	// Read returns a room's level as it was last saved, in the level's own coordinates.
	// Like a format's reader, it loads neither shared tilesets nor the project. It tells
	// onPart, which may be nil, of each further file that it reads.
	Read(room Room, onPart func(file string, err error)) (level *document.Level, warnings []string, err error)
	// FileFor returns the file that a new room would be saved in, given the room that it
	// is made from. If rooms have their own files, it is not in w and not on the disk.
	FileFor(w *World, name string, like Room) document.Path
	// Losses says what Save would leave out, so that the user can be asked first.
	Losses(c Changes) []string
	// Save writes the files whose content has changed, each atomically, and lists them,
	// even after an error. The file of a room that has left the world stays on the disk.
	Save(c Changes) (written []document.Path, err error)
}

// Changes is a world on its way to the disk. Nobody changes any of it meanwhile.
type Changes struct {
	World *World
	// Levels has, by room, the levels that are new or differ from what Read would give.
	Levels map[document.ID]*document.Level
	// Definitions, if set, is the level in which those of a [Sharer] were last edited. Its room may have left the world since.
	Definitions *document.Level
	// Replacing, if set, is told of each file before a [Sharer] writes it, since changed
	// definitions also reach the files of rooms that are not among Levels.
	Replacing func(file document.Path)
}

// Traits says what a format of worlds can hold. The window offers only that.
type Traits struct {
	// OwnFiles is set if each room is an ordinary level file, which can also be opened,
	// saved, reloaded and recovered by itself.
	OwnFiles bool
	// NamedByFile is set if a room's name is that of its file.
	NamedByFile bool
	// Layouts, Depths and Play are set if the file stores the layout, the depths of rooms,
	// and the start room with the camera.
	Layouts, Depths, Play bool
	// Fields is set if the file stores the name and the fields of the world itself.
	Fields bool
	// RulesCross is set if rule layers see the cells of neighbouring rooms. Another editor's rules do not.
	RulesCross bool
}

// Sharer is a [Store] whose rooms share their definitions, such as tilesets and classes,
// although each level holds a copy of them.
type Sharer interface {
	// Share returns the changes that give the level to the definitions of the level from.
	// They are empty if it has them. The editor applies them outside the room's undo steps.
	Share(from, to *document.Level) document.ChangeSet
}
