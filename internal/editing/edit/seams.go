package edit

import "image"

// seamContrast is how many times more than elsewhere the colours must change on some lines, for them to be seams between tiles.
const seamContrast = 2

// SeamSize returns the size of a sheet's square tiles, if they have a usual size, leave nothing over, and meet in visible seams.
func SeamSize(picture *image.NRGBA) (image.Point, bool) {
	size, changes := picture.Rect.Size(), changesAcrossLines(picture)
	within := changes.mean(func(line int) bool { return line%4 != 0 })
	sides := []int{8, 16, 24, 32}
	for i, side := range sides {
		// The lines that a larger size has too are no evidence for this one.
		own := func(line int) bool {
			for _, larger := range sides[i+1:] {
				if line%larger == 0 {
					return false
				}
			}
			return line%side == 0
		}
		fits := size.X%side == 0 && size.Y%side == 0 && min(size.X, size.Y) >= 4*side
		if fits && changes.mean(own) > seamContrast*within {
			return image.Pt(side, side), true
		}
	}
	return image.Point{}, false
}

// lineChanges has the change of colour from the texels before each column and row to those on it, and how many they are.
type lineChanges []struct{ sum, texels int }

func changesAcrossLines(picture *image.NRGBA) lineChanges {
	// The sheet's top left is sample enough, and keeps a huge image quick.
	width, height := min(picture.Rect.Dx(), 1024), min(picture.Rect.Dy(), 1024)
	changes := make(lineChanges, max(width, height))
	add := func(line, from, to int) {
		a, b := picture.Pix[from:from+4], picture.Pix[to:to+4]
		for i := range 3 {
			d := (int(a[i])*int(a[3]) - int(b[i])*int(b[3])) / 255
			changes[line].sum += max(d, -d)
		}
		changes[line].sum += int(max(a[3], b[3]) - min(a[3], b[3]))
		changes[line].texels++
	}
	for y := 1; y < height; y++ {
		for x := 1; x < width; x++ {
			at := y*picture.Stride + 4*x
			add(x, at-4, at)
			add(y, at-picture.Stride, at)
		}
	}
	return changes
}

func (c lineChanges) mean(counts func(line int) bool) float64 {
	var sum, texels int
	for line, change := range c {
		if counts(line) {
			sum += change.sum
			texels += change.texels
		}
	}
	return float64(sum) / float64(max(texels, 1))
}
