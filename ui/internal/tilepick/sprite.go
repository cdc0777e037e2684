package tilepick

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/look"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/sheet"
)

const usualFrameMillis = 150

// SpriteButton returns a button that shows the picture of a sprite, and chooses another: an image, a tile,
// a block of tiles, an animation or an Aseprite tag. A chosen tile of the level has both its Tile and its
// place in an Image. While there is no picture, the button shows usual, which may be nil.
func (p Picker) SpriteButton(title string, value kit.Binding[document.Sprite], usual func() document.Sprite) fyne.CanvasObject {
	var pictures Pictures
	now := func() document.Sprite {
		s, _ := value.Get()
		return p.asPart(s)
	}
	fallback := func() document.Sprite {
		if usual == nil {
			return document.Sprite{}
		}
		return p.asPart(usual())
	}
	return p.Kit.Button(kit.ButtonSpec{
		Look: kit.Raised, Tip: "Pick an image, a tile, a block of tiles or an animation",
		Picture: func() image.Image { return pictures.Of(p.Assets, FirstFrame(p.Assets, cmp.Or(now(), fallback()))) },
		Title: func() string {
			switch s, uniform := value.Get(); {
			case !uniform:
				return "mixed"
			case !s.IsZero():
				return describe(now())
			case fallback().Tag != "":
				return "tag " + fallback().Tag
			case !fallback().IsZero():
				return cmp.Or(p.Unset, "default")
			}
			return "Pick…"
		},
		Run: func() {
			shown := now()
			if tagged := fallback(); shown.IsZero() && tagged.Tag != "" && !tagged.Image.Builtin() {
				shown = tagged
			}
			p.askSprite(title, shown, value.Set)
		},
	})
}

// asPart returns a sprite that is a tile as a part of its image, and the zero Sprite for one that shows nothing.
func (p Picker) asPart(s document.Sprite) document.Sprite {
	if set := p.Level().Tileset(s.Tile.Sheet()); set != nil && !s.Tile.Empty() {
		return look.OfTile(set, s.Tile.Tile())
	}
	return s.Value().Sprite()
}

func describe(s document.Sprite) string {
	switch {
	case s.Tag != "":
		return s.Tag + " of " + s.Image.Base()
	case s.Frames > 1:
		return fmt.Sprintf("%d frames of %s", s.Frames, s.Image.Base())
	}
	return Part{s.Image, s.Rect}.String()
}

// FirstFrame returns the part of its image that a sprite starts with.
func FirstFrame(src asset.Source, s document.Sprite) Part {
	part := Part{s.Image, s.Rect}
	if s.Image == "" || src == nil || s.Tag == "" && !s.Rect.Empty() {
		return part
	}
	if m, err := src.Image(s.Image); err == nil && m.Animation != nil {
		tag, found := m.Tag(s.Tag)
		if !found {
			tag = m.IdleTag()
		}
		part.Rect = m.Frame(tag.From)
	}
	return part
}

// spriteDialog adds animations to the choice of a part.
type spriteDialog struct {
	*dialog
	frames, millis int
	// tag is the chosen one of an Aseprite file.
	tag asset.Tag
	// byFrames and byTag are the controls for a plain image and for an Aseprite file.
	byFrames, byTag fyne.CanvasObject
	footer          *fyne.Container
}

func (p Picker) askSprite(title string, now document.Sprite, chosen func(document.Sprite)) {
	d := &spriteDialog{dialog: p.newDialog(), frames: 1, millis: usualFrameMillis}
	d.view.Selected = d.isMarked
	d.view.OnPress = d.press
	d.onShow = d.sourceChanged
	body := kit.Column(4, d.newBar(), kit.Grow(kit.On(kit.InputBackground, d.view)), d.newFooter())
	p.Kit.Dialog(kit.DialogSpec{
		Title: title, Body: body, Size: fyne.NewSize(600, 540),
		Answers: []kit.Answer{kit.Cancel(), {Title: "None", Run: func() error {
			chosen(document.Sprite{})
			return nil
		}}, {Title: "Choose", Run: func() error {
			s, err := d.sprite()
			if err == nil {
				chosen(s)
			}
			return err
		}}},
	})
	d.start(Part{now.Image, now.Rect})
	d.frames, d.millis = max(now.Frames, 1), cmp.Or(now.FrameMillis, usualFrameMillis)
	if m := d.animated(); m != nil {
		tag, found := m.Tag(now.Tag)
		if !found {
			tag = m.IdleTag()
		}
		d.chooseTag(tag)
	}
	d.footer.Refresh()
}

