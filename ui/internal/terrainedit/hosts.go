package terrainedit

import (
	"maps"
	"slices"
	"strings"
	"time"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/terrain"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// hostPermissions keeps the user's answers on which servers terrain may come from.
type hostPermissions struct {
	*app.Env
	// due is set when the level in front may name a server that the user was not asked about.
	due bool
}

// Hosts has the user asked before a server is contacted for terrain, and lists the allowed ones in the preferences.
func Hosts(e *app.Env) {
	h := &hostPermissions{Env: e}
	h.apply()
	e.Work.Terrain.AllowHost = func(host string) { h.answer(true, host) }
	e.Work.Listen(workspace.Tabs|session.Steps, func(session.Aspect) { h.due = true })
	e.OnFrame(func(time.Time) { h.ask() })
	e.AddPreferences(h.addRows)
}

// allowed lists the servers that terrain may come from.
func (h *hostPermissions) allowed() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(h.Prefs.Hosts)), func(host string) bool { return !h.Prefs.Hosts[host] })
}

// apply puts the preferences' hosts to work.
func (h *hostPermissions) apply() {
	pool := h.Work.Assets.Terrain()
	pool.Sources.Client.Allow(h.allowed()...)
	pool.Each(func(_ document.TerrainDataset, streamer *terrain.Streamer) { streamer.Retry() })
}

func (h *hostPermissions) answer(allowed bool, hosts ...string) {
	if h.Prefs.Hosts == nil {
		h.Prefs.Hosts = map[string]bool{}
	}
	for _, host := range hosts {
		h.Prefs.Hosts[host] = allowed
	}
	h.apply()
	h.Work.Log.Report(h.Prefs.Save())
}

// ask asks once about each server that the level in front names, when no other dialog is open.
func (h *hostPermissions) ask() {
	if !h.due || h.Kit.HasPopUp() || !h.Work.HasDoc() {
		return
	}
	h.due = false
	var hosts []string
	for _, l := range h.Doc().TerrainLayers() {
		for _, host := range terrain.Hosts(l.Land.Site) {
			if _, asked := h.Prefs.Hosts[host]; !asked && !slices.Contains(hosts, host) {
				hosts = append(hosts, host)
			}
		}
	}
	if hosts == nil {
		return
	}
	allowed := false
	h.Kit.Ask("Download terrain?", h.Doc().Name()+" takes its terrain from "+strings.Join(hosts, " and ")+
		". A server sees your address, and which places you look at. Nothing has been sent to it. "+
		"You can change your answer in Problems and in the preferences.",
		kit.Answer{Title: "Allow", Run: action.NoError(func() { allowed = true })}, kit.Answer{Title: "Don't Allow"},
	).AfterClosing(func() { h.answer(allowed, hosts...) })
}

// addRows appends the allowed servers to the preferences.
func (h *hostPermissions) addRows(form *kit.Form) {
	field := h.Kit.Field(kit.Accessors(func() string { return strings.Join(h.allowed(), ", ") }, func(text string) {
		h.answer(false, h.allowed()...)
		h.answer(true, strings.Fields(strings.ToLower(strings.ReplaceAll(text, ",", " ")))...)
	}))
	field.Placeholder = "None"
	form.Heading("Terrain")
	form.Row("Allowed servers", field).Help("The only hosts that the editor ever contacts, with commas between them")
}
