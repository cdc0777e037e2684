package workspace

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"time"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/review/check"
	"fio-editor/internal/terrain"
)

// Landscapes lists a level's terrain layers.
func (d *Doc) Landscapes() []*document.Layer {
	return slices.DeleteFunc(d.Level().Layers(), func(l *document.Layer) bool { return l.Kind != document.TerrainLayer })
}

// sweepTerrain frees the tiles of the sites that no open level has. It waits for
// the jobs, since a worker may be making the tables of a level that is not open yet.
func (w *Workspace) sweepTerrain() {
	if !w.unswept || len(w.jobs) > 0 {
		return
	}
	w.unswept = false
	w.Assets.Terrain().Keep(func(site document.TerrainDataset) bool {
		return slices.ContainsFunc(w.docs, func(d *Doc) bool {
			return d.Live != nil || // it may have gone on to another level
				slices.ContainsFunc(d.Landscapes(), func(l *document.Layer) bool { return l.Land.Site == site })
		})
	})
}

// ground is what was last found wrong with the terrain in front.
type ground struct {
	problems []check.Problem
	checked  time.Time
}

// WatchTerrain has Problems follow the terrain in front. Call it once a frame.
func (w *Workspace) WatchTerrain(now time.Time) {
	d := w.active
	if d == nil || now.Sub(d.ground.checked).Abs() < time.Second/4 {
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
			if !w.Assets.Terrain().Sources.Client.Allows(host) {
				problems = append(problems, check.Problem{
					Severity: check.Warning, Rule: check.Terrain, Object: l.ID,
					Message: l.Name + ": " + host + " has not been allowed, so only cached tiles show",
					Fix:     check.Fix{Title: "Allow", Run: func() { w.AllowHost(host) }},
				})
			}
		}
	}
	if !slices.EqualFunc(problems, d.ground.problems, func(a, b check.Problem) bool { return a.Message == b.Message }) {
		w.Touch(Faults)
	}
	d.ground = ground{problems, now}
}

// followTerrain watches the single pictures of the open levels.
func (w *Workspace) followTerrain() {
	w.Assets.Terrain().Each(func(site document.TerrainDataset, _ *terrain.Streamer) {
		for _, source := range terrain.Templates(site) {
			if source.IsPicture() {
				w.Follow(document.Path(source))
			}
		}
	})
}

// terrainChanged reads those heightmaps again that are made of some files.
func (w *Workspace) terrainChanged(files []document.Path) {
	w.Assets.Terrain().Each(func(site document.TerrainDataset, s *terrain.Streamer) {
		for _, source := range terrain.Templates(site) {
			if slices.Contains(files, document.Path(source)) {
				s.Reload()
				return
			}
		}
	})
}

// DropToGround sets the selection down on the terrain that play would have, which it reads on a worker.
func (w *Workspace) DropToGround(d *Doc) {
	type land struct {
		site document.TerrainDataset
		terrain.Rendering
	}
	var lands []land
	for row := range d.Tables.TerrainLayers() {
		lands = append(lands, land{d.Level().Layer(row.ID).Land.Site, row.Land.Rendering})
	}
	clusters := command.Clusters(d.Session, d.Selection.IDs())
	sources := w.Assets.Terrain().Sources
	w.workOrDrop("Reading the ground", func(job *Job) func() {
		rises := slices.Repeat([]float64{math.Inf(-1)}, len(clusters))
		var err error
		for _, l := range lands {
			pyramid, openErr := terrain.Open(l.site, sources)
			err = cmp.Or(err, openErr)
			if openErr != nil {
				continue
			}
			ground := terrain.NewHeightfield(pyramid)
			ground.OnFailure = func(failure error) { err = cmp.Or(err, failure) }
			for i := 0; i < len(clusters) && job.reading(float64(i)/float64(len(clusters))) == nil; i++ {
				rises[i] = max(rises[i], riseTo(ground, &l.Rendering, clusters[i].Box))
				ground.Trim()
			}
		}
		return func() { w.Refuse(finishDrop(d, clusters, rises, err)) }
	}, func() {})
}

// riseTo returns how far a box must rise for no part of its floor to be above the ground, or -Inf if there is none.
func riseTo(ground *terrain.Heightfield, r *terrain.Rendering, box document.Box) float64 {
	const steps = 4
	lowest := math.Inf(1)
	for i := range (steps + 1) * (steps + 1) {
		at := r.Place(box.Min.Add(document.Vec3{
			box.Size()[0] * float64(i%(steps+1)) / steps, box.Size()[1] * float64(i/(steps+1)) / steps, 0,
		}))
		if height, ok := ground.Height(at); ok {
			lowest = min(lowest, r.ToWorld(at, height)[2])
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
		return errors.New("there is no ground under some of the selection")
	case d.Busy() || !slices.EqualFunc(clusters, command.Clusters(d.Session, d.Selection.IDs()), same):
		return errors.New("the selection changed while the ground was read; drop it again")
	}
	return command.Drop(d.Session, d.Selection.IDs(), clusters, rises)
}
