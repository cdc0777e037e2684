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
	getDC             = user32.NewProc("GetDC")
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

	rgnOr = 2
)

// bitmapInfoHeader is BITMAPINFOHEADER.
type bitmapInfoHeader struct {
	size          uint32
	width, height int32
	planes, bits  uint16
	_             [6]uint32
}

func available() error { return nil }

// windowsChild is a disabled child window, whose mouse messages and dropped files go to its parent.
type windowsChild struct {
	window uintptr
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
	c := &windowsChild{window: uintptr(unsafe.Pointer(window.GetWin32Window()))}
	// These return the old style, which may be zero.
	_, _ = call(setWindowLong, int(c.window), gwlStyle, wsChild|wsDisabled|wsClipSiblings)
	_, _ = call(setWindowLong, int(c.window), gwlExStyle, 0)
	_, err := call(setParent, int(c.window), int(uintptr(unsafe.Pointer(parent.GetWin32Window()))))
	return c, err
}

func (c *windowsChild) place(bounds image.Rectangle, holes []image.Rectangle) error {
	region, err := regionOf(subtract(image.Rectangle{Max: bounds.Size()}, holes))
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

func (c *windowsChild) put(parts []image.Rectangle) error {
	dc, err := call(getDC, int(c.window))
	if err != nil {
		return err
	}
	for _, r := range parts {
		// The rows of each part go as a bitmap of their own; a negative height starts it at the top.
		header := bitmapInfoHeader{width: int32(c.size.X), height: -int32(r.Dy()), planes: 1, bits: 32}
		header.size = uint32(unsafe.Sizeof(header))
		// It sets no rows while the window is minimised, which is no failure.
		_, _, _ = setDIBitsToDevice.Call(dc, uintptr(r.Min.X), uintptr(r.Min.Y), uintptr(r.Dx()), uintptr(r.Dy()), uintptr(r.Min.X), 0,
			0, uintptr(r.Dy()), uintptr(unsafe.Pointer(&c.memory[4*c.size.X*r.Min.Y])), uintptr(unsafe.Pointer(&header)), 0)
	}
	_, _ = call(releaseDC, int(c.window), int(dc)) // a window with a context of its own releases none
	return nil
}

func (c *windowsChild) close() {}
