package rules_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

// rocks returns a level of caves in four values. Of its rules, so many can match, and the idle ones ask for values that are nowhere.
func rocks(b *testing.B, side, live, idle int) *cave {
	random := rand.New(rand.NewPCG(1, 2))
	var all list
	for i := range live + idle {
		r := rule(".../.#./...", "a b c", flipsX)
		if i%10 == 0 {
			r = rule("...../...../..#../...../.....", "ab", stamps, goesOn, func(r *document.Rule) { r.Chance = 0.3 })
		}
		for range 3 {
			r.Pattern[random.IntN(len(r.Pattern))] = document.Condition{Kind: document.IsFilled, Not: random.IntN(2) == 0}
		}
		r.Pattern[len(r.Pattern)/2] = document.Condition{Kind: document.IsValue, Value: uint32(1 + i%4)}
		if i >= live {
			r.Pattern[len(r.Pattern)/2].Value = uint32(100 + i%50)
		}
		all = append(all, r)
	}
	c := newCave(b, square, image.Rect(0, 0, side, side), oneGroup(append(all, rule("#", "d"))...))
	c.do(func(tx *undo.Tx) {
		tx.Delete(objects)
		for p := range edit.Rectangle(image.Rect(0, 0, side, side)) {
			if v := (p.X/5*7 + p.Y/4*3 + p.X*p.Y%3/2) % 6; v < 4 {
				tx.SetCell(values, p, document.ValueCell(uint32(1+v)))
			}
		}
	})
	c.Restart()
	return c
}

// BenchmarkStroke is a drag over 20 cells with an update after each, and its undo.
func BenchmarkStroke(b *testing.B) {
	for _, size := range []struct{ side, idle int }{{64, 0}, {2048, 0}, {64, 4000}} {
		b.Run(fmt.Sprintf("side=%d/rules=200/idle=%d", size.side, size.idle), func(b *testing.B) {
			c := rocks(b, size.side, 199, size.idle)
			for b.Loop() {
				tx := c.Begin("Paint")
				for x := range 20 {
					tx.SetCell(values, image.Pt(22+x, 22+x/2), document.ValueCell(2))
					tx.Update()
				}
				if err := tx.Commit(); err != nil {
					b.Fatal(err)
				}
				c.Undo()
			}
		})
	}
}

// BenchmarkWholeLayer computes 1024×1024 cells with 100 rules, after a change of the seed.
func BenchmarkWholeLayer(b *testing.B) {
	c := rocks(b, 1024, 99, 0)
	for b.Loop() {
		c.do(func(tx *undo.Tx) {
			edit.Change(tx, tiles, func(l *document.Layer) {
				link := *l.Rules
				link.Seed++
				l.Rules = &link
			})
		})
		c.Restart()
	}
}
