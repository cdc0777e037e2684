package ruleedit

import (
	"fmt"
	"image"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/editing/rules/learn"
	"fio-editor/internal/editing/rules/rulecmd"
	"fio-editor/ui/internal/kit"
	"fio-editor/undo"
)

// learner is the dialog that shows what an example teaches, before its rules are added.
type learner struct {
	subject
	tiles, source document.ID
	exact, remove bool

	example learn.Example
	result  learn.Result
	err     error

	before, after image.Image
	body          *fyne.Container
	list          *kit.List
	gaps          *kit.List
}

func (s subject) openLearner() {
	l := &learner{subject: s, remove: true}
	l.guessLayers()
	s.Kit.Dialog(kit.DialogSpec{
		Title: "Learn rules from an example", Size: fyne.NewSize(960, 620), Body: l.build(),
		Aside:   s.Kit.Check("Remove the example, so that the rules tile its place too", kit.Bind(&l.remove)),
		Answers: []kit.Answer{kit.Cancel(), {Title: "Add Rules", Run: l.finish}},
	})
	l.update()
}

// guessLayers takes the active layer as one of the two, and finds the other by where their cells meet.
func (l *learner) guessLayers() {
	d := l.Doc()
	level, best := d.Level(), -1
	for _, tiles := range level.Layers() {
		for _, source := range level.Layers() {
			if tiles.Kind != document.TileLayer || source.Kind != document.ValueLayer {
				continue
			}
			score := 0
			example, _ := rulecmd.ExampleOf(level, tiles.ID, source.ID, d.Selection.Region()) // a pair that fails has no cells
			for _, c := range example.Cells {
				if !c.Cell.Empty() && !example.Value(c.At).Empty() {
					score += 2
				}
			}
			if active := d.LayerID(); active == tiles.ID || active == source.ID {
				score += 1 + min(score, 1)*2*learn.MaxCells
			}
			if score > best {
				l.tiles, l.source = tiles.ID, source.ID
				best = score
			}
		}
	}
}

func (l *learner) layerMenu(kind document.LayerKind, chosen *document.ID) fyne.CanvasObject {
	return kit.Sized(150, 0, l.Kit.Button(kit.ButtonSpec{Look: kit.Raised, Title: func() string {
		if l.Doc() == nil || l.Doc().Level().Layer(*chosen) == nil {
			return "None"
		}
		return l.Doc().Level().Layer(*chosen).Name
	}, Menu: func() (items []kit.Item) {
		for _, layer := range slices.Backward(l.Doc().Level().Layers()) {
			if layer.Kind == kind {
				items = append(items, kit.Item{Title: layer.Name, Checked: layer.ID == *chosen, Run: func() {
					*chosen = layer.ID
					l.update()
				}})
			}
		}
		return items
	}}))
}

func (l *learner) values() legend {
	if l.Doc() == nil || l.Doc().Level().Layer(l.source) == nil {
		return legend{}
	}
	return legend{values: l.Doc().Level().Layer(l.source).Values}
}

func (l *learner) build() fyne.CanvasObject {
	k := l.Kit
	l.list = k.List(func() int { return len(l.result.Rules) }, func(i int) kit.Line {
		return kit.Line{Draw: func(p *kit.Pen, r kit.Rect) {
			rule := &l.result.Rules[i]
			l.drawPatternAndOutput(p, &r, l.values(), l.result.Sheet, rule)
			drawCaption(p, r, rule.Name, summary(rule), kit.Style{})
		}}
	})
	l.list.Height = rowHeight
	l.gaps = k.List(func() int { return len(l.result.Gaps) }, func(i int) kit.Line {
		return kit.Line{Draw: func(p *kit.Pen, r kit.Rect) {
			gap, slot := l.result.Gaps[i], r.CutLeft(28).Centered(28, 28)
			value := l.values().value(gap.Value)
			drawTile(p, slot, nil, kit.Border)
			drawPart(p, slot.Inset(4, 4), gap.Part, value.Color)
			p.Text(r.Inset(8, 0), gap.Part.String(), kit.Style{})
			p.Text(r.CutRight(80), value.Name, kit.Style{Color: kit.Muted, Align: fyne.TextAlignTrailing})
		}}
	})
	l.gaps.Height = 31
	muted, bold := kit.Style{Color: kit.Muted}, kit.Style{Bold: true}
	exact := k.Check("Avoid random variants", kit.Bind(&l.exact, l.update))
	exact.TipAt = func(fyne.Position) string {
		return "Explains every difference between tiles by the values around them, even if that takes many rules"
	}
	top := kit.Row(6, kit.Text("Tiles on", muted), l.layerMenu(document.TileLayer, &l.tiles),
		kit.Text("over the values of", muted), l.layerMenu(document.ValueLayer, &l.source), kit.Spacer(), exact)
	problem := kit.Note(func() string {
		if l.err == nil {
			return ""
		}
		return kit.Sentence(l.err.Error()) + "."
	}, kit.Style{Color: kit.WarningColor})
	pictures := kit.Column(2, kit.Text("Your example", bold), kit.Grow(newPreview(&l.before)),
		kit.Text("What the rules draw", bold), kit.Grow(newPreview(&l.after)))
	lists := kit.Column(2, kit.NewLabel(func() string { return count(len(l.result.Rules), "rule") }, bold), kit.Grow(l.list.Object()),
		kit.NewLabel(l.gapsTitle, bold), kit.Sized(0, 160, l.gaps.Object()))
	l.body = kit.Column(6, top, problem, kit.Grow(kit.Row(14, kit.Grow(pictures), kit.Sized(300, 0, lists))))
	return l.body
}

