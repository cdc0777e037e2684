package ui

import (
	"maps"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/terrain"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/landedit"
	"fio-editor/ui/internal/workspace"
)

func (s *shell) hasTerrain() bool {
	if s.work.HasDoc() {
		for range s.doc().Tables.TerrainLayers() {
			return true
		}
	}
	return false
}

func (s *shell) addTerrainActions() {
	s.actions.Add("Level/Terrain", s.work.HasDoc,
		action.Action{ID: "terrain.add", Title: "Add Terrain Layer…", Icon: themes.IconLandLayer, Run: always(s.askTerrain)},
		action.Action{
			ID: "terrain.drop", Title: "Drop to Ground", Icon: themes.IconDown, Keys: keys("End"),
			Enabled: func() bool { return s.hasTerrain() && s.hasObjects() }, Run: always(func() { s.work.Terrain.DropSelection(s.doc()) }),
		},
		s.toggle(action.Action{
			ID: "terrain.detail", Title: "Show Terrain's Levels of Detail", Enabled: s.hasTerrain,
		}, &s.area.TerrainDetail),
	)
	s.work.Terrain.AllowHost = func(host string) { s.answerHosts(true, host) }
	s.useHosts()
	s.work.Listen(workspace.Tabs|session.Steps, func(session.Aspect) { s.hostsDue = true })
}

func (s *shell) askTerrain() {
	landedit.Add(s.kit, s.work, func(id document.ID, extent document.Box) {
		s.doc().SetLayer(id)
		s.area.Frame(extent)
	})
}

// allowedHosts lists the servers that terrain may come from.
func (s *shell) allowedHosts() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.prefs.Hosts)), func(host string) bool { return !s.prefs.Hosts[host] })
}

// useHosts puts the preferences' hosts to work.
func (s *shell) useHosts() {
	pool := s.work.Assets.Terrain()
	pool.Sources.Client.Allow(s.allowedHosts()...)
	pool.Each(func(_ document.TerrainDataset, streamer *terrain.Streamer) { streamer.Retry() })
}

func (s *shell) answerHosts(allowed bool, hosts ...string) {
	if s.prefs.Hosts == nil {
		s.prefs.Hosts = map[string]bool{}
	}
	for _, host := range hosts {
		s.prefs.Hosts[host] = allowed
	}
	s.useHosts()
	s.work.Log.Report(s.prefs.Save())
}

// askAboutHosts asks once about each server that the level in front names, when no other dialog is open.
func (s *shell) askAboutHosts() {
	if !s.hostsDue || s.kit.Covered() || !s.work.HasDoc() {
		return
	}
	s.hostsDue = false
	var hosts []string
	for _, l := range s.doc().TerrainLayers() {
		for _, host := range terrain.Hosts(l.Land.Site) {
			if _, asked := s.prefs.Hosts[host]; !asked && !slices.Contains(hosts, host) {
				hosts = append(hosts, host)
			}
		}
	}
	if hosts == nil {
		return
	}
	allowed := false
	s.kit.Ask("Download terrain?", s.doc().Name()+" takes its terrain from "+strings.Join(hosts, " and ")+
		". A server sees your address, and which places you look at. Nothing has been sent to it. "+
		"You can change your answer in Problems and in the preferences.",
		kit.Answer{Title: "Allow", Run: always(func() { allowed = true })}, kit.Answer{Title: "Don't Allow"},
	).AfterClosing(func() { s.answerHosts(allowed, hosts...) })
}

// hostsField appends the allowed servers to the preferences.
func (s *shell) hostsField(form *kit.Form) {
	field := s.kit.Field(kit.Accessors(func() string { return strings.Join(s.allowedHosts(), ", ") }, func(text string) {
		s.answerHosts(false, s.allowedHosts()...)
		s.answerHosts(true, strings.Fields(strings.ToLower(strings.ReplaceAll(text, ",", " ")))...)
	}))
	field.Placeholder = "None"
	form.Heading("Terrain")
	form.Row("Allowed servers", field).Help("The only hosts that the editor ever contacts, with commas between them")
}
