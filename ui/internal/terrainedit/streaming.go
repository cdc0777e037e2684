package terrainedit

import (
	"time"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/config"
	"fio-editor/internal/terrain/fetch"
	"fio-editor/themes"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
)

// streaming keeps the streamers in step with the preferences.
type streaming struct{ *app.Env }

// Streaming adds the budgets and the cache of terrain to the preferences, under the heading that [Hosts] adds.
func Streaming(e *app.Env) {
	s := streaming{e}
	s.apply()
	e.AddPreferences(func(form *kit.Form) {
		form.Row("", e.Kit.Button(kit.ButtonSpec{Text: "Memory, Cache and Certificates…", Look: kit.Raised, Run: s.open}))
	})
	e.Work.Terrain.OnHeightsChanged = e.Player.ReloadTerrain
}

func (s streaming) open() {
	form := s.Kit.Form()
	form.LabelWidth = 120
	s.addRows(form)
	s.Kit.Dialog(kit.DialogSpec{
		Title: "Terrain streaming", Body: form.Object, Size: fyne.NewSize(460, 0), Answers: []kit.Answer{{Title: "Done"}},
	})
}

func (s streaming) apply() {
	pool := s.Work.Assets.Terrain()
	s.Work.Log.Report(s.Prefs.Terrain.Apply(pool))
	pool.Each(func(_ document.TerrainDataset, streamer *terrain.Streamer) { streamer.Retry() })
	s.Work.Touch(session.Picture)
}

func (s streaming) addRows(f *kit.Form) {
	c, usual := &s.Prefs.Terrain, terrain.Settings{}.WithDefaults()
	number := func(label string, value kit.Binding[float64], usual float64, limits kit.Range) *kit.Form {
		return f.Row(label, s.Kit.NumberOr(value, limits, kit.ZeroIs(value, func() float64 { return usual })))
	}
	whole := func(label string, value *int, usual int64, least, most float64) *kit.Form {
		return number(label, kit.Float(kit.Bind(value, s.apply)), float64(usual), kit.Range{Min: least, Max: most, Whole: true})
	}
	whole("Memory, MiB", &c.MemoryMiB, usual.Streaming.Memory>>20, config.LeastMemoryMiB, config.MostMemoryMiB).
		Help("For the tiles of each source, in main memory and on the GPU together")
	whole("Workers", &c.Workers, int64(usual.Workers.Count), 1, config.MostWorkers).Help("How many tiles are read at once")
	whole("Uploads a frame", &c.Uploads, int64(usual.Streaming.Uploads), 1, config.MostUploads).
		Help("The most tiles that one frame sends to the GPU")
	number("Upload time, ms", kit.Bind(&c.UploadMs, s.apply), float64(usual.Streaming.UploadTime/time.Millisecond),
		kit.Range{Min: 0.1, Max: config.MostUploadMs}).Help("A frame starts no upload once they have taken so long")

	folder := s.Kit.Field(kit.Bind(&c.CacheFolder, s.apply))
	folder.Placeholder = config.DefaultCacheFolder()
	f.Row("Cache folder", kit.Row(2, kit.Grow(folder), s.Kit.Button(kit.ButtonSpec{
		Icon: themes.IconOpen, Tip: "Choose a folder", Run: func() {
			s.Kit.ChooseFile(kit.FileSpec{Title: "Folder of the cache", Verb: "Choose", Mode: kit.OpenFolder, Chosen: func(chosen string) error {
				c.CacheFolder = chosen
				s.apply()
				f.Update()
				return nil
			}})
		},
	}))).Help("Where downloaded tiles are kept")
	whole("Cache size, MiB", &c.CacheMiB, fetch.DefaultCacheBytes>>20, 1, config.MostCacheMiB).
		Help("Above it, the tiles that were used longest ago are removed")
	f.File("Certificates", kit.Bind(&c.Authorities, s.apply), []string{".pem", ".crt", ".cer"}).
		Help("A PEM file of certificate authorities to trust for tile servers, beside the system's")
}
