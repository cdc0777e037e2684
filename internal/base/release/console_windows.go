package release

import (
	"syscall"
	"unsafe"
)

var kernel = syscall.NewLazyDLL("kernel32.dll")

// LeaveConsole closes the console that Windows opens for a program that is started
// by a double click. One that a shell has lent stays. The function that it returns
// shows an error in a box if the console has gone, and otherwise does nothing.
func LeaveConsole(program string) (alert func(error)) {
	var processes [2]uint32
	count, _, _ := kernel.NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&processes[0])), uintptr(len(processes)))
	if count != 1 {
		return func(error) {}
	}
	_, _, _ = kernel.NewProc("FreeConsole").Call() // if it fails, the console only stays
	return func(err error) {
		if err == nil {
			return
		}
		const errorIcon = 0x10
		text, _ := syscall.UTF16PtrFromString(err.Error()) // with a NUL in it, the box is empty
		title, _ := syscall.UTF16PtrFromString(program)
		_, _, _ = syscall.NewLazyDLL("user32.dll").
			NewProc("MessageBoxW").Call(0, uintptr(unsafe.Pointer(text)), uintptr(unsafe.Pointer(title)), errorIcon)
	}
}
