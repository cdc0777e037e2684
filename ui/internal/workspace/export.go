package workspace

// Warn puts warnings on the console. A worker may call it.
func (w *Workspace) Warn(warnings []string) {
	if len(warnings) == 0 {
		return
	}
	w.post(func() {
		for _, warning := range warnings {
			w.Say(Warning, "%s", warning)
		}
	})
}
