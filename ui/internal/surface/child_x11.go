//go:build linux && !wayland

package surface

import (
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/jezek/xgb"
	"github.com/jezek/xgb/shape"
	"github.com/jezek/xgb/shm"
	"github.com/jezek/xgb/xproto"
	"golang.org/x/sys/unix"
)

func available() error { return nil }

func canSwap() bool { return true }

// x11Child speaks to the X server on a connection of its own, since GLFW's is not to be had from Go.
type x11Child struct {
	conn   *xgb.Conn
	window xproto.Window
	depth  byte
	gc     xproto.Gcontext

	// The picture is in memory that the server shares.
	memory  []byte
	segment shm.Seg
	size    image.Point
}

func adopt(parent, window *glfw.Window) (child, error) {
	xgb.Logger.SetOutput(io.Discard) // it remarks on a display that needs no password
	conn, err := xgb.NewConn()
	if err != nil {
		return nil, err
	}
	c := &x11Child{conn: conn, window: xproto.Window(window.GetX11Window())}
	if err := c.join(xproto.Window(parent.GetX11Window())); err != nil {
		conn.Close()
		return nil, err
	}
	return c, nil
}

// join makes the window a child that the pointer passes through, and dragged files too.
func (c *x11Child) join(parent xproto.Window) error {
	if err := shape.Init(c.conn); err != nil {
		return err
	}
	const takesDrops = "XdndAware"
	property, err := xproto.InternAtom(c.conn, false, uint16(len(takesDrops)), takesDrops).Reply()
	if err != nil {
		return err
	}
	return errors.Join(
		xproto.DeletePropertyChecked(c.conn, c.window, property.Atom).Check(),
		shape.RectanglesChecked(c.conn, shape.SoSet, shape.SkInput, xproto.ClipOrderingUnsorted, c.window, 0, 0, nil).Check(),
		xproto.ReparentWindowChecked(c.conn, c.window, parent, 0, 0).Check())
}

func (c *x11Child) place(bounds image.Rectangle, holes []image.Rectangle) error {
	rectangles := func(parts ...image.Rectangle) (list []xproto.Rectangle) {
		for _, r := range parts {
			list = append(list, xproto.Rectangle{X: int16(r.Min.X), Y: int16(r.Min.Y), Width: uint16(r.Dx()), Height: uint16(r.Dy())})
		}
		return list
	}
	const position = xproto.ConfigWindowX | xproto.ConfigWindowY | xproto.ConfigWindowWidth | xproto.ConfigWindowHeight
	values := []uint32{uint32(bounds.Min.X), uint32(bounds.Min.Y), uint32(bounds.Dx()), uint32(bounds.Dy())}
	shown := rectangles(subtract(image.Rectangle{Max: bounds.Size()}, holes)...)
	configured := xproto.ConfigureWindowChecked(c.conn, c.window, position, values)
	shaped := shape.RectanglesChecked(c.conn, shape.SoSet, shape.SkBounding, xproto.ClipOrderingUnsorted, c.window, 0, 0, shown)
	mapped := xproto.MapWindowChecked(c.conn, c.window)
	return errors.Join(mapped.Check(), shaped.Check(), configured.Check())
}

// hide waits for the server, or Fyne's next painting could come first and be clipped.
func (c *x11Child) hide() {
	_ = xproto.UnmapWindowChecked(c.conn, c.window).Check() // it fails only if the window has gone
}

// prepare checks that the server takes a canvas's pixels as they are, from shared memory.
func (c *x11Child) prepare() error {
	if err := shm.Init(c.conn); err != nil {
		return err
	}
	attributes, err := xproto.GetWindowAttributes(c.conn, c.window).Reply()
	if err != nil {
		return err
	}
	c.depth = bgraDepth(xproto.Setup(c.conn), attributes.Visual)
	if c.depth == 0 {
		return errors.New("the screen does not have 8 bits each of blue, green and red")
	}
	c.gc, err = xproto.NewGcontextId(c.conn)
	if err != nil {
		return err
	}
	return xproto.CreateGCChecked(c.conn, c.gc, xproto.Drawable(c.window), 0, nil).Check()
}

// bgraDepth returns the depth of a visual whose pixels are laid out as a canvas's are, and otherwise 0.
func bgraDepth(setup *xproto.SetupInfo, id xproto.Visualid) byte {
	for _, screen := range setup.Roots {
		for _, depth := range screen.AllowedDepths {
			for _, v := range depth.Visuals {
				if v.VisualId == id && v.RedMask == 0xff0000 && v.BlueMask == 0xff && setup.ImageByteOrder == xproto.ImageOrderLSBFirst {
					return depth.Depth
				}
			}
		}
	}
	return 0
}

func (c *x11Child) pixels(size image.Point) ([]byte, error) {
	if c.depth == 0 {
		if err := c.prepare(); err != nil {
			return nil, err
		}
	}
	c.size = size
	bytes := 4 * size.X * size.Y
	if bytes > len(c.memory) {
		c.freeMemory()
		// With room to spare, dragging a window's edge seldom needs new memory.
		if err := c.shareMemory(bytes + bytes/4); err != nil {
			return nil, fmt.Errorf("no memory can be shared with the X server: %w", err)
		}
	}
	return c.memory[:bytes], nil
}

func (c *x11Child) shareMemory(bytes int) error {
	id, err := unix.SysvShmGet(unix.IPC_PRIVATE, bytes, unix.IPC_CREAT|0o600)
	if err != nil {
		return err
	}
	// Once removed, it lasts only while it is attached, even if the editor is killed.
	defer func() { _, _ = unix.SysvShmCtl(id, unix.IPC_RMID, nil) }()
	c.memory, err = unix.SysvShmAttach(id, 0, 0)
	if err != nil {
		return err
	}
	c.segment, err = shm.NewSegId(c.conn)
	if err != nil {
		return err
	}
	return shm.AttachChecked(c.conn, c.segment, uint32(id), true).Check()
}

func (c *x11Child) freeMemory() {
	if c.memory != nil {
		_ = shm.DetachChecked(c.conn, c.segment).Check() // the server may never have attached it
		_ = unix.SysvShmDetach(c.memory)                 // it fails only for memory that is not attached
		c.memory = nil
	}
}

func (c *x11Child) put(parts []image.Rectangle) error {
	var last shm.PutImageCookie
	for _, r := range parts {
		last = shm.PutImageChecked(c.conn, xproto.Drawable(c.window), c.gc, uint16(c.size.X), uint16(c.size.Y),
			uint16(r.Min.X), uint16(r.Min.Y), uint16(r.Dx()), uint16(r.Dy()), int16(r.Min.X), int16(r.Min.Y),
			c.depth, xproto.ImageFormatZPixmap, 0, c.segment, 0)
	}
	if len(parts) == 0 {
		return nil
	}
	return last.Check()
}

func (c *x11Child) close() {
	c.freeMemory()
	c.conn.Close()
}
