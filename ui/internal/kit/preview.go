package kit

import (
	"fmt"
	"image"

	"fyne.io/fyne/v2"
)

// preview shows the image that is chosen in a file chooser.
type preview struct {
	Widget
	kit     *Kit
	file    string
	picture image.Image
	caption string
}

func newPreview(k *Kit) *preview {
	v := &preview{kit: k, caption: "Click an image to see it"}
	v.Init(v, Fixed(170, 0), func(p *Pen, r Rect) {
		p.Fill(r, InputBackground)
		r = r.Inset(6, 6)
		if v.picture != nil {
			p.Picture(r.CutTop(r.W), v.picture)
		}
		p.Text(r.CutTop(RowHeight), v.caption, Style{Color: Muted, Align: fyne.TextAlignCenter})
	})
	return v
}

// show starts to read a file; an empty one shows nothing.
func (v *preview) show(file string) {
	if file == v.file {
		return
	}
	v.file = file
	v.picture = nil
	v.caption = ""
	v.Refresh()
	if file == "" {
		return
	}
	v.kit.ReadPicture(file, func(picture image.Image) {
		if v.file != file {
			return
		}
		v.picture, v.caption = picture, "It cannot be read"
		if picture != nil {
			v.caption = fmt.Sprintf("%d × %d", picture.Bounds().Dx(), picture.Bounds().Dy())
		}
		v.Refresh()
	})
}
