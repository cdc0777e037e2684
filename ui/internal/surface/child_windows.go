package surface

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
	"golang.org/x/sys/windows"
)

var (
	user32, gdi32 = windows.NewLazySystemDLL("user32.dll"), windows.NewLazySystemDLL("gdi32.dll")

	setParent         = user32.NewProc("SetParent")
	setWindowLong     = user32.NewProc("SetWindowLongW")
	setWindowPos      = user32.NewProc("SetWindowPos")
	setWindowRgn      = user32.NewProc("SetWindowRgn")
	showWindow        = user32.NewProc("ShowWindow")
	getDCEx           = user32.NewProc("GetDCEx")
	releaseDC         = user32.NewProc("ReleaseDC")
	createRectRgn     = gdi32.NewProc("CreateRectRgn")
	combineRgn        = gdi32.NewProc("CombineRgn")
	deleteObject      = gdi32.NewProc("DeleteObject")
	setDIBitsToDevice = gdi32.NewProc("SetDIBitsToDevice")
)

// Constants of the Windows API, under its names.
const (
	gwlStyle, gwlExStyle = -16, -20

	wsChild, wsDisabled, wsClipSiblings = 0x40000000, 0x08000000, 0x04000000

	swpNoZOrder, swpNoActivate, swpShowWindow, swpNoCopyBits = 0x4, 0x10, 0x40, 0x100

	rgnOr    = 2
	dcxCache = 2
)

// bitmapInfoHeader is BITMAPINFOHEADER.
type bitmapInfoHeader struct {
	size          uint32
	width, height int32
	planes, bits  uint16
	_             [6]uint32
}

func available() error { return nil }

// canSwap is false under Wine, which shows nothing that is drawn into a child of an OpenGL window.
func canSwap() bool {
	return windows.NewLazySystemDLL("ntdll.dll").NewProc("wine_get_version").Find() != nil
}

// windowsChild is a disabled child window, whose mouse messages and dropped files go to its parent.
type windowsChild struct {
	window, parent uintptr
	// corner is its place in the parent, and shown what its holes leave of it.
	corner image.Point
	shown  []image.Rectangle
	memory []byte
	size   image.Point
}

// call runs a function that returns zero when it fails.
func call(f *windows.LazyProc, args ...int) (uintptr, error) {
	words := make([]uintptr, len(args))
	for i, arg := range args {
		words[i] = uintptr(arg)
	}
	result, _, cause := f.Call(words...)
	if result == 0 {
		return 0, fmt.Errorf("%s: %w", f.Name, cause)
	}
	return result, nil
}

func adopt(parent, window *glfw.Window) (child, error) {
	c := &windowsChild{window: uintptr(unsafe.Pointer(window.GetWin32Window())), parent: uintptr(unsafe.Pointer(parent.GetWin32Window()))}
	// These return the old style, which may be zero.
	_, _ = call(setWindowLong, int(c.window), gwlStyle, wsChild|wsDisabled|wsClipSiblings)
	_, _ = call(setWindowLong, int(c.window), gwlExStyle, 0)
	_, err := call(setParent, int(c.window), int(c.parent))
	return c, err
}

func (c *windowsChild) place(bounds image.Rectangle, holes []image.Rectangle) error {
	c.corner = bounds.Min
	c.shown = subtract(image.Rectangle{Max: bounds.Size()}, holes)
	region, err := regionOf(c.shown)
	if err != nil {
		return err
	}
	if _, err := call(setWindowRgn, int(c.window), int(region), 0); err != nil { // which keeps the region
		return err
	}
	const flags = swpNoZOrder | swpNoActivate | swpShowWindow | swpNoCopyBits
	_, err = call(setWindowPos, int(c.window), 0, bounds.Min.X, bounds.Min.Y, bounds.Dx(), bounds.Dy(), flags)
	return err
}

func regionOf(parts []image.Rectangle) (uintptr, error) {
	region, err := call(createRectRgn, 0, 0, 0, 0)
	for i := 0; i < len(parts) && err == nil; i++ {
		var part uintptr
		part, err = call(createRectRgn, parts[i].Min.X, parts[i].Min.Y, parts[i].Max.X, parts[i].Max.Y)
		if err == nil {
			_, err = call(combineRgn, int(region), int(region), int(part), rgnOr)
			_, _ = call(deleteObject, int(part)) // it fails only for an object in use
		}
	}
	return region, err
}

func (c *windowsChild) hide() {
	_, _ = call(showWindow, int(c.window), windows.SW_HIDE) // it returns whether the window was showing
}

func (c *windowsChild) pixels(size image.Point) ([]byte, error) {
	c.memory, c.size = make([]byte, 4*size.X*size.Y), size
	return c.memory, nil
}

// put draws on the parent, where the child keeps Fyne from painting. That works under Wine too.
func (c *windowsChild) put(parts []image.Rectangle) error {
	dc, err := call(getDCEx, int(c.parent), 0, dcxCache)
	if err != nil {
		return err
	}
	for _, part := range parts {
		for _, shown := range c.shown {
			if r := part.Intersect(shown); !r.Empty() {
				c.putRect(dc, r)
			}
		}
	}
	_, err = call(releaseDC, int(c.parent), int(dc))
	return err
}

func (c *windowsChild) putRect(dc uintptr, r image.Rectangle) {
	// Its rows go as a bitmap of their own; a negative height starts that at the top.
	header := bitmapInfoHeader{width: int32(c.size.X), height: -int32(r.Dy()), planes: 1, bits: 32}
	header.size = uint32(unsafe.Sizeof(header))
	to := r.Min.Add(c.corner)
	// It sets no rows while the window is minimised, which is no failure.
	_, _, _ = setDIBitsToDevice.Call(dc, uintptr(to.X), uintptr(to.Y), uintptr(r.Dx()), uintptr(r.Dy()), uintptr(r.Min.X), 0,
		0, uintptr(r.Dy()), uintptr(unsafe.Pointer(&c.memory[4*c.size.X*r.Min.Y])), uintptr(unsafe.Pointer(&header)), 0)
}

func (c *windowsChild) close() {}
