// Package boxes moves, grows and compares axis-aligned boxes.
package boxes

import "fio-editor/document"

// Meet reports whether two boxes touch or overlap.
func Meet(a, b document.Box) bool {
	return a.Min[0] <= b.Max[0] && b.Min[0] <= a.Max[0] && a.Min[1] <= b.Max[1] && b.Min[1] <= a.Max[1] &&
		a.Min[2] <= b.Max[2] && b.Min[2] <= a.Max[2]
}

// Moved returns b displaced by d.
func Moved(b document.Box, d document.Vec3) document.Box {
	return document.Box{Min: b.Min.Add(d), Max: b.Max.Add(d)}
}

// Grown returns b with a margin on all sides.
func Grown(b document.Box, margin float64) document.Box {
	d := document.Vec3{margin, margin, margin}
	return document.Box{Min: b.Min.Sub(d), Max: b.Max.Add(d)}
}

// Nearest returns the point of b that is nearest to p.
func Nearest(b document.Box, p document.Vec3) document.Vec3 {
	for i := range p {
		p[i] = min(max(p[i], b.Min[i]), b.Max[i])
	}
	return p
}
