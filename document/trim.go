package document

// TrimStrip is a named band of a material that is a trim sheet. It runs from one
// side of the image to the other, and repeats along its length.
type TrimStrip struct {
	Name     string
	Material Path
	// Start is its first row of texels, and Size how many rows it has.
	Start, Size int
	// Vertical makes it a band of columns instead.
	Vertical bool
}
