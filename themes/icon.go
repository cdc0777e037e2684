package themes

import (
	_ "embed"
	"fmt"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"fio-editor/themes/internal/outline"
)

// Icon names one of the editor's icons. They are sharpest at 16 px and its
// multiples. An unknown name is a blank icon.
type Icon string

// Resource returns the icon in the foreground colour of the theme in use.
func (i Icon) Resource() fyne.Resource { return theme.NewThemedResource(i.source()) }

// Accent returns the icon in the accent colour of the theme in use.
func (i Icon) Accent() fyne.Resource {
	return theme.NewColoredResource(i.source(), theme.ColorNamePrimary)
}

const penWidth = 1.2

// sources keeps each Icon's SVG, because lists ask for icons at every refresh.
var sources sync.Map

func (i Icon) source() fyne.Resource {
	kept, _ := sources.Load(i)
	if source, ok := kept.(fyne.Resource); ok {
		return source
	}
	lines, err := outline.Stroke(glyphs[i].lines, penWidth)
	if err != nil {
		fyne.LogError("icon "+string(i), err)
	}
	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d=%q/><path d=%q/></svg>`, lines,
		glyphs[i].solid)
	source := fyne.NewStaticResource("fio-"+string(i)+".svg", svg)
	sources.Store(i, source)
	return source
}

//go:embed app.png
var appIcon []byte

// AppIcon returns the program's icon as a PNG, which is what window systems take.
func AppIcon() fyne.Resource { return fyne.NewStaticResource("fio-editor.png", appIcon) }
