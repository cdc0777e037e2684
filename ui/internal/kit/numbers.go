package kit

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// fieldMargin is the room between a field's border and its text.
const fieldMargin = 4

// Numbers returns a row of number fields; prefixes has a word for each. The fields
// are equally wide, until a long number needs what its neighbours can spare.
func (k *Kit) Numbers(prefixes string, limits Range, values ...Binding[float64]) fyne.CanvasObject {
	const gap = 2
	var fields []fyne.CanvasObject
	for i, prefix := range strings.Fields(prefixes) {
		field := k.Number(values[i], limits)
		field.Prefix = prefix
		fields = append(fields, field)
	}
	return container.New(&layoutFuncs{
		minSize: func([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(0, RowHeight) },
		arrange: func(_ []fyne.CanvasObject, r Rect) {
			needs := make([]float32, len(fields))
			for i := range fields {
				text, uniform := fields[i].(*Field).value.Get()
				if !uniform {
					text = ""
				}
				needs[i] = max(Style{}.Width(text)+2*fieldMargin+1, 24)
			}
			for i, width := range divideWidth(r.W-gap*float32(len(fields)-1), needs) {
				r.CutLeft(width).Place(fields[i])
				r.CutLeft(gap)
			}
		},
	}, fields...)
}

// divideWidth divides room equally, but gives no one less than it needs. Where there
// is too little for that, each gets the same part of its need.
func divideWidth(room float32, needs []float32) []float32 {
	var total, wanting, spare float32
	even := room / float32(len(needs))
	for _, need := range needs {
		total += need
		wanting += max(need-even, 0)
		spare += max(even-need, 0)
	}
	widths := make([]float32, len(needs))
	for i, need := range needs {
		switch {
		case total >= room:
			widths[i] = need * room / total
		case need >= even:
			widths[i] = need
		default:
			widths[i] = even - (even-need)*wanting/spare
		}
	}
	return widths
}

// fitNumber returns the style that shows a number in a width without losing its whole
// part. Decimals that even small type has no room for end in an ellipsis.
func fitNumber(text string, width float32) Style {
	smallest := Style{Size: 9}
	if _, err := strconv.ParseFloat(text, 64); err != nil {
		return Style{}
	}
	for _, s := range []Style{{}, {Size: 11}, {Size: 10}, smallest} {
		if s.Width(text) <= width {
			return s
		}
	}
	for _, s := range []Style{{Size: 11}, {Size: 10}} {
		if whole, _, _ := strings.Cut(text, "."); s.Width(whole+"…") <= width {
			return s
		}
	}
	return smallest
}
