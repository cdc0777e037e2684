package menus

import (
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/export/clipboard"
	"fio-editor/io/levelfile"
	"fio-editor/ui/internal/app"
)

// systemClipboard copies to the system's clipboard, and pastes from it.
type systemClipboard struct {
	env *app.Env
	// own is what this window last copied. It is pasted only while the clipboard still holds text.
	own  *command.Copied
	text string
}

func clipboardText() string { return fyne.CurrentApp().Clipboard().Content() }

func (c *systemClipboard) put(text string) {
	fyne.CurrentApp().Clipboard().SetContent(text)
	c.text = clipboardText() // as the system spells it
}

// copySelection takes the selection at once, and writes its text on a worker.
func (c *systemClipboard) copySelection() error {
	copied, err := command.CopySelection(c.env.Doc().Session)
	if err != nil {
		return err
	}
	c.own = copied
	c.put(clipboard.StandIn())
	detached := copied.Detached()
	c.env.Work.Jobs.Run("Copying", func() func() {
		text, err := clipboard.Encode(detached)
		return func() {
			switch {
			case c.own != copied || clipboardText() != c.text: // something newer has been copied
			case err != nil:
				c.env.Work.Log.Warnf("This copy can be pasted only in this window: %v", err)
			default:
				c.put(text)
			}
		}
	})
	return nil
}

// paste reads another program's text on a worker.
func (c *systemClipboard) paste(inPlace bool) {
	d, work, text := c.env.Doc(), c.env.Work, clipboardText()
	if c.own != nil && text == c.text {
		work.Log.Report(tool.Paste(d.Controller, c.own, inPlace))
		return
	}
	libraries, classes := d.Level().Settings().Libraries, slices.Clone(d.Level().Classes())
	work.Jobs.Run("Reading the clipboard", func() func() {
		var copied *command.Copied
		excerpt, warnings, err := clipboard.Decode(text, libraries)
		if err == nil {
			warnings = levelfile.Complete(excerpt.Level, "", warnings).Warnings
			excerpt.Level.ShareClasses(classes) // which give entities their size
			copied, err = command.CopyExcerpt(session.New(excerpt.Level, work.Assets), excerpt.Cells)
		}
		return func() {
			for _, warning := range warnings {
				work.Log.Warnf("%s", warning)
			}
			switch {
			case err != nil:
				work.Log.Warnf("Nothing was pasted: %v", err)
			case c.env.Doc() != d:
				work.Log.Warnf("Nothing was pasted, since %s is no longer in front", d.Name())
			default:
				work.Log.Report(tool.Paste(d.Controller, copied, inPlace))
			}
		}
	})
}
