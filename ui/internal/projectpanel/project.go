package projectpanel

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/project/contents"
	"fio-editor/internal/project/search"
	"fio-editor/ui/internal/jobs"
	"fio-editor/ui/internal/workspace"
)

// project is what is known of the project of the level in front. It brings that up to
// date only when it is asked, on a worker, and answers one request at a time.
type project struct {
	work    *workspace.Workspace
	listing contents.Listing
	// catalog belongs to the worker while busy is set.
	catalog *search.Catalog
	busy    bool
	// listed and read are set while the listing and the catalog are up to date.
	listed, read bool
	waiting      []request
}

type request struct {
	// facts is set if it needs the catalog, and not only the listing.
	facts bool
	// latest is set if a later request with it makes this one pointless.
	latest bool
	// work, if set, runs on the worker, and then done on the main thread.
	work func(*search.Catalog)
	done func()
}

func (p *project) outdate() {
	p.listed = false
	p.read = false
}

func (p *project) ask(r request) {
	p.waiting = append(slices.DeleteFunc(p.waiting, func(x request) bool { return x.latest && r.latest }), r)
	p.next()
}

func (p *project) next() {
	if p.busy || len(p.waiting) == 0 {
		return
	}
	r := p.waiting[0]
	p.waiting = p.waiting[1:]
	if p.catalog == nil {
		p.catalog = &search.Catalog{}
	}
	update := p.updater(r)
	p.busy = true
	p.work.Jobs.RunCancellable("Reading the project", func(job *jobs.Job) func() {
		var listing contents.Listing
		err := panics.Catch(func() (err error) {
			listing, err = update(job)
			return err
		})
		return func() {
			p.busy = false
			p.listing = listing
			if err != nil {
				p.work.Log.Failf("Reading the project was stopped by %v", err)
				p.forget()
				return
			}
			r.done()
			p.next()
		}
	}, p.forget)
}

// forget leaves the catalog to a worker that has been given up.
func (p *project) forget() {
	p.catalog = nil
	p.busy = false
	p.waiting = nil
	p.outdate()
}

// updater gathers what a request needs from the main thread, and returns the rest of its work.
func (p *project) updater(r request) func(*jobs.Job) (contents.Listing, error) {
	w, listing, catalog := p.work, p.listing, p.catalog
	file := ""
	if w.HasDoc() {
		file = w.Doc().TabFile()
	}
	mustList, mustRead := !p.listed, r.facts && !p.read
	var open map[search.Place]*document.Level
	if mustRead {
		open = snapshots(w)
	}
	p.listed = true
	p.read = p.read || r.facts
	return func(job *jobs.Job) (contents.Listing, error) {
		if file == "" {
			listing = contents.Listing{}
		} else if mustList {
			listing = contents.Scan(contents.FolderOf(file), w.Formats)
			for _, folder := range listing.Folders {
				w.Reloader.Watch(folder)
			}
		}
		if mustRead {
			if err := catalog.Update(listing, open, w.Formats, job.SetProgress); err != nil {
				return listing, err
			}
		}
		if r.work != nil {
			r.work(catalog)
		}
		return listing, nil
	}
}

func snapshots(w *workspace.Workspace) map[search.Place]*document.Level {
	open := map[search.Place]*document.Level{}
	for _, d := range w.Docs() {
		if d.Source != "" {
			open[placeOf(d)] = d.Level().Snapshot()
		}
	}
	return open
}

func placeOf(d *workspace.Doc) search.Place {
	if d.World != nil && !d.World.Traits().OwnFiles {
		return search.Place{File: d.World.File, Room: d.Room}
	}
	return search.Place{File: document.PathOf(d.Source)}
}
