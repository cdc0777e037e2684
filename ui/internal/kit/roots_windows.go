package kit

import "golang.org/x/sys/windows"

// roots lists the drives without touching them, since one that is asleep or far away would hold the window.
func roots() (drives []string) {
	present, _ := windows.GetLogicalDrives() // without the list, a drive can still be typed
	for i := range 26 {
		if present>>i&1 == 1 {
			drives = append(drives, string(rune('A'+i))+`:\`)
		}
	}
	return drives
}