func (l *learner) gapsTitle() string {
	switch {
	case l.err != nil || l.example.Grid.Kind == document.Hexagonal:
		return ""
	case len(l.result.Gaps) == 0:
		return "The example has every shape"
	}
	return "The example lacks " + count(len(l.result.Gaps), "shape")
}

func (l *learner) update() {
	l.result = learn.Result{}
	l.before, l.after = nil, nil
	l.example, l.err = rulecmd.ExampleOf(l.Doc().Level(), l.tiles, l.source, l.Doc().Selection.Region())
	if l.err == nil {
		l.example.Exact = l.exact
		l.result, l.err = learn.Learn(l.example)
	}
	if l.err == nil {
		l.err = l.drawPictures()
	}
	l.body.Refresh()
	l.list.Update()
	l.gaps.Update()
}

// drawPictures shows the example and some of what lies around it, as it is and as the rules would tile it.
func (l *learner) drawPictures() error {
	const mostCells = 96
	margin := image.Pt(12, 1) // the wells are wide
	var bounds image.Rectangle
	var painted []rules.Tile
	for _, c := range l.example.Cells {
		bounds = bounds.Union(document.CellRect(c.At))
		if !c.Cell.Empty() {
			painted = append(painted, rules.Tile{Match: rules.Match{At: c.At}, Cell: c.Cell})
		}
	}
	bounds = image.Rectangle{Min: bounds.Min.Sub(margin), Max: bounds.Max.Add(margin)}
	bounds = bounds.Intersect(document.CellRect(painted[0].At).Inset(-mostCells))
	shown := rulecmd.Sample{Grid: l.example.Grid, Bounds: bounds, Value: l.example.Value}
	tried := shown
	tried.Bounds = bounds.Inset(-document.MaxPatternSize) // so that the picture's edge is not taken for the level's
	if limit := l.example.Bounds; !limit.Empty() {
		shown.Bounds, tried.Bounds = shown.Bounds.Intersect(limit), tried.Bounds.Intersect(limit)
	}
	tiles, err := rulecmd.Try(tried, l.result.Sheet, l.result.Rules)
	l.before, l.after = l.samplePicture(shown, l.values(), painted), l.samplePicture(shown, l.values(), tiles)
	return err
}

func (l *learner) finish() error {
	if l.err != nil {
		return kit.ErrStay
	}
	d := l.Doc()
	addition := rulecmd.Addition{
		Source: l.source, Sheet: l.result.Sheet, Rules: l.result.Rules, Name: fmt.Sprint("Learned from ", d.Level().Layer(l.tiles).Name),
	}
	for _, follower := range rulecmd.Followers(d.Level(), l.source) {
		if follower.ID == l.tiles || addition.Layer.IsZero() && follower.Kind == document.TileLayer {
			addition.Layer = follower.ID
		}
	}
	var added rulecmd.Added
	err := d.Do("Learn rules", func(tx *undo.Tx) {
		var err error
		added, err = rulecmd.Add(d.Session, addition)
		tx.Fail(err)
		if l.remove {
			tx.Fail(rulecmd.RemoveExample(d.Session, l.tiles, l.example))
		}
	})
	if err != nil {
		return err
	}
	d.Selection.SetRegion(nil)
	d.SetLayer(added.Source)
	l.showAdded(added)
	return nil
}
