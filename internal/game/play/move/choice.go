package move

import (
	"fmt"
	"slices"

	"fio-editor/document"
)

// Choice is a controller that takes the place of a level's own. The zero Choice leaves that as it is.
type Choice document.Controller

// choiceNames are those that level files use.
var choiceNames = []string{
	document.AutoController: "auto", document.FirstPerson: "firstPerson", document.TopDown: "topDown", document.Platformer: "platformer",
}

// String returns the name that level files have for the controller.
func (c Choice) String() string { return choiceNames[c] }

// MarshalText implements [encoding.TextMarshaler].
func (c Choice) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (c *Choice) UnmarshalText(text []byte) error {
	i := slices.Index(choiceNames, string(text))
	if i < 0 {
		return fmt.Errorf("the controller %.40q is not one of %q", text, choiceNames)
	}
	*c = Choice(i)
	return nil
}

// Applied returns a snapshot of a level with the chosen controller, or the level itself if that changes nothing.
func (c Choice) Applied(level *document.Level) *document.Level {
	old := level.Settings()
	if c == 0 || old.Play.Controller == document.Controller(c) {
		return level
	}
	settings := document.Copy(old)
	settings.Play.Controller = document.Controller(c)
	level = level.Snapshot()
	level.Apply(document.ChangeSet{Objects: []document.ObjectChange{{ID: old.ID, Old: old, New: settings}}})
	return level
}
