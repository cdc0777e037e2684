package generate

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/io/internal/input"
)

type levelJSON struct {
	Identifier        string             `json:"identifier"`
	IID               string             `json:"iid"`
	UID               int                `json:"uid"`
	WorldX            int                `json:"worldX"`
	WorldY            int                `json:"worldY"`
	WorldDepth        int                `json:"worldDepth"`
	PxWid             int                `json:"pxWid"`
	PxHei             int                `json:"pxHei"`
	ShownBgColor      string             `json:"__bgColor"`
	BgColor           *string            `json:"bgColor"`
	UseAutoIdentifier bool               `json:"useAutoIdentifier"`
	BgRelPath         *string            `json:"bgRelPath"`
	BgPos             *string            `json:"bgPos"`
	BgPivotX          float64            `json:"bgPivotX"`
	BgPivotY          float64            `json:"bgPivotY"`
	SmartColor        string             `json:"__smartColor"`
	Placed            *backgroundJSON    `json:"__bgPos"`
	ExternalRelPath   *string            `json:"externalRelPath"`
	FieldInstances    list[fieldJSON]    `json:"fieldInstances"`
	LayerInstances    *list[layerJSON]   `json:"layerInstances"`
	Neighbors         list[neighborJSON] `json:"__neighbours"`
}

type levelFileJSON struct {
	Header headerJSON `json:"__header__"`
	levelJSON
}

type backgroundJSON struct {
	TopLeftPx [2]int        `json:"topLeftPx"`
	Scale     document.Vec2 `json:"scale"`
	CropRect  [4]float64    `json:"cropRect"`
}

func (g *generator) level(r *room) levelJSON {
	l := levelJSON{
		Identifier: r.identifier, IID: r.iid, UID: r.uid, WorldX: r.Rect.Min.X, WorldY: r.Rect.Min.Y, WorldDepth: r.Depth,
		PxWid: r.Rect.Dx(), PxHei: r.Rect.Dy(), BgPivotX: 0.5, BgPivotY: 0.5, Neighbors: g.neighbors(r),
		// LDtk would put its own name back.
		UseAutoIdentifier: r.source.UseAutoIdentifier && r.identifier == r.source.Identifier,
	}
	if r.linear {
		l.WorldX, l.WorldY = -1, -1
	}
	if r.file != "" {
		l.ExternalRelPath = new(g.relative(r.file))
	}
	if r.level == nil {
		return l
	}
	settings := r.level.Settings()
	l.ShownBgColor = strings.ToUpper(g.source.DefaultLevelBgColor)
	if own := hex(settings.Background); settings.Background.A != 0 && (own != l.ShownBgColor || r.source.BgColor != "") {
		l.ShownBgColor, l.BgColor = own, &own
	}
	values := g.instances(g.levelType, settings.Fields, holder{settings, settings.Plane, vec(r.Corner).Mul(-1), settings.Grid.Cell.X})
	l.FieldInstances, l.SmartColor = values.fields, cmp.Or(values.color, lightened(l.ShownBgColor))
	g.addBackground(&l, r)
	l.LayerInstances = new(list[layerJSON])
	for _, def := range slices.Backward(g.layers) {
		*l.LayerInstances = append(*l.LayerInstances, g.layer(r, def))
	}
	g.losses.AddIf(settings.Lighting != document.Lighting{}, "lighting is left out", settings)
	g.losses.AddIf(settings.DrawDistance != 0, "the draw distance is left out", settings)
	g.losses.AddIf(len(settings.Trims) > 0, "the strips of trim sheets are left out", settings)
	g.losses.AddIf(len(r.level.Stamps())+len(r.level.Catalogs()) > 0, "saved stamps and catalogs are left out", settings)
	return l
}

// lightened returns the colour that LDtk marks a level of a background with.
func lightened(background string) string {
	n, _ := strconv.ParseUint(strings.TrimPrefix(background, "#"), 16, 24) // anything else counts as black
	toWhite := func(v uint8) uint8 { return uint8(math.Round(float64(v) + 0.45*float64(255-v))) }
	return hex(document.Color{R: toWhite(uint8(n >> 16)), G: toWhite(uint8(n >> 8)), B: toWhite(uint8(n))})
}

// addBackground makes a level's lowest layer its background, if that is an image.
func (g *generator) addBackground(l *levelJSON, r *room) {
	layers := slices.DeleteFunc(r.level.Layers(), func(l *document.Layer) bool { return l.Kind == document.FolderLayer })
	var layer *document.Layer
	for _, other := range layers {
		if other.Kind == document.ImageLayer && other.Image != "" && layer == nil {
			layer = other
			g.losses.AddIf(other != layers[0], "an image goes behind all other layers", other)
		} else if other.Kind == document.ImageLayer {
			g.losses.Add("a level has one image, and other image layers are left out", other)
		}
	}
	if layer == nil {
		return
	}
	mode, pivot := g.backgroundMode(r, layer)
	l.BgRelPath, l.BgPos = new(g.relative(layer.Image)), &mode
	l.BgPivotX, l.BgPivotY = pivot[0], pivot[1]
	texels, ok := input.ImageSize(layer.Image)
	if !ok {
		return
	}
	l.Placed = placeBackground(mode, pivot, texels, r.Rect.Size())
	place := r.level.Placement(layer)
	lost := place.Tint != [4]float64{1, 1, 1, 1} || place.Parallax != document.Vec2{1, 1} || layer.Scroll != document.Vec2{} ||
		r.picture(place.Origin) != document.Vec2{}
	g.losses.AddIf(lost, "an image is fitted to its level, without its offset, tint, parallax and scrolling", layer)
}

// backgroundMode returns how an image is fitted to its level. A new room's copy of an image is fitted like the original.
func (g *generator) backgroundMode(r *room, layer *document.Layer) (mode string, pivot document.Vec2) {
	source := r.source
	for _, other := range g.rooms {
		if source.BgPos == "" && other.source.BgPos != "" && g.Source.Dir.Resolve(other.source.BgRelPath) == layer.Image {
			source = other.source
		}
	}
	repeats := layer.WrapX == document.WrapRepeat || layer.WrapY == document.WrapRepeat
	switch {
	case source.BgPos != "" && (source.BgPos == "Repeat") == repeats:
		return source.BgPos, document.Vec2{source.BgPivotX, source.BgPivotY}
	case repeats:
		return "Repeat", pivot
	case layer.ImageScale == document.Vec2{} || layer.ImageScale == document.Vec2{1, 1}:
		return "Unscaled", pivot
	}
	return "Cover", document.Vec2{0.5, 0.5}
}

func placeBackground(mode string, pivot document.Vec2, texels, level image.Point) *backgroundJSON {
	size, frame := vec(texels), vec(level)
	across, down := frame[0]/size[0], frame[1]/size[1]
	p := &backgroundJSON{Scale: document.Vec2{1, 1}}
	switch mode {
	case "Contain":
		p.Scale = p.Scale.Mul(min(across, down))
	case "Cover":
		p.Scale = p.Scale.Mul(max(across, down))
	case "CoverDirty":
		p.Scale = document.Vec2{across, down}
	}
	for i := range 2 {
		shown := min(size[i], frame[i]/p.Scale[i])
		p.CropRect[i], p.CropRect[i+2] = pivot[i]*(size[i]-shown), shown
		p.TopLeftPx[i] = int(pivot[i] * (frame[i] - shown*p.Scale[i]))
	}
	return p
}
