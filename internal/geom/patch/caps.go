package patch

import (
	"errors"
	"slices"

	"fio-editor/document"
)

// leastCap is the area below which an edge counts as straight.
const leastCap = 0.5

// Caps returns the patches that close the two curved ends of a patch, facing away from it.
// They fill the inside of the curve, as the lid of a cylinder does. Inverted ones fill the
// corners outside it, as above an arch. They have no identity and no material yet.
func Caps(p *document.Patch, inverted bool) ([]*document.Patch, error) {
	for _, l := range []Lines{Rows, Columns} {
		lines := l.of(p)
		last := len(lines) - 1
		if caps := slices.Concat(capsOf(lines[0], lines[1], inverted), capsOf(lines[last], lines[last-1], inverted)); len(caps) > 0 {
			return caps, nil
		}
	}
	return nil, errors.New("the patch has no curved end to cap")
}

// capsOf closes one edge. The next line tells on which side the patch lies.
func capsOf(edge, next line, inverted bool) (caps []*document.Patch) {
	if area(fan(edge, mean(edge))).Len() < leastCap {
		return nil
	}
	switch first, last := edge[0].Pos, edge[len(edge)-1].Pos; {
	case inverted:
		for i := 0; i+2 < len(edge); i += 2 {
			caps = append(caps, fan(edge[i:i+3], edge[i+1].Pos))
		}
	case first == last:
		caps = append(caps, fan(edge, mean(edge[1:])))
	case len(edge) == 3: // the inner corner of a bevel
		caps = append(caps, fan(edge, first.Add(last).Sub(edge[1].Pos)))
	default:
		caps = append(caps, fan(edge, first.Add(last).Mul(0.5)))
	}
	outward := mean(edge).Sub(mean(next))
	for i, c := range caps {
		if area(c).Dot(outward) < 0 {
			caps[i] = Flipped(c)
		}
	}
	return slices.DeleteFunc(caps, func(c *document.Patch) bool { return area(c).Len() < leastCap })
}

// fan returns the patch between an edge and a point.
func fan(edge line, apex document.Vec3) *document.Patch {
	return grid(3, len(edge), func(row, column int) document.Vec3 {
		at := edge[column].Pos
		return rounded(at.Add(apex.Sub(at).Mul(float64(row) / 2)))
	})
}

func mean(l line) (sum document.Vec3) {
	for _, point := range l {
		sum = sum.Add(point.Pos)
	}
	return sum.Mul(1 / float64(len(l)))
}
