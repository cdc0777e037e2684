package console

import (
	"regexp"
	"strings"
	"sync"

	"fio-editor/internal/editing/scriptapi"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/game/play"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/scriptedit"
	"fio-editor/undo"
)

// evaluator runs lines of Lua on the level in front. Their globals last for as long as the window.
type evaluator struct {
	env    *app.Env
	output *scriptedit.Output
	// mu guards run, since a line that was cancelled may still be ending when the next begins.
	mu  sync.Mutex
	run *scriptapi.Run
}

// commandWord matches a first word that does not go on as Lua would.
var commandWord = regexp.MustCompile(`^\s*(\w+)\s*($|\s[^\s=(.:{])`)

// isGameCommand reports whether a line starts with one of the running game's commands.
func isGameCommand(line string) bool {
	found := commandWord.FindStringSubmatch(strings.ToLower(line))
	if found == nil {
		return false
	}
	for usage := range strings.Lines("help\n" + play.ConsoleHelp) {
		if strings.Fields(usage)[0] == found[1] {
			return true
		}
	}
	return false
}

// enter gives a line to the game or to Lua. While a game runs, it also gets what is not Lua, and answers with its help.
func (v *evaluator) enter(line string) {
	w := v.env.Work
	chunk, err := scriptapi.CompileLine(line)
	if isGameCommand(line) || err != nil && v.env.Player.Running() {
		v.env.Player.Command(line)
		return
	}
	if err != nil {
		w.Log.Notef("> %s", line)
		w.Log.Report(err)
		return
	}
	w.InTurn(func() {
		w.Log.Notef("> %s", line)
		w.Log.Report(scriptedit.Edit{
			Name: "Lua in the console", Output: v.output,
			Work: func(tx *undo.Tx, target scriptapi.Target) func(*session.Session) {
				v.mu.Lock()
				defer v.mu.Unlock()
				if v.run == nil {
					v.run = scriptapi.NewRun(scriptapi.Options{Print: v.output.Line})
				}
				v.run.Edit(tx, target, func() error { return v.run.Evaluate(chunk) })
				return v.run.Selected()
			},
		}.Start(w, w.Doc()))
	})
}
