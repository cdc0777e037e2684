package tiled

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/io/tiled/internal/gids"
	"fio-editor/io/tiled/internal/tree"
)

// object is one of Tiled's objects, in Tiled's coordinates.
type object struct {
	name, class string
	pos         document.Vec2
	roll, fade  float64
	hidden      bool
	shape       document.Shape
	gid         uint32
	gidFrom     *template // whose tilesets the gid counts in; nil for the map's
	fields      document.Fields
	extra       document.Extras
}

func plainObject() object { return object{shape: document.Shape{Kind: document.RectShape}} }

// template is an object that others start from.
type template struct {
	element  *tree.Element
	tilesets []*tree.Element // not yet in sheets
	sheets   sheetList
}

// template reads a template file once. It returns nil if that cannot be done.
func (r *reader) template(user *tree.Element, file document.Path) *template {
	if t, known := r.templates[file]; known {
		return t
	}
	if r.templates == nil {
		r.templates = map[document.Path]*template{}
	}
	r.templates[file] = nil
	switch root, err := r.log.Read(file.File(), "template"); {
	case err != nil:
		user.Warn("a template cannot be read, so its objects have only their own values: %v", err)
	case root.Child("object") == nil:
		root.Warn("the template holds no object")
	default:
		r.templates[file] = &template{element: root.Child("object"), tilesets: root.Children("tileset")}
	}
	return r.templates[file]
}

// object reads an object over its template, if it has one. A template's own
// template is not followed, as in Tiled, so there can be no cycle.
func (r *reader) object(e *tree.Element, objects targets) object {
	o := plainObject()
	if file := r.files.find(e, "template"); file != "" {
		if t := r.template(e, file); t != nil {
			base := t.element.Clone()
			o.override(base, objects)
			o.gidFrom, o.pos = t, document.Vec2{}
			o.extra = restated(e, o, objects)
		} else {
			o.extra = append(restated(e, ownValues(e, objects), objects), extra("override", unreadTemplate))
		}
		o.extra = append(o.extra, extra(templateKey, string(file)))
	}
	o.override(e, objects)
	o.extra = append(o.extra, e.Rest(prefix)...)
	return o
}

// ownValues reads an object as if it were its own template, without its properties.
func ownValues(e *tree.Element, objects targets) object {
	o := plainObject()
	o.override(e.Clone(), objects)
	o.fields = nil
	return o
}

// restated names what an instance sets to the very value that it would inherit, and
// any tile or shape of its own. Every other override shows as a difference between the two.
func restated(e *tree.Element, base object, objects targets) document.Extras {
	var list document.Extras
	note := func(name string, restates bool) {
		if restates {
			list = append(list, extra("override", name))
		}
	}
	states := func(name string) bool { return e.Peek(name) != "" }
	own := plainObject()
	own.override(e.Clone(), objects)
	note("name", states("name") && own.name == base.name)
	for axis, name := range []string{"width", "height"} {
		inherited := base.shape.Size[axis] // where it is 0, a tile gives the size
		note(name, own.shape.Size[axis] != 0 && (own.shape.Size[axis] == inherited || inherited == 0 && base.gid != 0))
	}
	note("rotation", states("rotation") && own.roll == base.roll)
	note("opacity", states("opacity") && own.fade == base.fade)
	note("visible", states("visible") && own.hidden == base.hidden)
	note("type", own.class != "" && own.class == base.class)
	note("gid", states("gid"))
	note("shape", len(e.PeekChildren(shapeNames...)) > 0)
	// Properties that are not in Tiled's order are all named, which keeps their order.
	inOrder, place := slices.IsSortedFunc(own.fields, byName), places(base.fields)
	for _, f := range own.fields {
		i, inherited := place[f.Name]
		note(propertyOverride+f.Name, len(base.fields) > 0 && !inOrder || inherited && base.fields[i].Value.Equal(f.Value))
	}
	return list
}

func byName(a, b document.Field) int { return strings.Compare(a.Name, b.Name) }

// override sets in o what e states.
func (o *object) override(e *tree.Element, objects targets) {
	o.name, o.class = cmp.Or(e.Attr("name"), o.name), cmp.Or(class(e), o.class)
	o.pos = vector(e, "x", "y", 0)
	o.roll = e.Float("rotation", o.roll)
	if e.Peek("opacity") != "" {
		opacity := e.Float("opacity", 1)
		o.fade = 1 - min(max(opacity, 0), 1)
		e.Note("", "opacity", either(o.fade == 0, "", opacityText(o.fade)), either(opacity == 1, "", tree.Number(opacity)))
	}
	o.hidden = !e.Bool("visible", !o.hidden)
	size := vector(e, "width", "height", 0)
	o.shape.Size = document.Vec2{cmp.Or(size[0], o.shape.Size[0]), cmp.Or(size[1], o.shape.Size[1])}
	if text := strings.TrimSpace(e.Attr("gid")); text != "" {
		gid, err := gids.Parse(text)
		if err != nil {
			e.Fail("object gid: %v", err)
		}
		if gid&^flipBits != 0 {
			o.gid, o.gidFrom = gid, nil
		}
	}
	if figure := e.Child(shapeNames...); figure != nil {
		o.shape = shape(figure, o.shape.Size)
	}
	o.fields = o.fields.Overridden(fields(e, objects))
}

// opacityText spells the opacity that a fade leaves, without the error of subtracting it twice.
func opacityText(fade float64) string { return tree.Number(math.Round((1-fade)*1e12) / 1e12) }

func places(list document.Fields) map[string]int {
	place := make(map[string]int, len(list))
	for i, f := range list {
		place[f.Name] = i
	}
	return place
}

var (
	shapeNames   = []string{"point", "ellipse", "capsule", "polygon", "polyline", "text"}
	acrossAligns = []string{"left", "center", "right", "justify"}
	downAligns   = []string{"top", "center", "bottom"}
	shapeKinds   = []document.ShapeKind{
		document.PointShape, document.EllipseShape, document.CapsuleShape, document.PolygonShape, document.PathShape, document.TextShape,
	}
)

func shape(e *tree.Element, size document.Vec2) document.Shape {
	s := document.Shape{Kind: shapeKinds[slices.Index(shapeNames, e.Name)], Size: size}
	switch s.Kind {
	case document.PolygonShape, document.PathShape:
		s.Points = points(e)
	case document.TextShape:
		s.Text = &document.Text{
			Content: string(e.Text()), Font: e.Attr("fontfamily"), Size: e.Float("pixelsize", 16),
			Color: e.Color("color", document.Color{A: 255}), Wrap: e.Bool("wrap", false),
			Bold: e.Bool("bold", false), Italic: e.Bool("italic", false),
			Underline: e.Bool("underline", false), Strikeout: e.Bool("strikeout", false),
			AlignX: document.Align(e.Choice("halign", acrossAligns...)),
			AlignY: document.Align(e.Choice("valign", downAligns...)),
		}
	}
	return s
}

func points(e *tree.Element) []document.Vec2 {
	var list []document.Vec2
	for pair := range strings.FieldsSeq(e.Attr("points")) {
		var p document.Vec2
		x, y, _ := strings.Cut(pair, ",")
		for i, text := range [2]string{x, y} {
			var err error
			p[i], err = strconv.ParseFloat(text, 64)
			if err != nil || math.IsNaN(p[i]) || math.Abs(p[i]) > maxDistance {
				e.Fail("%s has the point %.40q, which is not a pair of numbers", e.Name, pair)
				return nil
			}
		}
		list = append(list, p)
	}
	return list
}
