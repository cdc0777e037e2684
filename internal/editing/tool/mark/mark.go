// Package mark draws what tools show in a view: dots, outlines, lengths and
// notes, at sizes that do not change with the zoom.
package mark

import (
	"fmt"
	"math"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/coords"
	"fio-editor/internal/editing/snap"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// DotSize is the usual width of a dot, in points of the interface.
const DotSize = 8

// AxisRole returns the colour of an axis.
func AxisRole(axis int) overlay.Role {
	return [3]overlay.Role{overlay.AxisX, overlay.AxisY, overlay.AxisZ}[axis]
}

// AxisAsRead returns which of a frame's axes runs along an axis of the world.
func AxisAsRead(frame coords.Frame, axis int) int {
	return snap.MainAxis(frame.Upright().Offset(snap.Axis(axis)))
}

// PointSize returns how many units one point of the interface covers at a place.
func PointSize(cam camera.Camera, at document.Vec3) float64 { return cam.Scale / cam.PixelsPerUnit(at) }

// LineOfSight returns the direction of the line of sight through a place.
func LineOfSight(cam camera.Camera, at document.Vec3) document.Vec3 {
	if d := at.Sub(cam.Eye()); cam.Kind == camera.Perspective && d.Len() > 0 {
		return d.Normalize()
	}
	_, _, forward := cam.Basis()
	return forward
}

// Dot draws a square dot that is so many points wide.
func Dot(marks *overlay.List, cam camera.Camera, role overlay.Role, at document.Vec3, size float32) {
	if _, seen := cam.Project(at); seen {
		right, _, _ := cam.Basis()
		arm := right.Mul(0.51 / cam.PixelsPerUnit(at)) // the square ends of a line one pixel long make the dot
		marks.Lines = append(marks.Lines, overlay.Line{From: at.Sub(arm), To: at.Add(arm), Role: role, Width: size})
	}
}

// Cross draws three lines through a place, which reach half their length to each side.
func Cross(marks *overlay.List, at document.Vec3, half float64) {
	for axis := range 3 {
		var arm document.Vec3
		arm[axis] = half
		marks.Lines = append(marks.Lines, overlay.Line{From: at.Sub(arm), To: at.Add(arm), Role: overlay.Hover, Width: 2})
	}
}

// Outline draws a closed line of a width in points.
func Outline(marks *overlay.List, role overlay.Role, corners []document.Vec3, width float32) {
	for i, p := range corners {
		marks.Lines = append(marks.Lines, overlay.Line{From: p, To: corners[(i+1)%len(corners)], Role: role, Width: width})
	}
}

// Face tints and outlines a polygon.
func Face(marks *overlay.List, role overlay.Role, polygon []document.Vec3) {
	marks.Fill(role, polygon...)
	Outline(marks, role, polygon, 2.5)
}

// Number writes a length or an angle for a label.
func Number(v float64) string { return fmt.Sprintf("%.8g", math.Round(v*1000)/1000+0) }

// Note puts a text a little above a place.
func Note(marks *overlay.List, cam camera.Camera, at document.Vec3, text string) {
	_, up, _ := cam.Basis()
	marks.Labels = append(marks.Labels, overlay.Label{At: at.Add(up.Mul(20 * PointSize(cam, at))), Text: text})
}

// Displacement draws a displacement from a place, axis by axis, and labels it as it is read in a frame.
func Displacement(marks *overlay.List, frame coords.Frame, from, d document.Vec3) {
	at := from
	var parts []string
	for axis := range 3 {
		role := AxisRole(AxisAsRead(frame, axis))
		if d[axis] != 0 {
			next := at
			next[axis] += d[axis]
			marks.Line(role, at, next)
			at = next
		}
		if read := frame.Offset(d)[axis]; read != 0 {
			parts = append(parts, fmt.Sprintf("%c %+.6g", "XYZ"[axis], read))
		}
	}
	if len(parts) > 0 {
		marks.Labels = append(marks.Labels, overlay.Label{At: from, Text: strings.Join(parts, "  ")})
	}
}
