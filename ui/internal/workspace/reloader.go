package workspace

import (
	"fmt"
	"maps"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/gamefs"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/game/audio"
	"fio-editor/internal/game/scripting"
	"fio-editor/internal/project/watch"
	"fio-editor/io/assets"
)

// Reloader watches the files of all that is open, and reads them again when they change.
type Reloader struct {
	// Automapping follows the rule files of levels.
	Automapping *Automapping

	work    *Workspace
	watcher *watch.Watcher // nil while files are not followed
	// reloaded is told after assets have been read again.
	reloaded    func(sounds map[document.Path]*audio.Clip)
	soundFaults map[document.Path]error
	// scriptFaults has the first reason why each script was stopped in the last run.
	scriptFaults map[document.Path]error
	// goodSounds has the content of each sound's file when it last could be played.
	goodSounds map[document.Path][]byte

	// states has what is known of the file of each [link].
	states  map[document.Path]*linkState
	sources map[document.Path]*source
	shaders shaderFolder
	// due is set when a link's file may have changed.
	due bool
}

func newReloader(w *Workspace) *Reloader {
	return &Reloader{
		Automapping:  &Automapping{work: w},
		work:         w,
		soundFaults:  map[document.Path]error{},
		scriptFaults: map[document.Path]error{},
		goodSounds:   map[document.Path][]byte{},
		states:       map[document.Path]*linkState{},
		sources:      map[document.Path]*source{},
	}
}

// Start has all that is open follow its files from now on, until stop is
// called. Call it before anything is opened. After assets or scripts have changed it calls
// reloaded, with the sounds among them.
func (r *Reloader) Start(reloaded func(sounds map[document.Path]*audio.Clip)) (stop func()) {
	r.reloaded = reloaded
	r.watcher = watch.New(watch.Options{Changed: r.filesChanged, Polling: func(cause error) {
		r.work.Jobs.Post(func() {
			r.work.Log.Warnf("The system has no more watches to give (%v), so files are polled for changes", cause)
		})
	}})
	r.work.Assets.OnRead = r.Watch
	r.work.Assets.Terrain().Sources.Read = r.work.Terrain.readWatched
	return r.watcher.Close
}

// Watch watches a file that is about to be read. It may run on any goroutine.
func (r *Reloader) Watch(file document.Path) {
	if r.watcher != nil && paths.IsFile(file) {
		r.watcher.Add(gamefs.OnDisk(file).File())
	}
}

// filesChanged decodes on the watcher's goroutine, and then shows the result.
func (r *Reloader) filesChanged(names []string) {
	files := make([]document.Path, len(names))
	sounds := map[document.Path]*audio.Clip{}
	faults := map[document.Path]error{}
	contents := map[document.Path][]byte{}
	for i, name := range names {
		files[i] = document.PathOf(name)
		if audio.IsSound(name) {
			contents[files[i]], sounds[files[i]], faults[files[i]] = readSound(files[i])
		}
	}
	var renewed []document.Path
	err := panics.Catch(func() error {
		renewed = r.work.Assets.Refresh(files)
		return nil
	})
	r.work.Jobs.Post(func() {
		if err != nil {
			r.work.Log.Failf("Reloading changed files was stopped by %v", err)
		}
		maps.Copy(r.soundFaults, faults)
		for _, file := range files {
			delete(r.scriptFaults, file)
			if sounds[file] != nil {
				r.goodSounds[file] = contents[file]
			}
			if state := r.states[file]; state != nil {
				state.changed = true
				r.due = true
			}
		}
		if slices.ContainsFunc(files, r.shaders.holds) {
			r.readShaders()
		}
		r.partsChanged(files)
		r.homesChanged(files)
		for _, wd := range r.work.Worlds() {
			wd.survey.filesChanged(files)
		}
		r.Automapping.filesChanged(files)
		r.work.Terrain.filesChanged(files)
		if slices.ContainsFunc(names, prefab.IsFile) {
			r.work.Prefabs.Reload()
		}
		for _, d := range r.work.docs {
			d.CheckFiles()
			if len(renewed) > 0 && d.Tables.Refresh(d.Level()) && d == r.work.active {
				r.work.Touch(session.Picture)
			}
		}
		r.work.Touch(Faults)
		if len(renewed) > 0 {
			r.work.Touch(Art | session.Resources)
		}
		if len(renewed)+len(sounds) > 0 || slices.ContainsFunc(files, scripting.IsFile) {
			r.reloaded(sounds)
		}
	})
}

func readSound(file document.Path) ([]byte, *audio.Clip, error) {
	data, err := assets.ReadFile(file)
	if err != nil {
		return nil, nil, err
	}
	var clip *audio.Clip
	err = panics.Catch(func() (err error) {
		clip, err = audio.Decode(data)
		return err
	})
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", file.File(), err)
	}
	return data, clip, nil
}

// Sound returns the content of a sound's file, or its last good version, and follows the file.
func (r *Reloader) Sound(file document.Path) ([]byte, error) {
	r.Watch(file)
	data, _, err := readSound(file)
	if good := r.goodSounds[file]; err != nil && good != nil {
		return good, nil
	}
	if err == nil && r.watcher != nil {
		r.goodSounds[file] = data
	}
	return data, err
}
