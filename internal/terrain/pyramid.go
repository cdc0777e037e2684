package terrain

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/terrain/fetch"
)

// Sources is the way to files and servers. Its members are used on any goroutine.
type Sources struct {
	// Read returns a file. One that is not there is an [fs.ErrNotExist].
	Read func(document.Path) ([]byte, error)
	// Client is nil where no server may be asked.
	Client *fetch.Client
}

// Pyramid reads the tiles of a dataset. It is safe for concurrent use.
type Pyramid struct {
	Layout
	sources   Sources
	templates [Channels]document.TileSource
	pictures  *pictures // nil unless the heights are a single picture
}

// Templates returns the sources of a dataset by channel.
func Templates(dataset document.TerrainDataset) [Channels]document.TileSource {
	return [Channels]document.TileSource{dataset.Heights, dataset.Imagery, dataset.Normals}
}

// CheckSources says why the sources of a dataset cannot work, without reading them.
func CheckSources(dataset document.TerrainDataset) error {
	if dataset.Heights == "" && !dataset.IsGenerated() {
		return errors.New("it has no source of heights")
	}
	for channel, source := range Templates(dataset) {
		if err := checkSource(source, dataset.Single()); err != nil {
			return fmt.Errorf("%s %s: %w", Channel(channel), displayName(source), err)
		}
	}
	return nil
}

// displayName returns a source as messages give it, without the key that a URL may hold.
func displayName(source document.TileSource) document.TileSource {
	if source.IsURL() {
		return document.TileSource(fetch.Redact(string(source)))
	}
	return source
}

func checkSource(source document.TileSource, picture bool) error {
	switch {
	case source == "":
		return nil
	case picture && !source.IsPicture():
		return errors.New("beside a heightmap it must be a single picture too")
	case picture && !strings.ContainsAny(document.Path(source).Base(), "{}"):
		return nil
	}
	for _, mark := range [...]string{"{z}", "{x}", "{y}"} {
		if !strings.Contains(string(source), mark) {
			return fmt.Errorf("a template needs {z}, {x} and {y}, and this one has no %s", mark)
		}
	}
	if source.IsURL() {
		_, err := fetch.Host(string(source))
		return err
	}
	return nil
}

// Hosts lists the servers that a dataset names.
func Hosts(dataset document.TerrainDataset) (hosts []string) {
	for _, source := range Templates(dataset) {
		if host, err := fetch.Host(string(source)); source.IsURL() && err == nil && !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	return hosts
}

// Open returns the pyramid of a dataset. It reads single pictures at once, which may take a while.
// It runs on workers, so a panic is an error.
func Open(dataset document.TerrainDataset, sources Sources) (_ *Pyramid, err error) {
	defer panics.Recover(&err)
	if err := CheckSources(dataset); err != nil {
		return nil, err
	}
	p := &Pyramid{sources: sources, templates: Templates(dataset)}
	if !dataset.Single() {
		p.Layout = Globe(dataset)
		return p, nil
	}
	p.pictures, err = readPictures(dataset, sources)
	if err != nil {
		return nil, err
	}
	p.Layout = p.pictures.layout(dataset.Spacing)
	return p, nil
}

// Has reports whether the dataset has a source for a channel.
func (p *Pyramid) Has(c Channel) bool { return c == Heights || p.templates[c] != "" }

// Fill returns a template with the numbers of a square in it.
func Fill(template document.TileSource, k Key) string {
	x := k.X & (1<<k.Zoom - 1)
	return strings.NewReplacer("{z}", strconv.Itoa(k.Zoom), "{x}", strconv.Itoa(x), "{y}", strconv.Itoa(k.Y)).Replace(string(template))
}

// TileError is the failure to read a tile.
type TileError struct {
	// Where is its file, or its URL without any key.
	Where string
	Cause error
}

func (e *TileError) Error() string { return e.Where + ": " + e.Cause.Error() }
func (e *TileError) Unwrap() error { return e.Cause }

// Absent reports whether an error says that the source has no such tile, so that
// an ancestor stands in for it for good.
func Absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, fetch.ErrNotFound)
}

// Read returns a tile, and the file that it was decoded from unless it is cut
// from a single picture. Its error is a [*TileError], also after a panic.
func (p *Pyramid) Read(ctx context.Context, id ID) (tile *Tile, file []byte, err error) {
	err = p.try(id, func() (err error) {
		tile, file, err = p.read(ctx, id)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	return tile, file, nil
}

// try runs work on a tile, and makes a [*TileError] of its error or its panic.
func (p *Pyramid) try(id ID, work func() error) error {
	if err := panics.Catch(work); err != nil {
		return &TileError{Fill(displayName(p.templates[id.Channel]), id.Key), err}
	}
	return nil
}

func (p *Pyramid) read(ctx context.Context, id ID) (tile *Tile, file []byte, err error) {
	if p.pictures != nil {
		return p.pictures.cut(id, &p.Layout), nil, nil
	}
	source := p.templates[id.Channel]
	where := Fill(source, id.Key)
	accept := func(data []byte) (err error) {
		file = data
		tile, err = decodeTile(id, data, p.Width(id.Zoom))
		return err
	}
	switch {
	case !source.IsURL():
		file, err = p.sources.Read(document.Path(where))
		if err == nil {
			err = accept(file)
		} else if cause := errors.Unwrap(err); cause != nil { // without the file's name
			err = cause
		}
	case p.sources.Client == nil:
		err = fetch.ErrNotAllowed
	default:
		err = p.sources.Client.Get(ctx, where, accept)
	}
	return tile, file, err
}
