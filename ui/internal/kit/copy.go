package kit

import "fyne.io/fyne/v2"

// CopyItem returns a menu item that puts a text on the system's clipboard.
func CopyItem(title, text string) Item {
	return Item{Title: title, Disabled: text == "", Run: func() { fyne.CurrentApp().Clipboard().SetContent(text) }}
}
