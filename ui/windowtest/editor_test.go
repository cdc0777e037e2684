package windowtest

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/xtest"
	"fio-editor/io/levelfile"
)

var binaryFolder string

var binary = sync.OnceValues(func() (string, error) {
	program := filepath.Join(binaryFolder, "fio-editor")
	if out, err := exec.Command("go", "build", "-o", program, "fio-editor/cmd/fio-editor").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return program, nil
})

func TestMain(m *testing.M) {
	var err error
	binaryFolder, err = os.MkdirTemp("", "fio-window")
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	defer func() { _ = os.RemoveAll(binaryFolder) }()
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// The tiles of the test's sheet are plain, in colours that nothing else in the window has.
var (
	sand  = color.RGBA{R: 201, G: 177, B: 93, A: 255}
	coral = color.RGBA{R: 250, G: 20, B: 140, A: 255}
	mint  = color.RGBA{R: 10, G: 240, B: 170, A: 255}
)

const mapSide = 8

// fixture is a folder with a Tiled map of 8×8 sand tiles, and a screen to edit it on.
type fixture struct {
	*xtest.Screen
	t      *testing.T
	folder string
	scale  int
}

func newFixture(t *testing.T, scale int) *fixture {
	s := &fixture{Screen: xtest.NewScreen(t, image.Pt(1280*scale, 720*scale)), t: t, folder: t.TempDir(), scale: scale}
	sheet := image.NewRGBA(image.Rect(0, 0, 48, 16))
	for i, c := range []color.RGBA{sand, coral, mint} {
		draw.Draw(sheet, image.Rect(16*i, 0, 16*i+16, 16), image.NewUniform(c), image.Point{}, draw.Src)
	}
	file, err := os.Create(s.path("sheet.png"))
	must(t, err)
	must(t, png.Encode(file, sheet))
	must(t, file.Close())
	cells := "1"
	for range mapSide*mapSide - 1 {
		cells += ",1"
	}
	s.write("beach.tmx", `<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16" columns="3"><image source="sheet.png" width="48" height="16"/></tileset>
<layer id="1" name="ground" width="8" height="8"><data encoding="csv">`+cells+`</data></layer></map>`)
	// Without the grid, a tile's pixels are all its own.
	s.write("config/fio-editor/settings.json",
		fmt.Sprintf(`{"format": "fio-settings", "version": 1, "scale": %d, "show_grid": false}`, scale))
	return s
}

func (s *fixture) path(name string) string { return filepath.Join(s.folder, name) }

func (s *fixture) write(name, content string) {
	must(s.t, os.MkdirAll(filepath.Dir(s.path(name)), 0o777))
	must(s.t, os.WriteFile(s.path(name), []byte(content), 0o666))
}

func (s *fixture) saved(name string) *document.Level {
	opened, err := levelfile.Open(s.path(name))
	must(s.t, err)
	return opened.Level
}

// editor is the program at work on a fixture.
type editor struct {
	*xtest.Window
	fixture *fixture
	// ground is where the map lies on the screen.
	ground image.Rectangle
}

func (s *fixture) start(env []string, files ...string) *editor {
	program, err := binary()
	must(s.t, err)
	env = append(env, "XDG_CONFIG_HOME="+s.path("config"), "XDG_CACHE_HOME="+s.path("cache"), "FYNE_SCALE=")
	return &editor{Window: s.Start(env, program, files...), fixture: s}
}

// open starts the program on a file that shows the whole map, and finds that on the screen.
func (s *fixture) open(name string) *editor {
	e := s.start(nil, s.path(name))
	e.AwaitTitle(name)
	e.findGround()
	return e
}

func (e *editor) points(x0, y0, x1, y1 int) image.Rectangle {
	return image.Rectangle{Min: image.Pt(x0, y0).Mul(e.fixture.scale), Max: image.Pt(x1, y1).Mul(e.fixture.scale)}
}

// views and browser are parts of the window in its first layout.
func (e *editor) views() image.Rectangle   { return e.points(210, 52, 1024, 697) }
func (e *editor) browser() image.Rectangle { return e.points(1028, 390, 1280, 697) }

func (e *editor) findGround() {
	e.Await("the map", func() bool {
		e.ground, _ = e.Find(sand, e.views())
		return e.ground.Dx() >= 128 && e.ground.Dx() == e.ground.Dy()
	})
}

// corner returns the first pixel of a cell.
func (e *editor) corner(x, y int) image.Point {
	return e.ground.Min.Add(image.Pt(x, y).Mul(e.ground.Dx() / mapSide))
}

// cell returns the middle pixel of a cell.
func (e *editor) cell(x, y int) image.Point { return e.corner(x, y).Add(e.corner(x+1, y+1)).Div(2) }

// park takes the pointer, and with it the ghost, off the views.
func (e *editor) park() { e.Move(image.Pt(100, 400).Mul(e.fixture.scale)) }

func (e *editor) pickTile(c color.RGBA) {
	var tile image.Rectangle
	e.Await("the tile in the browser", func() bool {
		tile, _ = e.Find(c, e.browser())
		return !tile.Empty()
	})
	e.Click(1, tile.Min.Add(tile.Max).Div(2))
	e.Await("the tile to be highlighted", func() bool {
		_, count := e.Find(c, e.browser())
		return count == 0
	})
}

// command runs a command by its name in the palette.
func (e *editor) command(name string) {
	e.Keys("ctrl+shift+p")
	e.Type(name)
	e.Keys("Return")
}

func (e *editor) saveAs(name string) {
	e.Keys("ctrl+shift+s")
	e.Type(e.fixture.path(name))
	e.Keys("Return")
	e.AwaitTitle(name)
}

func all[T document.Object](level *document.Level) (found []T) {
	for o := range level.Walk(document.ID{}) {
		if o, ok := o.(T); ok {
			found = append(found, o)
		}
	}
	return found
}
