package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/game/audio"
	"fio-editor/internal/project/watch"
	"fio-editor/internal/review/check"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
)

// hot is what the workspace keeps in order to follow files.
type hot struct {
	watcher *watch.Watcher // nil while files are not followed
	// reloaded is told after assets have been read again.
	reloaded    func(sounds map[document.Path]*audio.Clip)
	soundFaults map[document.Path]error
	// goodSounds has the content of each sound's file when it last could be played.
	goodSounds map[document.Path][]byte

	links   map[document.Path]*linkState
	sources map[document.Path]*source
	shaders shaderFolder
	// due is set when a link's file may have changed.
	due bool
}

// FollowFiles has all that is open follow its files from now on, until stop is
// called. Call it before anything is opened. After assets have changed it calls
// reloaded, with the sounds among them.
func (w *Workspace) FollowFiles(reloaded func(sounds map[document.Path]*audio.Clip)) (stop func()) {
	w.hot = hot{
		reloaded: reloaded, soundFaults: map[document.Path]error{}, links: map[document.Path]*linkState{},
		sources: map[document.Path]*source{},
	}
	w.hot.goodSounds = map[document.Path][]byte{}
	w.hot.watcher = watch.New(watch.Options{Changed: w.filesChanged, Polling: func(cause error) {
		w.post(func() {
			w.Say(Warning, "The system has no more watches to give (%v), so files are polled for changes", cause)
		})
	}})
	w.Assets.OnRead = w.Follow
	return w.hot.watcher.Close
}

// Follow watches a file that is about to be read. It may run on any goroutine.
func (w *Workspace) Follow(file document.Path) {
	if w.hot.watcher != nil && paths.IsFile(file) {
		w.hot.watcher.Add(file.File())
	}
}

func (w *Workspace) readPrefab(file document.Path) (*document.Level, error) {
	w.Follow(file)
	return levelfile.ReadPrefab(file)
}

// filesChanged decodes on the watcher's goroutine, and then shows the result.
func (w *Workspace) filesChanged(names []string) {
	files := make([]document.Path, len(names))
	sounds, faults := map[document.Path]*audio.Clip{}, map[document.Path]error{}
	contents := map[document.Path][]byte{}
	for i, name := range names {
		files[i] = document.PathOf(name)
		if strings.EqualFold(path.Ext(name), ".wav") {
			contents[files[i]], sounds[files[i]], faults[files[i]] = readSound(files[i])
		}
	}
	var renewed []document.Path
	err := panics.Catch(func() error {
		renewed = w.Assets.Refresh(files)
		return nil
	})
	w.post(func() {
		if err != nil {
			w.Say(Failure, "Reloading changed files was stopped by %v", err)
		}
		maps.Copy(w.hot.soundFaults, faults)
		for _, file := range files {
			if sounds[file] != nil {
				w.hot.goodSounds[file] = contents[file]
			}
			if state := w.hot.links[file]; state != nil {
				state.stirred, w.hot.due = true, true
			}
		}
		if slices.ContainsFunc(files, w.hot.shaders.holds) {
			w.readShaders()
		}
		w.partsChanged(files)
		w.homesChanged(files)
		w.terrainChanged(files)
		if slices.ContainsFunc(names, prefab.IsFile) {
			w.ReloadPrefabs()
		}
		for _, d := range w.docs {
			d.CheckFiles()
			if len(renewed) > 0 && d.Tables.Refresh(d.Level()) && d == w.active {
				w.Touch(session.Picture)
			}
		}
		w.Touch(Faults)
		if len(renewed) > 0 {
			w.Touch(Art | session.Resources)
		}
		if len(renewed)+len(sounds) > 0 {
			w.hot.reloaded(sounds)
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
		clip, err = audio.DecodeWAV(data)
		return err
	})
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", file.File(), err)
	}
	return data, clip, nil
}

// Sound returns the content of a sound's file, or its last good version, and follows the file.
func (w *Workspace) Sound(file document.Path) ([]byte, error) {
	w.Follow(file)
	data, _, err := readSound(file)
	if good := w.hot.goodSounds[file]; err != nil && good != nil {
		return good, nil
	}
	if err == nil && w.hot.watcher != nil {
		w.hot.goodSounds[file] = data
	}
	return data, err
}

// followedAssets has Problems name the assets that show an earlier version, and
// watches all those that it is asked about.
type followedAssets struct{ w *Workspace }

// Fault implements [check.Assets].
func (f followedAssets) Fault(level *document.Level, a check.Asset) error {
	w, file := f.w, a.Path
	w.Follow(file)
	fault := check.Files{Source: w.Assets, Prefabs: w.Prefabs}.Fault(level, a)
	var model *asset.Model
	if a.Kind == check.Model {
		model, _ = w.Assets.Model(file) // its error is the fault
	}
	if fault != nil && model == nil {
		return fault
	}
	if name, named := file.Named(); named {
		file, _ = w.Assets.Material(name, level.Settings().Libraries) // it has just been found
	}
	err := cmp.Or(w.Assets.Stale(file), w.hot.soundFaults[file])
	if model != nil {
		for _, part := range model.Parts {
			if stale := w.Assets.Stale(part.Texture); err == nil && stale != nil {
				err = errors.New(stale.Error()) // unwrapped, it would say that the model is what is missing
			}
		}
	}
	if err != nil {
		return keepingLastGood(err)
	}
	return fault
}

// ImageSize implements [check.Assets].
func (f followedAssets) ImageSize(file document.Path) image.Point {
	return check.Files{Source: f.w.Assets}.ImageSize(file)
}

func keepingLastGood(err error) error {
	return fmt.Errorf("%w; the last good version stays in use", err)
}
