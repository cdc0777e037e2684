package batch

import "image"

// Trim adds to the list, for each stale rectangle, a copy of the elements that reach
// it. A software renderer spends most of a small frame on the elements that miss.
func (d *Damage) Trim(list *List) {
	d.trimmed, d.trimmedEnds = d.trimmed[:0], d.trimmedEnds[:0]
	for _, r := range d.Stale {
		squares := squaresOf(r.Add(d.now.seen.Min))
		for _, draw := range list.Draws[:d.Draws] {
			switch {
			case squares == d.now.squares:
			case draw.Kind >= Lines:
				list.Points = trim(&draw, list.Points, d.now.points.reach, squares)
			case draw.Kind >= Sprites:
				list.Sprites = trim(&draw, list.Sprites, d.now.sprites.reach, squares)
			default:
				list.Quads = trim(&draw, list.Quads, d.now.quads.reach, squares)
			}
			if draw.Count > 0 {
				d.trimmed = append(d.trimmed, draw)
			}
		}
		d.trimmedEnds = append(d.trimmedEnds, len(d.trimmed))
	}
}

// trim appends the elements of a draw that reach some squares, and points the draw at them.
func trim[T any](draw *Draw, elements []T, reach []image.Rectangle, squares image.Rectangle) []T {
	first := len(elements)
	for i := draw.First; i < draw.First+draw.Count; i++ {
		if reach[i].Overlaps(squares) {
			elements = append(elements, elements[i])
		}
	}
	draw.First, draw.Count = int32(first), int32(len(elements)-first)
	return elements
}

// DrawsFor returns the calls that [Damage.Trim] made for the stale rectangle with an index.
func (d *Damage) DrawsFor(stale int) []Draw {
	if stale == 0 {
		return d.trimmed[:d.trimmedEnds[0]]
	}
	return d.trimmed[d.trimmedEnds[stale-1]:d.trimmedEnds[stale]]
}
