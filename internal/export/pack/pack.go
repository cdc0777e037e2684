// Package pack writes bundles: a level or a world, the levels that it leads to and the
// assets that they use, as docs/reference/bundle.md describes. It reads every asset from
// the disk anew, so a file that is broken now never passes as its last good version.
package pack

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/gamefs"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/export/exported"
	"fio-editor/internal/game/play/move"
	"fio-editor/internal/terrain/fetch"
	"fio-editor/io/assets"
	"fio-editor/io/bundle"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
)

// Options adjusts [Build]. The zero Options takes everything from the disk.
type Options struct {
	// Open has levels to take in place of their files, such as those with unsaved
	// changes. Each is a snapshot that nobody else uses.
	Open map[document.Path]*document.Level
	// Parts has the [levelfile.Opened.Parts] of those levels.
	Parts map[document.Path]map[document.Path]error
	// World, if set, is taken in place of the file of a world.
	World *OpenWorld
	// Controller, if set, takes the place of that of every level.
	Controller move.Choice
	// Opening is how the levels that are not in Open are read.
	Opening levelfile.OpenOptions
	// OnRead, if set, is told of each file and folder that the bundle depends on,
	// those that are missing too.
	OnRead func(document.Path)
	// Progress, if set, is called now and then, and ends the work by returning an error.
	Progress func() error
	// OnBake, if set, is told how many tiles of a terrain layer have been read.
	OnBake func(done, total int)
	// Client is the way to tile servers and their cache. Without it, terrain can only come from files.
	Client *fetch.Client
}

// Missing is one asset that a bundle needs and cannot have.
type Missing struct {
	// Level is the name of the file of the first level that uses it, and User what
	// uses it there, unless that is the level itself.
	Level, User string
	Cause       error
	// home is the folder that files are named from.
	home document.Path
}

func (m Missing) String() string {
	if m.User == "" {
		return m.Level + ": " + m.shortCause()
	}
	return m.Level + ": " + m.User + ": " + m.shortCause()
}

func (m Missing) shortCause() string {
	if m.home == "" || m.home.Dir() == m.home {
		return m.Cause.Error()
	}
	return strings.ReplaceAll(m.Cause.Error(), m.home.File()+string(filepath.Separator), "")
}

// MissingError lists every asset that is missing or cannot be read.
type MissingError []Missing

func (e MissingError) Error() string {
	var b strings.Builder
	if len(e) == 1 {
		b.WriteString("1 asset is missing or cannot be read:")
	} else {
		fmt.Fprintf(&b, "%d assets are missing or cannot be read:", len(e))
	}
	for _, m := range e {
		b.WriteString("\n" + m.String())
	}
	return b.String()
}

// Unwrap returns the causes.
func (e MissingError) Unwrap() (causes []error) {
	for _, m := range e {
		causes = append(causes, m.Cause)
	}
	return causes
}

// packer is the state of one export.
type packer struct {
	Options
	*Package
	// home is the folder whose files keep their places under assets/.
	home     document.Path
	library  *assets.Library
	manifest bundle.Manifest
	// queue has every level that has been met, in the manifest's order.
	queue []*levelPacker
	// entities has the IDs of those of all levels in the queue.
	entities map[document.ID]bool
	// rooms has the packer of each room of the world, in its order.
	rooms []*levelPacker
	assetTable
	// bakes has nil for terrain that cannot be read.
	bakes map[bakeKey]*baked

	missing  MissingError
	reported map[string]bool
	stopped  error
}

// levelPacker is one level on its way into the bundle.
type levelPacker struct {
	*packer
	file   document.Path // empty for a level that was never saved
	source *document.Level
	parts  map[document.Path]error
	index  int
	// user is what is being packed, for the list of missing assets.
	user document.Object
	// materials has the image of each material that is known by name.
	materials map[string]string
}

// Build gathers the bundle of the level or the world in a file. A level that was never saved
// is Options.Open[""]. If assets are missing, the error is a [MissingError].
func Build(file document.Path, o Options) (*Package, error) {
	p := &packer{
		Options: o, Package: &Package{files: map[string]content{}}, library: assets.New(), assetTable: newAssetTable(),
		reported: map[string]bool{}, entities: map[document.ID]bool{}, bakes: map[bakeKey]*baked{},
		manifest: bundle.Manifest{Header: bundle.Header{Format: "fio-game", Version: firstVersion}},
	}
	p.library.OnRead = p.read
	name, err := p.openFirst(file)
	if err != nil {
		return nil, err
	}
	p.manifest.Name = cmp.Or(name, stem(file))
	if file != "" {
		p.home = file.Dir()
		if project, _ := levelfile.FindProject(file.File()); project != nil { // opening has warned of a broken one
			p.home, p.manifest.Name = project.File.Dir(), cmp.Or(project.Name, p.manifest.Name)
		}
	}
	p.packWorldFields()
	for i := 0; i < len(p.queue); i++ { // which grows meanwhile
		if err := p.queue[i].pack(); err != nil {
			return nil, err
		}
	}
	if len(p.missing) > 0 {
		return nil, p.missing
	}
	p.Levels = len(p.queue)
	return p.Package, p.addJSON(manifestFile, p.manifest)
}

