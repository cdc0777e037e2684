package workspace

import "time"

// Output is the severity of a line that another program has printed.
const Output = Failure + 1

// Print adds another program's lines to the log.
func (w *Workspace) Print(lines []string) {
	for _, line := range lines {
		w.add(Message{Output, line, time.Now()})
	}
}

// ClearLog empties the log.
func (w *Workspace) ClearLog() {
	w.Log = nil
	w.Touch(Messages)
}