func (d *spriteDialog) newFooter() fyne.CanvasObject {
	k, muted := d.Kit, kit.Style{Color: kit.Muted}
	number := func(v *int, most float64) fyne.CanvasObject {
		return kit.Sized(56, 0, k.Number(kit.Float(kit.Bind(v, d.view.Update)), kit.Range{Min: 1, Max: most, Whole: true}))
	}
	d.byFrames = kit.Row(6, kit.Text("Frames", kit.Style{}), number(&d.frames, document.MaxSpriteFrames),
		kit.Text("of", kit.Style{}), number(&d.millis, 60000), kit.Text("ms", kit.Style{}), kit.Spacer(),
		kit.Text("Click a tile, or drag over a block", muted))
	tags := k.Button(kit.ButtonSpec{
		Look: kit.Raised, Title: func() string { return cmp.Or(d.tag.Name, "All frames") }, Menu: d.tagItems,
		Enabled: func() bool { return len(d.tagItems()) > 0 },
	})
	d.byTag = kit.Row(6, kit.Text("Tag", kit.Style{}), kit.Sized(160, 0, tags), kit.Spacer(), kit.Text("Click a frame to pick its tag", muted))
	d.byTag.Hide()
	d.footer = kit.Column(0, d.byFrames, d.byTag)
	return d.footer
}

// animated returns the shown image if it is an Aseprite file that is no tileset, or else nil.
func (d *spriteDialog) animated() *asset.Image {
	if len(d.sources) == 0 || !d.sources[d.shown].loose {
		return nil
	}
	m, err := d.Assets.Image(d.sources[d.shown].set.Image)
	if err != nil || m.Animation == nil {
		return nil
	}
	return m
}

// sourceChanged picks all of a new image, or the idle tag of an Aseprite file.
func (d *spriteDialog) sourceChanged() {
	m := d.animated()
	d.frames = 1
	if m != nil {
		d.size.Hide()
		d.chooseTag(m.IdleTag())
	}
	kit.Show(d.byFrames, m == nil)
	kit.Show(d.byTag, m != nil)
	d.footer.Refresh()
}

func (d *spriteDialog) tagItems() (items []kit.Item) {
	if m := d.animated(); m != nil {
		for _, tag := range m.Animation.Tags {
			items = append(items, kit.Item{Title: tag.Name, Checked: tag == d.tag, Run: func() { d.chooseTag(tag) }})
		}
	}
	return items
}

func (d *spriteDialog) chooseTag(tag asset.Tag) {
	d.tag, d.block = tag, image.Rect(tag.From, 0, tag.To+1, 1)
	d.view.Update()
	d.footer.Refresh()
}

// isMarked reports whether a slot is in the picked block, or in one of the frames to its right.
func (d *spriteDialog) isMarked(slot image.Point) bool {
	all := d.block
	all.Max.X += (d.frames - 1) * all.Dx()
	return slot.In(all)
}

func (d *spriteDialog) press(p sheet.Press) (moved func(sheet.Spot), released func()) {
	m := d.animated()
	if m == nil {
		return d.dialog.press(p)
	}
	if i := slices.IndexFunc(m.Animation.Tags, func(t asset.Tag) bool { return t.From <= p.Slot.X && p.Slot.X <= t.To }); i >= 0 {
		d.chooseTag(m.Animation.Tags[i])
	}
	return nil, nil
}

// sprite returns what is picked. Of an image that is no tileset, that is the whole while no tile is.
func (d *spriteDialog) sprite() (document.Sprite, error) {
	part, err := d.part()
	if len(d.sources) == 0 {
		return document.Sprite{}, err
	}
	from := d.sources[d.shown]
	switch m := d.animated(); {
	case m != nil && d.tag.Name != "":
		return document.Sprite{Image: from.set.Image, Rect: m.Frame(d.tag.From), Tag: d.tag.Name}, nil
	case m != nil, from.loose && (err != nil || d.block.Size() == d.view.Model().Span && d.frames == 1):
		return document.Sprite{Image: from.set.Image}, nil
	case err != nil:
		return document.Sprite{}, err
	}
	s := document.Sprite{Image: part.Image, Rect: part.Rect}
	if d.frames > 1 {
		if from.set.IsCollection() || d.block.Min.X+d.frames*d.block.Dx() > d.view.Model().Span.X {
			return s, fmt.Errorf("the sheet has no room for %d frames to the right of the first", d.frames)
		}
		s.Frames, s.FrameMillis = d.frames, d.millis
		s.FrameStep.X = part.Rect.Dx() + from.set.Spacing
	} else if id, ok := d.view.Model().Tile(d.block.Min); ok && !from.loose && d.block.Size() == image.Pt(1, 1) {
		s = look.OfTile(from.set, id)
		s.Tile = document.TileCell(from.key, id)
	}
	return s, nil
}
