package game_test

import (
	"testing"
	"time"

	"fio-editor/document"
	"fio-editor/internal/game"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/projection"
)

func TestAnEntityThatIsHiddenInTheLevelIsDrawnOnceAWireShowsIt(t *testing.T) {
	level := example(t, "keep")
	key := level.Entity(level.Settings().ID.Derive("Key"))
	hidden := document.Copy(key)
	hidden.Hidden = true
	hide := document.ChangeSet{Objects: []document.ObjectChange{{ID: key.ID, Old: key, New: hidden}}}
	edited := start(t, level, game.Options{})
	level.Apply(hide)
	edited.Preview(edited.Game.Here().Place(), hide, level)
	edited.Commit(edited.Game.Here().Place(), hide, level)
	for name, r := range map[string]*game.Run{"from the start": start(t, level, game.Options{}), "by an edit": edited} {
		drawn := func() bool {
			r.Advance(time.Second / 30)
			slot, _ := r.Tables.Entities.Slot(key.ID)
			return r.Tables.Entities.State[slot]&projection.Unseen == 0
		}
		leveltest.Same(t, "drawn when hidden "+name, drawn(), false)
		must[string](t)(r.Command("fire Key Show"))
		leveltest.Same(t, "drawn when shown again", drawn(), true)
	}
	leveltest.Same(t, "hidden in the level", level.Entity(key.ID).Hidden, true)
}