func stem(file document.Path) string {
	if file == "" {
		return "level"
	}
	return strings.TrimSuffix(file.Base(), path.Ext(file.Base()))
}

func (p *packer) read(file document.Path) {
	if p.OnRead != nil && paths.IsFile(file) {
		p.OnRead(gamefs.OnDisk(file))
	}
}

// shouldContinue reports whether the work is to go on.
func (p *packer) shouldContinue() bool {
	if p.stopped == nil && p.Progress != nil {
		p.stopped = p.Progress()
	}
	return p.stopped == nil
}

// open returns the packer of the level in a file, and queues it if it is new.
func (p *packer) open(file document.Path) (*levelPacker, error) {
	if file != "" {
		file = assets.Spelled(clean(file))
	}
	if s := p.roomIn(file); s != nil {
		return s, nil
	}
	for _, s := range p.queue {
		if s.file == file {
			return s, nil
		}
	}
	s := &levelPacker{packer: p, file: file, source: p.Open[file], parts: p.Parts[file]}
	if s.source == nil {
		p.read(file)
		p.readProject(file)
		opened, err := levelfile.OpenWith(file.File(), p.Opening)
		if err != nil {
			return nil, err
		}
		s.source = opened.Level
		s.parts = opened.Parts
		p.Warnings = append(p.Warnings, opened.Warnings...)
	}
	p.enqueue(s, stem(file))
	return s, nil
}

// enqueue gives a level its place in the manifest, under entries that are named after a title.
func (p *packer) enqueue(s *levelPacker, title string) {
	name := p.unique("levels/"+portableName(title), "")
	s.source = p.Controller.Applied(s.source)
	s.index = len(p.queue)
	s.materials = map[string]string{}
	p.queue = append(p.queue, s)
	p.manifest.Levels = append(p.manifest.Levels, bundle.LevelInfo{
		Name: cmp.Or(s.source.Settings().Name, title), File: name + ".json", Native: name + ".fio", Materials: s.materials,
	})
	for o := range s.source.Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok {
			p.entities[e.ID] = true
		}
	}
}

// readProject tells of the files that give a level its classes.
func (p *packer) readProject(file document.Path) {
	if p.OnRead == nil {
		return
	}
	project, _ := levelfile.FindProject(file.File()) // a broken one is among the places below
	for dir := file.Dir(); ; dir = dir.Dir() {
		p.read(dir.Resolve(fio.ProjectFileName))
		if dir.Dir() == dir || project != nil && dir == project.File.Dir() {
			break
		}
	}
	if project != nil {
		for _, fgd := range project.FGDs {
			p.read(fgd)
		}
	}
}

func (s *levelPacker) name() string { return cmp.Or(s.file, "the level").Base() }

func (s *levelPacker) info() bundle.LevelInfo { return s.manifest.Levels[s.index] }

// noteMissing notes an asset that cannot be had, once.
func (s *levelPacker) noteMissing(cause error) {
	if !s.reported[cause.Error()] {
		s.reported[cause.Error()] = true
		m := Missing{Level: s.name(), Cause: cause, home: s.home}
		if s.user != nil {
			m.User = document.Describe(s.user)
		}
		if e, ok := s.user.(*document.Entity); ok && e.Name == "" && e.Class != "" {
			m.User = "the " + e.Class
		}
		s.missing = append(s.missing, m)
	}
}

// pack adds the level's assets and its two files.
func (s *levelPacker) pack() error {
	var omitted []string
	s.source, omitted = exported.Level(s.source)
	for _, warning := range omitted {
		s.Warnings = append(s.Warnings, s.name()+": "+warning)
	}
	s.checkParts()
	s.checkClasses()
	level := s.flatten()
	if !s.shouldContinue() || len(s.missing) > 0 {
		return s.stopped // later levels still add to the list
	}
	var native bytes.Buffer
	if err := fio.Encode(&native, level, inBundle(s.info().Native).Dir()); err != nil {
		return fmt.Errorf("%s: %w", s.name(), err)
	}
	s.add(s.info().Native, native.Bytes())
	ready, err := s.toJSON(level)
	if err != nil {
		return err
	}
	noteLights(ready, level)
	s.source = nil // a long game need not keep every level in memory
	return s.addJSON(s.info().File, ready)
}

func (p *packer) addJSON(name string, v any) error {
	data, err := json.Marshal(v)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	p.add(name, append(data, '\n'))
	return nil
}
