package workspace

import (
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/game/scripting"
)

// NoteScriptFault has Problems list why a script was stopped in play, until its file changes or the next run begins.
func (w *Workspace) NoteScriptFault(fault scripting.Fault) {
	if w.Reloader.scriptFaults[fault.File] == nil {
		w.Reloader.scriptFaults[fault.File] = fmt.Errorf("%w (in the last run)", fault)
		w.checkScripts()
	}
}

// ForgetScriptFaults is for the start of a run.
func (w *Workspace) ForgetScriptFaults() {
	if len(w.Reloader.scriptFaults) > 0 {
		w.Reloader.scriptFaults = map[document.Path]error{}
		w.checkScripts()
	}
}

func (w *Workspace) checkScripts() {
	for _, d := range w.docs {
		d.CheckFiles()
	}
	w.Touch(Faults)
}
