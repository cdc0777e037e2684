package workspace

import (
	"cmp"
	"errors"
	"io/fs"
	"math"
	"os"
	"slices"
	"time"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/review/check"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/edits"
	"fio-editor/io/assets"
	"fio-editor/ui/internal/jobs"
)

// Terrain keeps the streamers in step with the terrain layers of the open levels.
type Terrain struct {
	// AllowHost lets terrain come from a server that the user has chosen.
	AllowHost func(host string)
	// OnHeightsChanged, if set, is called when files of heights have changed.
	OnHeightsChanged func()

	work *Workspace
	// mayHaveUnused is set while a streamer may have gone out of use.
	mayHaveUnused bool
}

// TerrainLayers lists a level's terrain layers.
func (d *Doc) TerrainLayers() []*document.Layer {
	return slices.DeleteFunc(d.Level().Layers(), func(l *document.Layer) bool { return l.Kind != document.TerrainLayer })
}

// freeUnused frees the tiles of the terrain that no open level has. It waits for
// the jobs, since a worker may be making the tables of a level that is not open yet.
func (t *Terrain) freeUnused() {
	if !t.mayHaveUnused || t.work.Jobs.Current() != nil {
		return
	}
	t.mayHaveUnused = false
	t.work.Assets.Terrain().Keep(func(dataset document.TerrainDataset) bool {
		return slices.ContainsFunc(t.work.docs, func(d *Doc) bool {
			return d.Live != nil || // it may have gone on to another level
				slices.ContainsFunc(d.TerrainLayers(), func(l *document.Layer) bool { return l.Land.Site == dataset })
		})
	})
}

// CheckFaults has Problems follow the terrain in front. Call it once a frame.
func (t *Terrain) CheckFaults(now time.Time) {
	d := t.work.active
	if d == nil || now.Sub(d.terrainChecked).Abs() < time.Second/4 {
		return
	}
	var problems []check.Problem
	for row := range d.Tables.TerrainLayers() {
		l := d.Level().Layer(row.ID)
		if terrain.CheckSources(l.Land.Site) != nil { // the checker says so
			continue
		}
		for _, fault := range row.Land.Streamer.Faults() {
			problems = append(problems, check.Problem{
				Severity: check.Warning, Rule: check.Terrain, Object: l.ID, Message: l.Name + ": " + fault,
				Fix: check.Fix{Title: "Try Again", Run: row.Land.Streamer.Retry},
			})
		}
		for _, host := range terrain.Hosts(l.Land.Site) {
			if !t.work.Assets.Terrain().Sources.Client.Allows(host) {
				problems = append(problems, check.Problem{
					Severity: check.Warning, Rule: check.Terrain, Object: l.ID,
					Message: l.Name + ": " + host + " has not been allowed, so only cached tiles show",
					Fix:     check.Fix{Title: "Allow", Run: func() { t.AllowHost(host) }},
				})
			}
		}
	}
	if !slices.EqualFunc(problems, d.terrainProblems, func(a, b check.Problem) bool { return a.Message == b.Message }) {
		t.work.Touch(Faults)
	}
	d.terrainProblems = problems
	d.terrainChecked = now
}

// readWatched reads a tile or a picture, on any goroutine, and follows its file. Where a whole folder
// of tiles is missing, it watches only for that.
func (t *Terrain) readWatched(file document.Path) ([]byte, error) {
	watched := file
	for !watched.Builtin() && watched.Dir() != watched {
		if _, err := os.Stat(watched.Dir().File()); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		watched = watched.Dir()
	}
	t.work.Reloader.Watch(watched)
	return assets.ReadFile(file)
}

// filesChanged reads again the heightmaps and the tiles among some files.
func (t *Terrain) filesChanged(files []document.Path) {
	heights := false
	t.work.Assets.Terrain().Each(func(_ document.TerrainDataset, s *terrain.Streamer) { heights = s.Refresh(files) || heights })
	if heights && t.OnHeightsChanged != nil {
		t.OnHeightsChanged()
	}
}

// DropSelection sets the selection down on the terrain that play would have, which it reads on a worker.
func (t *Terrain) DropSelection(d *Doc) {
	type layer struct {
		dataset document.TerrainDataset
		edits.Surface
	}
	var layers []layer
	level := d.Level().Snapshot()
	for row := range d.Tables.TerrainLayers() {
		l := level.Layer(row.ID)
		layers = append(layers, layer{l.Land.Site, *edits.SurfaceOf(level, l, nil)})
	}
	clusters := command.Clusters(d.Session, d.Selection.IDs())
	sources := t.work.Assets.Terrain().Sources
	t.work.Jobs.RunCancellable("Reading the terrain", func(job *jobs.Job) func() {
		rises := slices.Repeat([]float64{math.Inf(-1)}, len(clusters))
		var err error
		for _, l := range layers {
			pyramid, openErr := terrain.Open(l.dataset, sources)
			err = cmp.Or(err, openErr)
			if openErr != nil {
				continue
			}
			heights := terrain.NewHeightfield(pyramid)
			l.Source = heights
			heights.OnFailure = func(failure error) { err = cmp.Or(err, failure) }
			for i := 0; i < len(clusters) && job.SetProgress(float64(i)/float64(len(clusters))) == nil; i++ {
				rises[i] = max(rises[i], riseTo(&l.Surface, clusters[i].Box))
				heights.Trim()
			}
		}
		return func() { t.work.Log.Report(finishDrop(d, clusters, rises, err)) }
	}, func() {})
}

// riseTo returns how far a box must rise for no part of its floor to be above the terrain, or -Inf if there is none.
func riseTo(ground *edits.Surface, box document.Box) float64 {
	const steps = 4
	lowest := math.Inf(1)
	for i := range (steps + 1) * (steps + 1) {
		at := box.Min.Add(document.Vec3{
			box.Size()[0] * float64(i%(steps+1)) / steps, box.Size()[1] * float64(i/(steps+1)) / steps, 0,
		})
		if under, ok := ground.Drape(at); ok {
			lowest = min(lowest, under[2])
		}
	}
	if math.IsInf(lowest, 1) {
		return math.Inf(-1)
	}
	return math.Round(lowest - box.Min[2]) // whole units keep brushes on their grid
}

func finishDrop(d *Doc, clusters []command.Cluster, rises []float64, err error) error {
	same := func(a, b command.Cluster) bool { return a.Box == b.Box && slices.Equal(a.IDs, b.IDs) }
	switch {
	case err != nil:
		return err
	case slices.Contains(rises, math.Inf(-1)):
		return errors.New("there is no terrain under some of the selection")
	case d.Busy() || !slices.EqualFunc(clusters, command.Clusters(d.Session, d.Selection.IDs()), same):
		return errors.New("the selection changed while the terrain was read; drop it again")
	}
	return command.Drop(d.Session, d.Selection.IDs(), clusters, rises)
}
