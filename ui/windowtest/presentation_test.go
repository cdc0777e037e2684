package windowtest

import (
	"fmt"
	"image"
	"sync"
	"testing"
)

// comparison is the same work in several editors. The first draws its views through
// the window, and each of the others directly, in its own way.
type comparison struct {
	editors []*editor
	ways    []string
	// slack is how many pixels may differ: for round corners, and a text cursor that blinks.
	slack int
	// timeline is how many pixels at the bottom are left out, where each editor shows its own time.
	timeline int
	// state describes the last look at the screens, for a failure.
	state string
}

func newComparison(t *testing.T, scale int, desktop bool, directWays ...string) *comparison {
	c := &comparison{ways: append([]string{"window"}, directWays...), slack: 300 * scale * scale}
	t.Cleanup(func() { t.Log(c.state) })
	for _, way := range c.ways {
		s := newFixture(t, scale)
		s.write("config/fio-editor/settings.json",
			fmt.Sprintf(`{"format": "fio-settings", "version": 1, "scale": %d, "show_grid": false, "presentation": %q}`, scale, way))
		s.write("cove.tmx", `<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16" columns="3"><image source="sheet.png" width="48" height="16"/></tileset>
<layer id="1" name="ground" width="2" height="1"><data encoding="csv">3,2</data></layer></map>`)
		if desktop {
			s.StartDesktop()
		}
		c.editors = append(c.editors, s.open("beach.tmx"))
	}
	return c
}

// differences counts the pixels of a rectangle in which two pictures differ. It overlooks faint and thin
// differences, since Fyne smooths the rim of what floats over a view, and a hole in a surface cannot.
func differences(a, b *image.RGBA, within image.Rectangle) (count int) {
	apart := func(p, q uint8) bool { return max(p, q)-min(p, q) > 8 }
	differ := func(x, y int) bool {
		p, q := a.RGBAAt(x, y), b.RGBAAt(x, y)
		return apart(p.R, q.R) || apart(p.G, q.G) || apart(p.B, q.B)
	}
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			if differ(x, y) && differ(x+1, y) && differ(x, y+1) && differ(x+1, y+1) {
				count++
			}
		}
	}
	return count
}

// step does something that changes the views' part of the window, and waits until all
// editors show the same there. surfaces is how many views must then draw directly.
func (c *comparison) step(what string, surfaces int, do func(*editor)) {
	first := c.editors[0]
	first.fixture.t.Helper()
	before := first.Picture()
	var all sync.WaitGroup
	for _, e := range c.editors {
		all.Go(func() { do(e) })
	}
	all.Wait()
	slack, part := c.slack, first.views()
	part.Max.Y -= c.timeline
	for i, e := range c.editors[1:] {
		e.Await(fmt.Sprintf("%s to look the same with %q", what, c.ways[i+1]), func() bool {
			want := first.Picture()
			changed, differing, direct := differences(want, before, part), differences(want, e.Picture(), part), e.Children()
			c.state = fmt.Sprintf("%d pixels changed, %d differ, and %d views draw directly", changed, differing, direct)
			return changed > slack && differing <= slack && direct == surfaces
		})
	}
	if first.Children() != 0 {
		first.fixture.t.Errorf("after %s, a view draws directly against the preference", what)
	}
}

func (c *comparison) showThingsOverTheViews() {
	c.step("a stroke", 1, func(e *editor) {
		e.pickTile(coral)
		e.Drag(1, e.cell(1, 1), e.cell(5, 1))
		e.park()
	})
	c.step("the command palette", 0, func(e *editor) { e.Keys("ctrl+shift+p") })
	c.step("the view's own buttons", 1, func(e *editor) {
		e.Type("3D tools")
		e.Keys("Return")
	})
	c.step("a tooltip", 1, func(e *editor) { e.Move(e.views().Min.Add(image.Pt(20, 18).Mul(e.fixture.scale))) })
	c.step("the view's menu", 0, func(e *editor) { e.Do("click 1") })
	c.step("closing the menu", 1, func(e *editor) {
		e.Keys("Escape")
		e.park()
	})
	c.step("four views", 4, func(e *editor) { e.Keys("alt+4") })
	c.step("dragging the splitter", 4, func(e *editor) {
		grip := e.views().Min.Add(image.Pt(e.views().Dx()/2, e.views().Dy()/4))
		e.Drag(1, grip, grip.Add(image.Pt(40, 0)), grip.Add(image.Pt(-90, 0)))
		e.park()
	})
}

func TestDirectViewsLookAsThoseDrawnThroughTheWindow(t *testing.T) {
	c := newComparison(t, 1, true, "copy", "swap")
	c.showThingsOverTheViews()
	c.step("the palette over four views", 0, func(e *editor) { e.Keys("ctrl+shift+p") })
	c.step("the light theme", 4, func(e *editor) {
		e.Type("light theme")
		e.Keys("Return")
	})
	c.step("a file that is dropped on a view", 1, func(e *editor) {
		e.Drop(e.fixture.path("cove.tmx"), e.cell(2, 2))
		e.AwaitTitle("cove.tmx")
		e.park()
	})
	c.step("the other tab", 4, func(e *editor) { e.Keys("ctrl+Tab") })
	c.step("a smaller window", 4, func(e *editor) { e.Tell("windowsize", 1100, 640) })
	c.step("minimising", 0, func(e *editor) { e.Tell("windowminimize") })
	c.step("restoring", 4, func(e *editor) { e.Tell("windowactivate") })
	c.step("a larger window", 4, func(e *editor) { e.Tell("windowsize", 1280, 720) })
}

func TestDirectViewsLookTheSameAtScale2(t *testing.T) {
	newComparison(t, 2, false, "copy").showThingsOverTheViews()
}

func TestAGameLooksTheSameHoweverItIsPresented(t *testing.T) {
	c := newComparison(t, 1, false, "copy", "swap")
	c.timeline = 28
	c.step("a paused game", 1, func(e *editor) {
		e.Move(e.cell(4, 4))
		e.Keys("shift+F5", "Return", "F7") // the first run asks how the map is played
		e.Await("the game's HUD", func() bool {
			_, count := e.Find(healthBar, e.views())
			return count > 1000
		})
	})
	c.slack = 20 // nothing of Fyne's lies over a game
	c.step("the game going on, without its notice", 1, func(e *editor) { e.Keys("F7") })
	c.slack = 300
	c.step("the level again", 1, func(e *editor) {
		e.Keys("F5")
		e.park()
	})
}
