package terrain

import (
	"slices"
	"strings"
	"time"

	"fio-editor/document"
)

// tileFolder returns the folder that holds all tiles of a template, or "" if they are not files.
func tileFolder(template document.TileSource) document.Path {
	before, _, marked := strings.Cut(string(template), "{")
	if !marked || template.IsURL() || template.IsPicture() {
		return ""
	}
	return document.Path(before + "_").Dir()
}

func inFolder(file, folder document.Path) bool {
	return file == folder || strings.HasPrefix(string(file), string(folder)+"/")
}

// Refresh reads again what comes from some files, and looks again for the missing tiles under those that are folders.
// A tile stays in sight until its new version is there, and if that is damaged. It reports whether the heights may differ.
func (s *Streamer) Refresh(changed []document.Path) (heights bool) {
	for channel, source := range Templates(s.dataset) {
		if source.IsPicture() && slices.Contains(changed, document.Path(source)) {
			s.Reload()
			return true
		}
		folder := tileFolder(source)
		// A folder further up matters only while nothing has been found, when it may just have been made.
		touches := func(file document.Path) bool {
			return inFolder(file, folder) || s.status.Resident == 0 && inFolder(folder, file)
		}
		if folder == "" || !slices.ContainsFunc(changed, touches) {
			continue
		}
		heights = heights || Channel(channel) == Heights
		for _, e := range s.entries {
			if e.id.Channel == Channel(channel) && e.comesFrom(document.Path(Fill(source, e.id.Key)), changed) {
				s.outdate(e)
			}
		}
	}
	if heights {
		s.heightfield = nil
	}
	return heights
}

func (e *entry) comesFrom(file document.Path, changed []document.Path) bool {
	return slices.ContainsFunc(changed, func(p document.Path) bool { return p == file || e.tile == nil && inFolder(file, p) })
}

// outdate has a tile read again when it is next wanted.
func (s *Streamer) outdate(e *entry) {
	s.loaded = slices.DeleteFunc(s.loaded, func(other *entry) bool { return other == e })
	s.stale = true
	if !e.resident || e.planned != s.plans {
		s.drop(e)
		return
	}
	if e.job != nil {
		e.job.cancel()
	}
	*e = entry{id: e.id, tile: e.tile, resident: true, outdated: true, request: e.request, planned: e.planned}
}

// takeResult gives an entry what its job has read, and reports whether that alters what is drawn.
func (s *Streamer) takeResult(e *entry, j *job) (redraw bool) {
	e.job = nil
	e.err = nil
	e.retryAt = time.Time{}
	switch {
	case !e.resident:
		e.tile = j.tile
	case Absent(j.err):
		e.tile.evict()
		*e = entry{id: e.id, request: e.request, planned: e.planned}
		return true
	default:
		e.renewed = j.tile
	}
	return false
}
